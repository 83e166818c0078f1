#include "scene/player_plan.h"

#include "scene/scene_state.h"

namespace scree {

bool player_follows_plan(const Scene& scene) {
    const SceneAccess::State& state = SceneAccess::state(scene);
    if (player_of(state.def) == Player::walker)
        return state.walkers[0].plan.is_followed();
    return !state.vehicles.empty() && !state.vehicles[0].wheel_commands &&
           state.vehicles[0].driver.follows_plan();
}

} // namespace scree
