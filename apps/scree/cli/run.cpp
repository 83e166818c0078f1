#include "cli/simulation.h"
#include "io/descriptions/scene_file.h"
#include "io/saves/save_names.h"

namespace scree {

SceneSource source_of(const std::filesystem::path& scene) {
    if (is_save_file(scene))
        return {.save = scene};
    return {.describe = [scene] { return read_scene(scene); }};
}

Result<Report> run_command(const std::filesystem::path& scene, const SimulationArguments& arguments) {
    return simulate_headless(source_of(scene), arguments);
}

} // namespace scree
