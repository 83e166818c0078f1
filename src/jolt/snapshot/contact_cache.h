// Jolt's record of the last update's contacts, with its gravity and the length of that update.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Body/BodyID.h>

#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

namespace JPH {
class PhysicsSystem;
} // namespace JPH

namespace scree::jolt {

/// Finite, and so is its cube.
inline bool is_moderate(double value) {
    return std::abs(value) <= 1e11;
}
/// Jolt divides by the last step, unless that is zero.
inline bool is_time_step(float dt) {
    return dt == 0 || (dt >= 1e-7f && dt <= 10);
}

std::vector<std::byte> save_contacts(const JPH::PhysicsSystem& physics);
/// Whether Jolt can safely be given them. It checks nothing itself, not even the number of points.
bool contacts_are_sound(const JPH::PhysicsSystem& physics, std::span<const std::byte> bytes);
/// False if the system has no room for them, and it then has none.
bool restore_contacts(JPH::PhysicsSystem& physics, std::span<const std::byte> bytes);
/// Forgets all but the contacts between other bodies than these, which are sorted.
void forget_contacts(JPH::PhysicsSystem& physics, std::span<const JPH::BodyID> bodies);

} // namespace scree::jolt
