#include "soil/bekker_tire.h"

namespace scree {
namespace {

/// m/s. Slower than this, a wheel is parked.
constexpr float rolling_speed = 0.0005f;
constexpr float landing_speed = 0.1f; // m/s

} // namespace

BekkerFrame::BekkerFrame(const Grid& grid, Wheel wheel, DVec3 center, DVec3 axle, Vec3 rest_normal)
    : grid_(&grid), wheel_(wheel), center_(center), axes_(axle, normalized(to_double(rest_normal))) {
    const auto samples_under = [&](int level) {
        const double cell = grid.soil_cell() * (1 << level);
        return (2 * wheel.radius + 2 * cell) * (wheel.width + 4 * cell) / grid.cell_area(level);
    };
    while (samples_under(level_) > max_samples)
        ++level_;
}

BekkerTire BekkerFrame::tire(DVec3 velocity) const {
    const Vec3 motion = in_frame(velocity);
    const bool rolling = std::abs(motion.x) > std::max({std::abs(motion.y), -motion.z, rolling_speed});
    const auto cell = static_cast<float>(grid_->soil_cell() * (1 << level_));
    // The blur acts as a spring, which would throw a dropped wheel back out.
    const float landing = rolling ? 0 : std::max(std::abs(motion.z) / landing_speed - 1, 0.0f);
    return {.radius = wheel_.radius,
            .half_width = wheel_.width / 2,
            .sin_camber = static_cast<float>(axes_.sin_camber),
            .cos_camber = static_cast<float>(axes_.cos_camber),
            .cell = cell,
            .elastic = std::max(wheel_.radius / 2000, static_cast<float>(to_metres(4))),
            .smoothing = cell / (1 + landing),
            .direction = rolling ? std::copysign(1.0f, motion.x) : 0};
}

Rect BekkerFrame::footprint(const BekkerTire& tire) const {
    const double r = tire.radius;
    const double behind = tire.direction > 0 ? tire.cell : r;
    const double ahead = tire.direction < 0 ? tire.cell : r;
    const double lean = r * tire.sin_camber / 2;
    const auto fine = [&](DVec3 v) { return grid_->to_fine(horizontal(v)); };

    // The undisturbed surface lies somewhere between the hub and the foot of the wheel.
    const DVec2 middle =
        fine(center_ + axes_.forward * ((ahead - behind) / 2) + axes_.side * lean - axes_.up * (r / 2));
    DVec2 reach;
    for (const DVec3 half : {axes_.forward * ((ahead + behind) / 2),
                             axes_.side * (tire.half_width + tire.cell + lean), axes_.up * (r / 2)})
        reach = reach + DVec2{std::abs(fine(half).x), std::abs(fine(half).z)};
    return grid_->samples_within({middle - reach, middle + reach}, level_);
}

SpacePlacement BekkerFrame::place(Rect samples, int level) const {
    const Lattice lattice = grid_->lattice(level);
    const DVec2 corner = lattice.column_step * samples.x0 + lattice.row_step * samples.z0;
    const Height datum = to_height(std::clamp(center_.y, -max_height_metres, max_height_metres));
    return {datum, in_frame(DVec3{corner.x, to_metres(datum), corner.z} - center_),
            in_frame({lattice.column_step.x, 0, lattice.column_step.z}),
            in_frame({lattice.row_step.x, 0, lattice.row_step.z}), in_frame({0, to_metres(1), 0})};
}

} // namespace scree
