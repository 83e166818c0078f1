// The commands, and their arguments once they are parsed. docs/command-line.md describes them.
#pragma once

#include "cli/report.h"
#include "io/scene_def.h"
#include "render/screenshot.h"

namespace scree {

/// What every command that steps a scene takes. What is unset is left to the scene.
struct SimulationArguments {
    int threads = 1;
    std::optional<double> seconds{}, gravity{}, rate{}, soil_cell{};
    std::vector<std::string> overrides{};
    std::filesystem::path screenshot{}, export_change{}; ///< Empty: not wanted.
    ScreenshotOptions picture{};
};

struct DriveArguments {
    std::filesystem::path terrain{};
    HeightMapOptions map{};
    std::filesystem::path vehicle = "truck", soil = "mud";
    bool headless = false;
    std::optional<DVec2> from{}, to{};
    std::optional<double> heading{}; ///< Degrees clockwise from north.
    std::optional<double> speed{};
};

inline constexpr const char* default_scene = "mud";

Result<Report> play_command(const std::filesystem::path& scene, const SimulationArguments& arguments);
/// With no command at all: plays the default scene, or with no display runs it and writes a picture.
Result<Report> default_command(SimulationArguments arguments);
Result<Report> run_command(const std::filesystem::path& scene, const SimulationArguments& arguments);
Result<Report> drive_command(const DriveArguments& drive, const SimulationArguments& arguments);
Result<Report> info_command(const std::filesystem::path& file, const HeightMapOptions& options);

} // namespace scree
