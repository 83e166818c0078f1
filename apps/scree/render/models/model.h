// Triangles with their look, ready to draw.
#pragma once

#include "io/maps/png_image.h"

#include <scree/material.h>
#include <scree/math.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace scree {

struct Finish {
    Color color{};
    float roughness = 0.6f;
    float metallic = 0;
    float glow = 0;  ///< How much light of its own colour it gives off.
    float grime = 0; ///< How readily soil clings to it: -1 is never, and 1 is all over.
};

struct ModelVertex {
    Vec3 position{};
    Vec3 normal{};
    float u = 0, v = 0;
    Finish finish{};
};

struct Model {
    struct Part {
        std::vector<ModelVertex> vertices{};
        std::vector<std::uint32_t> indices{}; ///< Counter-clockwise as seen from outside.
        int texture = -1;
    };

    std::vector<Part> parts{};
    std::vector<Image> textures{};
    float dirt_line = 0; ///< m above the origin that splashes reach. 0: only `Finish::grime` counts.
};

inline std::shared_ptr<const Model> shared(Model model) {
    return std::make_shared<const Model>(std::move(model));
}

} // namespace scree
