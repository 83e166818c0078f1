// What Jolt believes, as the lines of debug.h. It needs none of Jolt's own debug renderer.
#pragma once

#include <scree/debug.h>
#include <scree/jolt_vehicle.h>

namespace scree::jolt {

// Call these between physics updates. They only read.

/// Appends all that `scree::add_debug_lines` gives for the adapter's world, and for its physics system the
/// colliders and contacts, the game's own too, and the wheels and forces of the vehicles that were added.
/// Colliders come last, nearest first, so they are the first to be left out of a full list.
void add_debug_lines(const Adapter& adapter, const DebugView& view, std::vector<DebugLine>& lines);
/// Appends what the adapter does not know of a vehicle: the force on its blade.
void add_debug_lines(const Vehicle& vehicle, const DebugView& view, std::vector<DebugLine>& lines);

} // namespace scree::jolt
