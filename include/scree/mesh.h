#pragma once

#include <scree/math.h>

#include <cstdint>
#include <vector>

namespace scree {

struct Vertex {
    Vec3 position{};
    Vec3 normal{};
    float u = 0, v = 0;
};

/// Indexed triangles, counter-clockwise as seen from outside.
struct Mesh {
    DVec3 origin{}; ///< Vertex positions are relative to this.
    std::vector<Vertex> vertices{};
    std::vector<std::uint32_t> indices{};
};

} // namespace scree
