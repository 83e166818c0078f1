// The layers of each soil. They are stacked up from the floor, so that one number, a sample's height above
// its floor, says both which layer is exposed and how compressed it is.
#pragma once

#include "ground/height.h"

#include <scree/ground.h>

#include <array>
#include <span>

namespace scree {

/// In place of a soil, for a sample in a hole or off the map.
inline constexpr std::uint8_t no_soil = 255;

struct Strata {
    explicit Strata(std::span<const SoilLayer> layers) : count(static_cast<int>(layers.size())) {
        for (int i = count - 1; i >= 0; --i) {
            materials[i] = layers[i].material;
            bottoms[i] = depth;
            depth += to_height(layers[i].thickness);
        }
        last_thickness = to_height(layers.back().thickness);
    }

    int exposed_layer(Height above_floor) const {
        int layer = 0;
        while (layer < count - 1 && above_floor <= bottoms[layer])
            ++layer;
        return layer;
    }

    /// The top of the first rigid layer from `height` down, or the lowest `Height` if there is none.
    Height rigid_top(Height height, Height floor_height) const {
        for (int layer = exposed_layer(height - floor_height); layer < count; ++layer)
            if (materials[layer].softness == 0)
                return layer == 0 ? height : std::min(height, floor_height + bottoms[layer - 1]);
        return std::numeric_limits<Height>::min();
    }

    /// Where an edit has cut below all the layers, the last carries on, so wheels still leave marks there.
    Height floor(Height map, Height rest, Height floor_depth) const {
        return std::min(map - floor_depth, rest - std::min(last_thickness, floor_depth));
    }

    int count;
    std::array<Material, Ground::max_layers> materials;
    std::array<Height, Ground::max_layers> bottoms{}; ///< Above the floor.
    Height depth = 0;                                 ///< Of all the layers.
    Height last_thickness = 0;
};

} // namespace scree
