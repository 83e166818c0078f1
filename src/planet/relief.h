// A planet's land as noise, its map and its landmarks give it, without roads.
//
// Nothing in it is sharper than about ten metres. That is what lets a patch's field be sampled coarsely, and
// two fields on different lattices agree where they meet.
#pragma once

#include "planet/landmarks.h"

namespace scree::planet {

constexpr float smooth_step(float from, float to, float value) {
    const float t = std::clamp((value - from) / (to - from), 0.0f, 1.0f);
    return t * t * (3 - 2 * t);
}

class Relief {
public:
    /// The definition has been checked, and stays where it is.
    explicit Relief(const PlanetDef& def);

    void sample(std::span<const DVec3> directions, double spacing, std::span<Land> out) const;

private:
    /// One block on its way through the steps.
    struct Work {
        PointBlock points;
        std::span<const DVec3> directions;
        double spacing;
        Values noise, height, ranges, hilliness, moisture;
    };

    /// 1 for an octave that shows at the spacing, falling to 0 for one that does not.
    static float visibility(const Octave& octave, double spacing);
    void gather(std::span<const DVec3> directions, Work& work) const;
    void lay_continents(Work& work) const;
    void lay_map(Work& work) const;
    void raise_mountains(Work& work) const;
    void dig_craters(Work& work) const;
    void finish(const Work& work, std::span<Land> out) const;

    const PlanetDef* def_;
    double radius_;
    float land_scale_, sea_scale_; // Of Earth's.
    std::vector<Octave> continents_, belts_, mountains_, craters_;
    Landmarks landmarks_;
};

} // namespace scree::planet
