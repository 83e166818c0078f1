// Who moves the scene's player: its own plan, or a person.
#pragma once

#include "scene/scene.h"

namespace scree {

/// Whether the player has a route, a tour or a script, and nobody has taken the controls from it, in this run
/// or before it was saved.
bool player_follows_plan(const Scene& scene);

} // namespace scree
