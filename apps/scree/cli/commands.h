// The commands, and their arguments once they are parsed. docs/command-line.md describes them.
#pragma once

#include "cli/report.h"
#include "io/scene_def.h"
#include "render/screenshot.h"
#include "scene/soak/soak.h"

namespace scree {

/// What every command that steps a scene takes. What is unset is left to the scene.
struct SimulationArguments {
    int threads = 1;
    std::optional<double> seconds{}, gravity{}, rate{}, soil_cell{};
    std::vector<std::string> overrides{};
    std::filesystem::path save{}, screenshot{}, export_change{}, log{}; ///< Empty: not wanted.
    ScreenshotOptions picture{};
    std::optional<SoilModel> model{};
    std::filesystem::path record{}; ///< Empty: not wanted.
};

struct DriveArguments {
    std::filesystem::path terrain{};
    HeightMapOptions map{};
    std::filesystem::path vehicle = "truck";
    std::filesystem::path soil{}; ///< Empty: mud, or a planet's own soils.
    bool headless = false;
    bool control = false; ///< Standard input drives.
    std::optional<DVec2> from{}, to{};
    std::optional<double> heading{}; ///< Degrees clockwise from north.
    std::optional<double> speed{};
    std::optional<std::pair<double, double>> at{}; ///< Latitude and longitude, in degrees.
    std::optional<double> planet_radius{};
};

struct ReplayArguments {
    std::filesystem::path recording{};
    bool headless = false;
};

struct SoilBinArguments {
    static constexpr std::size_t max_slips = 1000;

    std::filesystem::path soil{};
    double radius = 0, width = 0, load = 0;
    std::vector<double> slips{0};
    double speed = 2;
    int passes = 1;
    bool classic = false;
    std::filesystem::path plot{}; ///< Empty: not wanted.
};

inline constexpr const char* default_scene = "expedition";

Result<Report> play_command(const std::filesystem::path& scene, const SimulationArguments& arguments);
/// With no command at all: plays the default scene, or with no display runs it and writes a picture.
Result<Report> default_command(SimulationArguments arguments);
Result<Report> run_command(const std::filesystem::path& scene, const SimulationArguments& arguments);
Result<Report> drive_command(const DriveArguments& drive, const SimulationArguments& arguments);
Result<Report> replay_command(const ReplayArguments& what, const SimulationArguments& arguments);
Result<Report> soil_bin_command(const SoilBinArguments& bin, const SimulationArguments& arguments);
Result<Report> soak_command(const SoakDef& soak, const SimulationArguments& arguments);
Result<Report> info_command(const std::filesystem::path& file, const HeightMapOptions& options);

} // namespace scree
