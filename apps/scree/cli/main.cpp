// The commands, and the exit status.
#include "cli/command_flags.h"
#include "cli/content.h"
#include "io/descriptions/built_in.h"

#include <csignal>
#include <thread>

namespace scree {
namespace {

struct Arguments {
    bool json = false;
    std::filesystem::path scene = default_scene;
    SimulationArguments simulation{};
    DriveArguments drive{}; ///< `info` uses its terrain and its map options.
    ReplayArguments replay{};
    SoilBinArguments soil_bin{};
    SoakDef soak{};
    CarveArguments carve{};
    BooleanArguments boolean{};
    ContentArguments content{};
};

CLI::App& add_command(CommandLine& line, Arguments& arguments, const std::string& name,
                      const std::string& purpose, const std::string& example) {
    CLI::App& command = line.add_command(name, purpose, example);
    add_switch(command, "--json", "Print the report as one JSON object", arguments.json);
    add_number(command, {"--threads", "N", "How many threads to use; the result is the same for any"},
               arguments.simulation.threads, 1, 256);
    return command;
}

void add_content_commands(CommandLine& line, Arguments& arguments) {
    ContentArguments& content = arguments.content;
    const std::string kinds = "scene, vehicle, soil or material";
    const Flag kind{"KIND", "", kinds};
    const auto take_kind = [&content](const std::string& text) {
        content.kind = lower_case(text);
        if (content.kind.ends_with('s'))
            content.kind.pop_back();
        return std::ranges::find(built_in_kinds, content.kind) != built_in_kinds.end();
    };
    add(add_command(line, arguments, "list", "Name the built-in scenes, vehicles, soils and materials",
                    "soils"),
        kind, kinds, take_kind);

    CLI::App& copy = add_command(line, arguments, "copy", "Write a built-in file to edit, with its schema",
                                 "vehicle truck -o hauler.json");
    add(copy, required(kind), kinds, take_kind);
    add(copy, required({"NAME", "", "One that `scree list` names"}), "a name",
        [&content](const std::string& text) { return !(content.name = text).empty(); });
    add_path(copy, {"-o,--output", "F.json", "A file that does not exist yet; by default NAME.json"},
             content.out);
}

void add_commands(CommandLine& line, Arguments& arguments) {
    const Flag scene{"SCENE", "", "A built-in scene, such as mud, a JSON file or a save"};
    CLI::App& play =
        add_command(line, arguments, "play", "Drive a scene in a window", "mud --set vehicle=buggy");
    add_path(play, scene, arguments.scene);
    add_simulation_flags(play, arguments.simulation);

    CLI::App& run = add_command(line, arguments, "run", "Run a scene's script with no window",
                                "mud --seconds 10 --screenshot mud.png");
    add_path(run, required(scene), arguments.scene);
    add_simulation_flags(run, arguments.simulation);

    CLI::App& drive = add_command(line, arguments, "drive", "Drive a vehicle over a terrain",
                                  "hills --headless --from 400,500 --to 460,520 --json");
    add_drive_flags(drive, arguments.drive);
    add_simulation_flags(drive, arguments.simulation);
    add_map_flags(drive, arguments.drive.map);

    add_replay_flags(add_command(line, arguments, "replay", "Play, step and scrub a recording",
                                 "run.rec --debug colliders,contacts"),
                     arguments.replay, arguments.simulation);

    CLI::App& bin = add_command(line, arguments, "soil-bin", "Pull one rigid wheel through Bekker soil",
                                "--soil dry-sand --radius 0.25 --width 0.3 --load 400 --slip 0,0.2,0.5");
    add_soil_bin_flags(bin, arguments.soil_bin, arguments.simulation);

    add_soak_flags(add_command(line, arguments, "soak", "Drive and edit at random, and check every invariant",
                               "--seconds 600 --edits 3000 --seed 7"),
                   arguments.soak, arguments.simulation);

    add_carve_flags(add_command(line, arguments, "carve", "Cut a table of hits out of a mesh",
                                "wall.obj --method csg --hits hits.csv -o holed.glb"),
                    arguments.carve);
    add_boolean_flags(add_command(line, arguments, "boolean", "Unite, subtract or intersect two meshes",
                                  "wall.obj door.stl --op difference -o doorway.obj"),
                      arguments.boolean);

    CLI::App& info = add_command(line, arguments, "info",
                                 "Describe a height map, a mesh, a .vox file or a save", "survey.tif --json");
    add_path(info, required({"FILE", "", "A height map, a mesh, a .vox file or a save"}),
             arguments.drive.terrain);
    add_map_flags(info, arguments.drive.map);

    add_content_commands(line, arguments);
}

Result<Report> dispatch(const CommandLine& line, const Arguments& arguments) {
    if (line.has_command("play"))
        return play_command(arguments.scene, arguments.simulation);
    if (line.has_command("run"))
        return run_command(arguments.scene, arguments.simulation);
    if (line.has_command("drive"))
        return drive_command(arguments.drive, arguments.simulation);
    if (line.has_command("replay"))
        return replay_command(arguments.replay, arguments.simulation);
    if (line.has_command("soil-bin"))
        return soil_bin_command(arguments.soil_bin, arguments.simulation);
    if (line.has_command("soak"))
        return soak_command(arguments.soak, arguments.simulation);
    if (line.has_command("carve"))
        return carve_command(arguments.carve, arguments.simulation.threads);
    if (line.has_command("boolean"))
        return boolean_command(arguments.boolean);
    if (line.has_command("info"))
        return info_command(arguments.drive.terrain, arguments.drive.map);
    if (line.has_command("list"))
        return list_command(arguments.content);
    if (line.has_command("copy"))
        return copy_command(arguments.content);
    return default_command(arguments.simulation);
}

ExitStatus complain(const char* message) {
    std::fprintf(stderr, "scree: %s\n", message);
    return ExitStatus::failed;
}

ExitStatus run_program(int argc, char** argv) {
    Arguments arguments;
    arguments.simulation.threads = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
    CommandLine line(
        fmt::format("Deformable ground in real time. With no command, plays the scene {}.", default_scene),
        "drive hills --soil snow");
    add_commands(line, arguments);
    if (const auto status = line.parse(argc, argv))
        return *status;
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN); // A limit on files' size is then an error like a full disk, and not death.
#endif

    const Result<Report> report = dispatch(line, arguments);
    if (!report)
        return complain(report.error().message.c_str());
    const std::string text = arguments.json ? report->json() : report->text();
    // A controlling program reads nothing but JSON.
    std::FILE* out = arguments.drive.control && !arguments.json ? stderr : stdout;
    if (std::fputs(text.c_str(), out) < 0 || std::fflush(out) != 0)
        return complain("the report cannot be written to standard output");
    return ExitStatus::done;
}

} // namespace
} // namespace scree

int main(int argc, char** argv) {
    try {
        return static_cast<int>(scree::run_program(argc, argv));
    } catch (const std::bad_alloc&) {
        return static_cast<int>(scree::complain("out of memory"));
    } catch (const std::exception& error) {
        return static_cast<int>(scree::complain(error.what()));
    }
}
