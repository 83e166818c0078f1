// The window in which a person drives a scene. docs/sandbox.md lists its keys.
#pragma once

#include "sandbox/view_settings.h"
#include "scene/scene.h"

#include <scree/result.h>

#include <functional>
#include <optional>

namespace scree {

struct SandboxOptions {
    /// Reads the scene's files again. Its vehicles and soils replace the running ones.
    std::function<Result<SceneDef>()> reload{};
    std::function<Result<Scene>()> restart{}; ///< Makes the scene anew, which then replaces the running one.
    std::optional<double> seconds{};          ///< Closes the window after this much simulated time.
    std::function<void(double step_ms)> on_step{}; ///< Told how long each step took.
    ViewSettings view{};
    std::filesystem::path save{}; ///< For the keys that save and load. Empty: it is named after the scene.
    int threads = 1;              ///< Of a scene that is loaded.
    /// Files are to be written of this scene, so the menu may not put another in its place.
    bool has_outputs = false;
};

/// Whether there is a desktop on which to open a window.
bool has_display();

/// Runs the scene in a window until it is closed. The scene must have been created with `keep_changes`.
Result<> play(Scene& scene, const SandboxOptions& options);

} // namespace scree
