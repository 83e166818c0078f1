#include "scene/scene_lines.h"

#include "scene/scene_state.h"

#include <scree/jolt_debug.h>

namespace scree {

void add_debug_lines(const Scene& scene, const DebugView& view, std::vector<DebugLine>& lines) {
    const SceneAccess::State& state = SceneAccess::state(scene);
    for (const DrivenVehicle& driven : state.vehicles)
        jolt::add_debug_lines(driven.vehicle, view, lines);
    jolt::add_debug_lines(*state.adapter, view, lines);
}

} // namespace scree
