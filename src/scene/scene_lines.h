#pragma once

#include "scene/scene.h"

#include <scree/debug.h>

namespace scree {

/// Appends every line of the scene's world, its physics and its vehicles. It only reads.
void add_debug_lines(const Scene& scene, const DebugView& view, std::vector<DebugLine>& lines);

} // namespace scree
