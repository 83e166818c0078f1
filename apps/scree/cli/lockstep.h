// --control: another program drives the player's vehicle through standard input and output, a line for a
// step. docs/robotics.md gives the protocol.
#pragma once

#include "scene/scene.h"

#include <functional>

namespace scree {

/// Calls `step` for each good line, until the input ends or `seconds` have been simulated. Gives the number
/// of lines that it refused.
Result<int> run_in_lockstep(Scene& scene, std::optional<double> seconds,
                            const std::function<Result<>(double dt)>& step);

} // namespace scree
