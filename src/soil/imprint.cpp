#include "soil/imprint.h"

#include "core/fail.h"
#include "ground/tread.h"
#include "soil/input_checks.h"

namespace scree {
namespace {

/// Bounds a window, and with it the memory of one wheel and the sums in its kernels.
constexpr double max_cells_across = 1024;

template <class Integer>
Integer steps(double value, double scale) {
    return static_cast<Integer>(std::floor(value * scale + 0.5));
}

} // namespace

QuantizedImprint::QuantizedPlace QuantizedImprint::QuantizedPlace::pack(const Pose& pose, DVec3 origin) {
    const DVec3 at = pose.position - origin;
    const DVec3 along = normalized(rotate(pose.rotation, DVec3{1, 0, 0}));
    return {{steps<std::int64_t>(at.x, length_scale), steps<std::int64_t>(at.y, length_scale),
             steps<std::int64_t>(at.z, length_scale)},
            {steps<std::int16_t>(along.x, axle_scale), steps<std::int16_t>(along.y, axle_scale),
             steps<std::int16_t>(along.z, axle_scale)}};
}

QuantizedImprint::Place QuantizedImprint::QuantizedPlace::unpack() const {
    const auto vector = [](const auto& v) {
        return DVec3{static_cast<double>(v[0]), static_cast<double>(v[1]), static_cast<double>(v[2])};
    };
    return {vector(center) / length_scale, vector(axle) / axle_scale};
}

Result<QuantizedImprint> QuantizedImprint::create(const WheelImprint& imprint, const Grid& grid) {
    SCREE_TRY(check(imprint, grid.soil_cell()));

    QuantizedImprint result;
    result.from_ = QuantizedPlace::pack(imprint.from, grid.origin());
    result.to_ = QuantizedPlace::pack(imprint.to, grid.origin());
    result.radius_ = steps<std::int32_t>(imprint.wheel.radius, length_scale);
    result.width_ = steps<std::int32_t>(imprint.wheel.width, length_scale);
    result.load_ = steps<std::int32_t>(imprint.load, load_scale);
    result.normal_speed_ = steps<std::int32_t>(imprint.normal_speed, speed_scale);
    result.longitudinal_slip_ = steps<std::int32_t>(imprint.longitudinal_slip, speed_scale);
    result.lateral_slip_ = steps<std::int32_t>(imprint.lateral_slip, speed_scale);
    result.seated_ = imprint.seated;
    return result;
}

Result<> check_wheel(Wheel wheel, double soil_cell) {
    if (!is_possible(wheel))
        return fail(ErrorCode::invalid_value,
                    "a wheel's radius and width must be from {} to {} m, not {} and {}", min_wheel_size,
                    max_wheel_size, wheel.radius, wheel.width);
    if (const double size = std::max(2 * wheel.radius, wheel.width); size > max_cells_across * soil_cell)
        return fail(ErrorCode::over_limit,
                    "a wheel may be at most {} soil cells across, so one of {:g} m needs a soil cell of at "
                    "least {:.2g} m",
                    max_cells_across, size, size / max_cells_across * 1.05);
    return {};
}

} // namespace scree
