// The shape of an edit as the caves take it: what lies within some planes and some rods.
#pragma once

#include "cave/block_map.h"
#include "soil/quantized_shape.h"

namespace scree::cave {

/// The points within `radius` of a line segment.
struct Rod {
    Vec3 middle{};
    Vec3 axis{0, 1, 0}; ///< Of unit length.
    float half_length = 0, radius = 0;

    float distance(Vec3 point) const {
        const Vec3 offset = point - middle;
        return length(offset - axis * std::clamp(dot(offset, axis), -half_length, half_length)) - radius;
    }
};

using Distances = std::array<float, std::tuple_size_v<Values>>;

struct Brush {
    static Brush of(const QuantizedShape& shape, std::span<const HalfSpace> faces, const Pose& pose);
    /// A ball, less what is further than `depth` into ground that faces `normal`. Zero: the whole ball.
    static Brush of(const Crater& crater, DVec3 normal);

    /// In m, negative inside, and never more than the true distance.
    float distance(DVec3 point) const;
    /// The same at each sample of a block, where it is within the band. Blocks agree on what they share.
    void sample(CaveId block, double cell, Distances& out) const;

    /// The blocks that it could change. It may be out of range.
    Span blocks_around(double cell) const;
    /// Appends those of them whose samples it comes within the band of. False if there are over `limit`.
    bool find_blocks(double cell, std::size_t limit, std::vector<CaveId>& out) const;

    DVec3 center{}; ///< From the lattice's origin, as all points here are. The faces and rods are relative to
                    ///< it.
    Box bounds{};
    std::vector<HalfSpace> faces{};
    std::vector<Rod> rods{};
};

} // namespace scree::cave
