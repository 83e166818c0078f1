#include "cli/simulation.h"
#include "io/descriptions/scene_file.h"

namespace scree {

Result<Report> run_command(const std::filesystem::path& scene, const SimulationArguments& arguments) {
    return simulate_headless([&] { return read_scene(scene); }, arguments);
}

} // namespace scree
