// Between Scree's world and Jolt's movable frame.
#pragma once

#include <scree/math.h>
#include <scree/result.h>

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyID.h>

namespace JPH {
class PhysicsSystem;
} // namespace JPH

namespace scree::jolt {

inline JPH::Vec3 to_jolt(Vec3 v) {
    return {v.x, v.y, v.z};
}
inline JPH::Quat to_jolt(Quat q) {
    return {q.x, q.y, q.z, q.w};
}
inline Vec3 from_jolt(JPH::Vec3Arg v) {
    return {v.GetX(), v.GetY(), v.GetZ()};
}
inline Quat from_jolt(JPH::QuatArg q) {
    return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()};
}

inline bool same(const Pose& a, const Pose& b) {
    return a.position == b.position && a.rotation == b.rotation;
}

Result<> check_pose(const Pose& pose, const char* name);

struct Frame {
    Pose pose;

    DVec3 to_world(JPH::RVec3Arg p) const {
        return pose.position + rotate(pose.rotation, DVec3{p.GetX(), p.GetY(), p.GetZ()});
    }
    Quat to_world(JPH::QuatArg q) const { return pose.rotation * from_jolt(q); }
    Vec3 vector_to_world(JPH::Vec3Arg v) const { return rotate(pose.rotation, from_jolt(v)); }

    JPH::RVec3 to_physics(DVec3 p) const {
        DVec3 local = to_local(pose, p);
        // A quaternion of floats is not quite undone by its inverse: a kilometre out, by half a millimetre.
        if (pose.rotation != Quat{})
            local = local + rotate(inverse(pose.rotation), p - from_local(pose, local));
        return {static_cast<JPH::Real>(local.x), static_cast<JPH::Real>(local.y),
                static_cast<JPH::Real>(local.z)};
    }
    JPH::Quat to_physics(Quat q) const { return to_jolt(inverse(pose.rotation) * q).Normalized(); }
    JPH::Vec3 vector_to_physics(Vec3 v) const { return to_jolt(rotate(inverse(pose.rotation), v)); }
};

/// Fails if a constraint keeps the frame from moving.
Result<> check_constraints(const JPH::PhysicsSystem& physics, bool turning);
/// Re-expresses everything in `physics` in another frame. The ground's body stays at the origin, with the
/// world's axes, and its shape is the caller's to move.
void change_frame(JPH::PhysicsSystem& physics, JPH::BodyID ground, const Frame& from, const Frame& to);

} // namespace scree::jolt
