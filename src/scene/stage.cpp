#include "scene/stage.h"

#include "jolt/frame.h"

namespace scree {

TangentPlane::TangentPlane(const Planet& planet, LatLon place)
    : up_(direction_of(place)), east_(heading_at(place, radians(90.0))), south_(cross(east_, up_)),
      radius_(length(planet.ground_at(up_))) {}

Pose TangentPlane::to_world(DVec3 point) const {
    const DVec3 up = normalized(up_ * radius_ + east_ * point.x + south_ * point.z);
    const DVec3 east = east_ - (up_ + up) * (dot(east_, up) / (1 + dot(up_, up)));
    const auto column = [](DVec3 axis) { return JPH::Vec4(jolt::to_jolt(to_float(axis)), 0); };
    const JPH::Mat44 axes(column(east), column(up), column(cross(east, up)), JPH::Vec4(0, 0, 0, 1));
    return {up * (radius_ + point.y), jolt::from_jolt(axes.GetQuaternion().Normalized())};
}

DVec3 TangentPlane::from_world(DVec3 point) const {
    const double scale = radius_ / std::max(dot(point, up_), 1.0);
    return {dot(point, east_) * scale, length(point) - radius_, dot(point, south_) * scale};
}

Stage::Stage(const World& world, LatLon place) : ground_(&world.ground()), planet_(world.planet()) {
    if (planet_)
        plane_.emplace(*planet_, place);
}

Stage Stage::around(DVec3 point) const {
    Stage moved = *this;
    if (planet_)
        moved.plane_.emplace(*planet_, lat_lon_of(point));
    return moved;
}

Pose Stage::to_world(const Pose& pose) const {
    const Pose there = to_world(pose.position);
    return {there.position, there.rotation * pose.rotation};
}

Pose Stage::from_world(const Pose& pose) const {
    const DVec3 position = from_world(pose.position);
    return {position, inverse(to_world(position).rotation) * pose.rotation};
}

Pose Stage::frame_at(DVec3 point) const {
    const Pose there = to_world(point);
    return {there.position - rotate(there.rotation, point), there.rotation};
}

std::optional<Surface> Stage::surface_at(DVec2 point) const {
    return ground_->surface_at(to_world(DVec3{point.x, 0, point.z}).position);
}

} // namespace scree
