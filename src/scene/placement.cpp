#include "scene/placement.h"

#include "core/fail.h"
#include "core/trig.h"

namespace scree {
namespace {

/// The shortest rotation between unit vectors that are not opposite.
Quat rotation_between(DVec3 from, DVec3 to) {
    const DVec3 half = normalized(from + to);
    const Vec3 axis = to_float(cross(from, half));
    return {axis.x, axis.y, axis.z, static_cast<float>(dot(from, half))};
}

/// The mean steepness out to a few vehicle lengths.
double roughness(const Stage& stage, DVec2 point) {
    const double middle = height_near(stage, point);
    double sum = 0;
    for (const double reach : {3.0, 12.0})
        for (const DVec2 way : {DVec2{1, 0}, DVec2{-1, 0}, DVec2{0, 1}, DVec2{0, -1}})
            sum += std::abs(height_near(stage, point + way * reach) - middle) / reach;
    return sum / 8;
}

} // namespace

DVec2 heading_vector(double heading) {
    const SinCos angle = sin_cos(heading);
    return {angle.sin, -angle.cos};
}

Quat facing(DVec2 direction) {
    const DVec3 to{direction.x, 0, direction.z};
    return direction.z >= 0 ? rotation_between({0, 0, 1}, to)
                            : rotation_between({0, 0, -1}, to) * Quat{0, 1, 0, 0};
}

Quat rotation_of(Vec3 degrees) {
    const auto about = [](Vec3 axis, double angle) { return axis_angle(axis, radians(angle)); };
    return about({0, 1, 0}, degrees.y) * about({1, 0, 0}, degrees.x) * about({0, 0, 1}, degrees.z);
}

DVec2 nearest_on_map(const Stage& stage, DVec2 point, double margin) {
    if (stage.planet())
        return point;
    const Box map = stage.ground().bounds();
    const auto within = [&](double value, double min, double max) {
        const double inset = std::min(margin, (max - min) / 2.001);
        return std::clamp(value, min + inset, max - inset);
    };
    return {within(point.x, map.min.x, map.max.x), within(point.z, map.min.z, map.max.z)};
}

double height_near(const Stage& stage, DVec2 point) {
    // What stands this far round a planet starts frozen, and is not worth building a patch for.
    constexpr double far_off = 2500; // m
    if (stage.planet() != nullptr && length(point) > far_off)
        return stage
            .from_world(stage.planet()->ground_at(stage.to_world(DVec3{point.x, 0, point.z}).position))
            .y;
    const auto surface = stage.surface_at(nearest_on_map(stage, point));
    return surface ? stage.from_world(surface->position).y : stage.ground().bounds().min.y;
}

Result<> check_on_map(const Stage& stage, DVec2 point, std::string_view what) {
    if (stage.planet() != nullptr || stage.surface_at(point))
        return {};
    const Box map = stage.ground().bounds();
    return fail(
        ErrorCode::invalid_value,
        "{} at {:g},{:g} is off the map, on which x runs from {:g} to {:g} m and z from {:g} to {:g} m", what,
        point.x, point.z, map.min.x, map.max.x, map.min.z, map.max.z);
}

DVec2 level_ground(const Stage& stage) {
    if (stage.planet())
        return {};
    const Box map = stage.ground().bounds();
    const DVec2 middle = horizontal(map.min + map.max) * 0.5;
    const DVec2 size = horizontal(map.max - map.min);
    constexpr int reach = 8;
    DVec2 best = middle;
    double least = std::numeric_limits<double>::max();
    for (int j = -reach; j <= reach; ++j) {
        for (int i = -reach; i <= reach; ++i) {
            const DVec2 point = middle + DVec2{size.x * i, size.z * j} * (0.3 / reach);
            const double cost = roughness(stage, point) + 0.0003 * (i * i + j * j);
            if (cost < least) {
                least = cost;
                best = point;
            }
        }
    }
    return best;
}

Pose standing_pose(const Stage& stage, const VehicleDef& vehicle, DVec2 position, DVec2 direction) {
    const AxleDef& front = vehicle.axles.front();
    const AxleDef& rear = vehicle.axles.back();
    const DVec2 left{direction.z, -direction.x};
    const auto tilt = [&](DVec2 along, double from, double to) {
        return along *
               ((height_near(stage, position + along * to) - height_near(stage, position + along * from)) /
                (to - from));
    };
    const DVec2 slope =
        tilt(direction, rear.position, front.position) + tilt(left, -front.track / 2, front.track / 2);
    Pose pose{{position.x, height_near(stage, position), position.z},
              rotation_between({0, 1, 0}, normalized(DVec3{-slope.x, 1, -slope.z})) * facing(direction)};

    double lift = -std::numeric_limits<double>::max();
    for (const AxleDef& axle : vehicle.axles) {
        for (const double side : {-0.5, 0.5}) {
            const DVec3 foot =
                pose.position + rotate(pose.rotation, DVec3{side * axle.track, 0, axle.position});
            lift = std::max(lift, height_near(stage, horizontal(foot)) - foot.y);
        }
    }
    pose.position.y += lift;
    return stage.to_world(pose);
}

} // namespace scree
