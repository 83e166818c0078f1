// The window in which a person watches a recording. docs/debugger.md lists its keys.
#pragma once

#include "sandbox/view_settings.h"
#include "scene/recording/replay.h"

namespace scree {

struct WatchOptions {
    ViewSettings view{};
    std::optional<double> seconds{};               ///< It opens paused at this time.
    std::function<void(double step_ms)> on_step{}; ///< Told how long each step took.
};

/// Shows the replay until the window is closed. It must have been created with `keep_changes`.
Result<> watch(Replay& replay, const WatchOptions& options);

} // namespace scree
