// The layers of jolt_debug.h.
#pragma once

#include "jolt/frame.h"
#include "world/debug/pen.h"

#include <scree/jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>

namespace scree::jolt {

/// The rigid bodies in view, nearest first, without the ground's.
std::vector<const JPH::Body*> bodies_in_view(const Adapter& adapter, const DebugPen& pen);

void draw_ground(const Adapter& adapter, DebugPen& pen);
/// Those of the bodies, and the ground's.
void draw_colliders(const Adapter& adapter, std::span<const JPH::Body* const> bodies, DebugPen& pen);
void draw_contacts(const Adapter& adapter, std::span<const JPH::Body* const> bodies, DebugPen& pen);
/// Their wheels and their forces, as the view wants.
void draw_vehicles(const Adapter& adapter, DebugPen& pen);

/// Where a body's shape is in the world. It is exact for a frozen body too.
inline Pose center_of_mass_of(const Adapter& adapter, const JPH::Body& body) {
    return from_local(adapter.pose_of(body.GetID()),
                      Pose{to_double(from_jolt(body.GetShape()->GetCenterOfMass()))});
}

} // namespace scree::jolt
