#include "cli/simulation.h"
#include "core/fail.h"
#include "io/files.h"
#include "sandbox/sandbox.h"
#include "scene/saves/scene_save.h"

namespace scree {

Result<Report> play_command(const std::filesystem::path& scene, const SimulationArguments& arguments) {
    const SceneSource source = source_of(scene);
    if (!has_display()) {
        if (source.save.empty())
            SCREE_TRY(source.describe());
        else
            SCREE_TRY(read_saved_scene(source.save));
        return fail(ErrorCode::system, "there is no display for a window; `scree run` needs none");
    }
    return simulate_in_window(source, arguments);
}

Result<Report> default_command(SimulationArguments arguments) {
    if (has_display())
        return play_command(default_scene, arguments);
    fmt::print(stderr, "scree: there is no display, so the scene {} runs without a window\n", default_scene);
    std::error_code ignored;
    arguments.screenshot =
        std::filesystem::current_path(ignored) / fmt::format("scree-{}.png", default_scene);
    auto report = run_command(default_scene, arguments);
    if (report)
        fmt::print(stderr, "scree: its picture is in {}\n", display(arguments.screenshot));
    return report;
}

} // namespace scree
