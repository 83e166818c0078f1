// What lies on the undisturbed land: each soil's top layer, the colours by height, water and the overlay.
#pragma once

#include "render/land_maps.h"

namespace scree {

class LandCover {
public:
    struct Top {
        Color color{};
        float wetness = 0;
    };

    /// `land` must outlive it.
    LandCover(const LandSamples& land, std::span<const Soil> soils, const Scenery& scenery);

    const Top& at(int x, int z) const { return tops_[z * land_->columns + x]; }
    /// Whether a point of the ground is clear of the water and of the overlay's roads.
    bool is_open(DVec3 point) const;
    const Image* overlay() const { return scenery_.overlay; }

private:
    const LandSamples* land_;
    Scenery scenery_;
    std::vector<Top> tops_;
};

} // namespace scree
