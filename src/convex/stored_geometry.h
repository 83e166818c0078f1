// How the planes and the vertices of convex and CSG matter are stored.
#pragma once

#include "convex/exact.h"
#include "core/archive.h"

#include <scree/mesh.h>

namespace scree::exact {

inline void save_plane(ByteWriter& out, const Plane& plane) {
    // The offset is low + high * 2^64, both signed, so that a small one has a high of 0.
    const auto [low, high] = plane.offset.limbs;
    out(plane.normal.x, plane.normal.y, plane.normal.z, static_cast<std::int64_t>(low),
        static_cast<std::int64_t>(high + (low >> 63)));
}

/// Its normal is not zero and is within 2^`normal_bits`, and its offset is within 2^100. After a fault it is
/// x = 0.
inline Plane load_plane(ByteReader& in, int normal_bits) {
    IVec3 normal;
    std::int64_t low = 0;
    std::int64_t high = 0;
    in(normal.x, normal.y, normal.z, low, high);
    const auto within = [](std::int64_t value, int bits) {
        return value >= -(std::int64_t{1} << bits) && value <= std::int64_t{1} << bits;
    };
    if (!in.require(within(normal.x, normal_bits) && within(normal.y, normal_bits) &&
                        within(normal.z, normal_bits) && normal != IVec3{} && within(high, 35),
                    "a plane has impossible coefficients"))
        return {{1, 0, 0}};
    return {normal, Int128{low} + (Int128{high} << 64)};
}

} // namespace scree::exact

namespace scree {

/// Of a mesh that a solid was made from. Only its position was checked then, so the rest may be NaN.
void transfer_given_vertex(auto& io, Is<Vertex> auto& vertex) {
    io(vertex.position);
    for (auto* value : {&vertex.normal.x, &vertex.normal.y, &vertex.normal.z, &vertex.u, &vertex.v})
        io.raw(std::span(value, 1));
}

} // namespace scree
