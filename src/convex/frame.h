#pragma once

#include <scree/math.h>

#include <array>

namespace scree::convex {

/// A pose in doubles, whose axes are square even if its quaternion is not quite of length 1.
struct Frame {
    DVec3 origin;
    std::array<DVec3, 3> axes;

    static Frame of(const Pose& pose) {
        const DVec3 v{pose.rotation.x, pose.rotation.y, pose.rotation.z};
        const double w = pose.rotation.w;
        const double scale = 2 / (dot(v, v) + w * w);
        const auto turned = [&](DVec3 axis) {
            return axis + (cross(v, axis) * w + cross(v, cross(v, axis))) * scale;
        };
        return {pose.position, {turned({1, 0, 0}), turned({0, 1, 0}), turned({0, 0, 1})}};
    }
    /// Z is a direction of length 1, and X is level.
    static Frame facing(DVec3 origin, DVec3 z) {
        const DVec3 x =
            normalized(z.x * z.x + z.z * z.z > 1e-12 ? DVec3{z.z, 0, -z.x} : DVec3{1, 0, 0} - z * z.x);
        return {origin, {x, cross(z, x), z}};
    }

    DVec3 direction(DVec3 local) const { return axes[0] * local.x + axes[1] * local.y + axes[2] * local.z; }
    DVec3 point(DVec3 local) const { return origin + direction(local); }
};

} // namespace scree::convex
