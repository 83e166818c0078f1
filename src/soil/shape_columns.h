// A shape as a height field sees it: where the vertical line through each sample enters and leaves it.
#pragma once

#include "soil/quantized_shape.h"

namespace scree {

class ShapeColumns {
public:
    /// In `low` for a line that misses, and negated in `high`.
    static constexpr float clear = 1e6f;

    void trace(const QuantizedShape& shape, std::span<const HalfSpace> faces, const Pose& pose,
               const Grid& grid, int level, Rect samples, bool scalar);

    std::vector<float> low, high; ///< m above the pose, row after row, and a few to spare.

    /// A face as a height, which is `middle` straight above or below the pose.
    struct Ramp {
        float middle, per_x, per_z;
    };
    /// What the kernel is given, all relative to the pose.
    struct Job {
        std::span<const Ramp> floors, roofs;
        std::span<const Vec3> balls;
        float radius;
        Vec3 heading; ///< Of the axis, as seen from above.
        float axis_run, axis_rise;
        Vec3 first, per_column, per_row;
    };

private:
    std::vector<Ramp> floors_, roofs_;
};

} // namespace scree
