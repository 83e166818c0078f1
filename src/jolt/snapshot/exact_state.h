// Jolt's own state, bit for bit: what makes a resumed run the same, and not just alike.
//
// `PhysicsSystem::RestoreState` would trust it with ids, counts and indices. So each body and constraint is
// stored by itself, and is checked against the fields that the living one writes before Jolt is given any.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/Constraints/Constraint.h>

#include <cstddef>
#include <span>
#include <vector>

namespace JPH {
class Body;
class PhysicsSystem;
} // namespace JPH

namespace scree::jolt {

/// What a snapshot covers, in its order.
struct Covered {
    std::vector<JPH::Body*> bodies{}; ///< Rigid, and in the broad phase.
    std::vector<JPH::Constraint*> constraints{};
};

std::vector<std::byte> save_exact_state(const JPH::PhysicsSystem& physics, const Covered& covered);
/// Whether this build of Jolt wrote it.
bool is_from_this_build(std::span<const std::byte> exact);
/// The bodies must be in their places, awake or asleep as they were, and the gears engaged. False if it is
/// from another build or another moment, is unsound or does not fit: the bodies and constraints are then
/// untouched.
bool restore_exact_state(JPH::PhysicsSystem& physics, const Covered& covered,
                         std::span<const std::byte> exact);

} // namespace scree::jolt
