// The grammar of the command line, and the exit status.
#include "cli/commands.h"
#include "cli/mesh_commands.h"
#include "core/fail.h"
#include "io/descriptions/spelling.h"
#include "io/maps/words.h"

#include <CLI/CLI.hpp>

#include <charconv>
#include <thread>

namespace scree {
namespace {

enum ExitStatus : std::uint8_t { done = 0, failed = 1, wrong_usage = 2 };

struct Arguments {
    bool json = false;
    std::filesystem::path scene = default_scene;
    SimulationArguments simulation{};
    DriveArguments drive{}; ///< `info` uses its terrain and its map options.
    SoilBinArguments soil_bin{};
    CarveArguments carve{};
    BooleanArguments boolean{};
};

/// CLI11's own conversions take "nan", and read "010" as eight.
template <class T>
std::optional<T> parse_number(std::string_view text, T min, T max) {
    text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && end == text.data() + text.size() && value >= min && value <= max)
        return value;
    return {};
}

template <class T>
std::optional<std::pair<T, T>> parse_pair(std::string_view text, std::string_view separators, T min, T max) {
    const std::size_t middle = text.find_first_of(separators);
    if (middle == std::string_view::npos)
        return {};
    const auto first = parse_number(text.substr(0, middle), min, max);
    const auto second = parse_number(text.substr(middle + 1), min, max);
    return first && second ? std::optional(std::pair(*first, *second)) : std::nullopt;
}

struct Flag {
    std::string name, value, help;
};

/// `take` returns whether it could use the text. If not, the message says that it must be `wanted`.
CLI::Option* add(CLI::App& command, const Flag& flag, const std::string& wanted,
                 const std::function<bool(const std::string&)>& take) {
    const auto parse = [=](const std::string& text) {
        if (!take(text))
            throw CLI::ValidationError(fmt::format("{} must be {}, not {:?}", flag.name, wanted, text));
    };
    return command.add_option_function<std::string>(flag.name, parse, flag.help)->type_name(flag.value);
}

template <class T, class Target>
CLI::Option* add_number(CLI::App& command, const Flag& flag, Target& target, T min, T max) {
    const auto wanted = fmt::format("a {}number from {} to {}", std::integral<T> ? "whole " : "", min, max);
    return add(command, flag, wanted, [=, &target](const std::string& text) {
        const auto value = parse_number(text, min, max);
        target = value.value_or(min);
        return value.has_value();
    });
}

CLI::Option* add_path(CLI::App& command, const Flag& flag, std::filesystem::path& target) {
    return add(command, flag, "a name", [&target](const std::string& text) {
        target = std::u8string(text.begin(), text.end());
        return !text.empty();
    });
}

void add_point(CLI::App& command, const Flag& flag, std::optional<DVec2>& target) {
    add(command, flag, "two finite numbers of metres, such as 190,400", [&target](const std::string& text) {
        const auto pair = parse_pair(text, ",", -1e8, 1e8);
        if (pair)
            target = DVec2{pair->first, pair->second};
        return pair.has_value();
    });
}

void add_size(CLI::App& command, const Flag& flag, int& width, int& height, int min, int max) {
    const auto wanted = fmt::format("WIDTHxHEIGHT, each from {} to {}", min, max);
    add(command, flag, wanted, [=, &width, &height](const std::string& text) {
        const auto pair = parse_pair(text, "xX", min, max);
        if (pair)
            std::tie(width, height) = *pair;
        return pair.has_value();
    });
}

/// Sets `target` if `word` is among the `choices`, which are between bars and in the order of the
/// enumeration.
template <class Enum, class Target>
bool choose(const std::string& choices, const std::string& word, Target& target) {
    const std::size_t at = ("|" + choices + "|").find("|" + lower_case(word) + "|");
    if (at == std::string::npos || word.find('|') != std::string::npos)
        return false;
    target = static_cast<Enum>(std::ranges::count(choices.substr(0, at), '|'));
    return true;
}

/// The flag's value lists the choices.
template <class Enum, class Target>
CLI::Option* add_choice(CLI::App& command, const Flag& flag, Target& target) {
    return add(command, flag, "one of " + flag.value,
               [choices = flag.value, &target](const std::string& text) {
                   return choose<Enum>(choices, text, target);
               });
}

void add_view(CLI::App& command, ScreenshotOptions& to) {
    const std::string cameras = "chase|close|above|wide";
    const std::string looks = "plain|cells|stress|traced";
    const std::string crumbs = "cubes|sprites";
    const auto help = fmt::format(
        "The screenshot's camera ({}), solids ({}) and crumbs ({}). patches shows a planet's physics fields",
        cameras, looks, crumbs);
    const auto wanted =
        fmt::format("one of {}, of {} or of {}, or patches, or several with commas", cameras, looks, crumbs);
    add(command, {"--view", "VIEW[,VIEW...]", help}, wanted, [=, &to](const std::string& text) {
        return std::ranges::all_of(CLI::detail::split(text, ','), [&](const std::string& word) {
            to.patches = to.patches || word == "patches";
            return word == "patches" || choose<View>(cameras, word, to.view) ||
                   choose<SolidView>(looks, word, to.solid_view) ||
                   choose<CrumbStyle>(crumbs, word, to.crumbs);
        });
    });
}

CLI::App& add_command(CLI::App& app, Arguments& arguments, const std::string& name,
                      const std::string& purpose, const std::string& example) {
    CLI::App& command = *app.add_subcommand(name, purpose);
    command.footer("Example:\nscree " + name + " " + example);
    command.add_flag("--json", arguments.json, "Print the report as one JSON object");
    add_number(command, {"--threads", "N", "How many threads to use; the result is the same for any"},
               arguments.simulation.threads, 1, 256);
    return command;
}

void add_physics_flags(CLI::App& command, SimulationArguments& to) {
    add_number(command, {"--gravity", "M/S2", "Gravity (9.81)"}, to.gravity, 0.0, 100.0);
    add_number(command, {"--rate", "HZ", "Steps a second (60)"}, to.rate, 1.0, 10000.0);
    add_number(command, {"--soil-cell", "M", "Spacing of the soil's samples (0.05)"}, to.soil_cell, 0.001,
               0.25);
    command.add_option("--set", to.overrides, "Override a scene, vehicle or soil field; repeatable")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false);
}

void add_simulation_flags(CLI::App& command, SimulationArguments& to) {
    add_number(command, {"--seconds", "S", "Stop after this much simulated time"}, to.seconds, 0.0, 1e7);
    add_physics_flags(command, to);
    add_choice<SoilModel>(command, {"--model", "graphs|bekker", "The soil model (each soil's own)"},
                          to.model);
    add_path(command, {"--log", "F.csv", "Write the vehicle's and its wheels' state at each step"}, to.log);
    add_path(command, {"--screenshot", "F.png", "Write a picture at the end"}, to.screenshot);
    add_view(command, to.picture);
    add_number(command, {"--altitude", "M", "Take the screenshot from this high above the player"},
               to.picture.altitude, 0.1, 1e9);
    add_size(command, {"--size", "WxH", "The screenshot's size in pixels (1280x720)"}, to.picture.width,
             to.picture.height, 16, 8192);
    add_path(command, {"--export-change", "F.asc|F.tif", "Write the change in height at the end"},
             to.export_change);
}

void add_map_flags(CLI::App& command, HeightMapOptions& to) {
    add_number(command, {"--cell", "M", "Spacing of the map's samples (the file's own, or 1)"}, to.cell,
               0.001, 1e6);
    add_number(command, {"--height-scale", "K", "Multiplies the map's values (1)"}, to.height_scale, -1e6,
               1e6);
    add_size(command, {"--raw-size", "WxH", "A raw file's samples (square)"}, to.raw_columns, to.raw_rows, 1,
             1'000'000'000);
    add_choice<RawType>(
        command, {"--raw-type", "u16le|u16be|i16le|i16be|f32le", "A raw file's kind of sample"}, to.raw_type);
}

void add_drive_flags(CLI::App& command, DriveArguments& to) {
    add_path(command, {"TERRAIN", "", "A height map's file, flat, hills, earth or moon"}, to.terrain)
        ->required();
    command.add_flag("--headless", to.headless, "Open no window: an autopilot drives");
    add_path(command,
             {"--vehicle", "NAME|F.json", "truck (the default), buggy, lorry, dozer, rover or a file"},
             to.vehicle);
    add_path(
        command,
        {"--soil", "NAME|F.json", "mud (the default, but for planets), dry-sand, lunar, another or a file"},
        to.soil);
    add_point(command,
              {"--from", "X,Z", "The start: metres east and south of the map's first sample, or of --at"},
              to.from);
    add_point(command, {"--to", "X,Z", "Where the autopilot stops"}, to.to);
    add(command, {"--at", "LAT,LON", "The start on a planet, in degrees north and east (46.5,8)"},
        "two finite numbers of degrees, such as 46.5,8", [&to](const std::string& text) {
            to.at = parse_pair(text, ",", -1e9, 1e9);
            return to.at.has_value();
        });
    add_number(command,
               {"--planet-radius", "M", "Wraps a global map round a planet, or resizes earth or moon"},
               to.planet_radius, 1000.0, 1e8);
    add_number(command, {"--heading", "DEG", "The heading at the start, clockwise from north"}, to.heading,
               -720.0, 720.0);
    add_number(command, {"--speed", "M/S", "The autopilot's speed (5)"}, to.speed, 0.01, 100.0);
    add(command, {"--control", "-", "Take a step for each line of JSON on standard input, and answer it"},
        "-, for standard input", [&to](const std::string& text) { return to.control = text == "-"; })
        ->excludes("--to", "--speed");
}

bool parse_slips(std::string_view text, std::vector<double>& slips) {
    slips.clear();
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const auto slip = parse_number(text.substr(start, end - start), -10.0, 0.999);
        if (!slip || slips.size() == SoilBinArguments::max_slips)
            return false;
        slips.push_back(*slip);
        start = end + 1;
    }
    return true;
}

void add_soil_bin_flags(CLI::App& command, SoilBinArguments& to) {
    add_path(command, {"--soil", "NAME|F.json", "A soil with Bekker values, such as dry-sand"}, to.soil)
        ->required();
    add_number(command, {"--radius", "M", "The wheel's radius"}, to.radius, 0.005, 5.0)->required();
    add_number(command, {"--width", "M", "The wheel's width"}, to.width, 0.005, 5.0)->required();
    add_number(command, {"--load", "N", "The weight on the wheel"}, to.load, 0.01, 1e7)->required();
    add(command, {"--slip", "S[,S...]", "1 - speed / tread speed, with a run for each (0)"},
        fmt::format("up to {} numbers from -10 to 0.999, such as 0,0.2,0.5", SoilBinArguments::max_slips),
        [&to](const std::string& text) { return parse_slips(text, to.slips); });
    add_number(command, {"--speed", "M/S", "How fast it is pulled; 0 parks it (2)"}, to.speed, 0.0, 50.0);
    add_number(command, {"--passes", "N", "How many times it runs in the same rut (1)"}, to.passes, 1, 100);
    command.add_flag("--classic", to.classic, "Turn off slip sinkage, ploughing and heaping");
    add_path(command, {"--plot", "F.svg", "Plot pull, sinkage and torque against slip"}, to.plot);
}

void add_repair_flags(CLI::App& command, RepairOptions& to) {
    add_number(command, {"--thickness", "M", "Make walls of open surfaces, and do not close their holes"},
               to.thickness, 0.0, 1e6);
    add_number(command, {"--weld", "M", "Shut cracks up to this wide (by the mesh's size)"}, to.weld, 0.0,
               1e6);
}

void add_carve_flags(CLI::App& command, CarveArguments& to) {
    add_path(command, {"SOLID", "", "A mesh (.obj, .stl, .ply, .gltf, .glb) or a .vox file"}, to.solid)
        ->required();
    add_choice<Method>(command, {"--method", "convex|csg|implicit|voxel", "The kind of solid"}, to.method)
        ->required();
    add_path(command, {"--hits", "F.csv", "A table with the columns x, y, z and radius"}, to.hits)
        ->required();
    add_path(command, {"--cutter", "MESH", "What each hit removes, scaled by its radius (a ball)"},
             to.cutter);
    add_number(command,
               {"--cell", "M", "The grid of implicit and voxel (to suit), and a .vox file's voxel (1)"},
               to.cell, 1e-6, 1e6);
    add_path(command, {"-o,--output", "OUT", ".obj, .ply, .stl or .glb; for voxel, also .vox"}, to.out)
        ->required();
    add_repair_flags(command, to.repair);
}

void add_boolean_flags(CLI::App& command, BooleanArguments& to) {
    add_path(command, {"A", "", "A mesh (.obj, .stl, .ply, .gltf, .glb) or a .vox file"}, to.a)->required();
    add_path(command, {"B", "", "Another"}, to.b)->required();
    add_choice<Boolean>(command, {"--op", "union|difference|intersection", "A difference is A less B"},
                        to.operation)
        ->required();
    add_path(command, {"-o,--output", "OUT", ".obj, .ply, .stl or .glb"}, to.out)->required();
    add_repair_flags(command, to.repair);
}

void add_commands(CLI::App& app, Arguments& arguments) {
    const Flag scene{"SCENE", "", "A built-in scene, such as mud, or a JSON file"};
    CLI::App& play =
        add_command(app, arguments, "play", "Drive a scene in a window", "mud --set vehicle=buggy");
    add_path(play, scene, arguments.scene);
    add_simulation_flags(play, arguments.simulation);

    CLI::App& run = add_command(app, arguments, "run", "Run a scene's script with no window",
                                "mud --seconds 10 --screenshot mud.png");
    add_path(run, scene, arguments.scene)->required();
    add_simulation_flags(run, arguments.simulation);

    CLI::App& drive = add_command(app, arguments, "drive", "Drive a vehicle over a terrain",
                                  "hills --headless --from 400,500 --to 460,520 --json");
    add_drive_flags(drive, arguments.drive);
    add_simulation_flags(drive, arguments.simulation);
    add_map_flags(drive, arguments.drive.map);

    CLI::App& bin = add_command(app, arguments, "soil-bin", "Pull one rigid wheel through Bekker soil",
                                "--soil dry-sand --radius 0.25 --width 0.3 --load 400 --slip 0,0.2,0.5");
    add_soil_bin_flags(bin, arguments.soil_bin);
    add_physics_flags(bin, arguments.simulation);
    bin.get_option("--soil-cell")
        ->description("Spacing of the soil's samples (0.05, or less for a small wheel)");

    add_carve_flags(add_command(app, arguments, "carve", "Cut a table of hits out of a mesh",
                                "wall.obj --method csg --hits hits.csv -o holed.glb"),
                    arguments.carve);
    add_boolean_flags(add_command(app, arguments, "boolean", "Unite, subtract or intersect two meshes",
                                  "wall.obj door.stl --op difference -o doorway.obj"),
                      arguments.boolean);

    CLI::App& info = add_command(app, arguments, "info", "Describe a height map, a mesh or a .vox file",
                                 "survey.tif --json");
    add_path(info, {"FILE", "", "A height map, a mesh or a .vox file"}, arguments.drive.terrain)->required();
    add_map_flags(info, arguments.drive.map);
}

/// CLI11's message, but with a suggestion for a misspelt flag or command.
std::string usage_error(const CLI::App* app, const CLI::Error& error) {
    const bool at_top = app->get_subcommands().empty();
    const CLI::App& command = at_top ? *app : *app->get_subcommands().front();
    std::vector<std::string> names;
    for (const CLI::App* subcommand : command.get_subcommands({}))
        names.push_back(subcommand->get_name());
    for (const CLI::Option* option : command.get_options())
        if (option->nonpositional())
            names.push_back(option->get_name());
    std::string message = error.what();
    const std::vector<std::string> extras = command.remaining();
    if (!extras.empty() && (at_top || extras.front().starts_with("--")))
        message = fmt::format("{} is not known; {}", extras.front(), suggest(extras.front(), names));
    return fmt::format("scree: {}\nSee `scree {}--help`.\n", message, at_top ? "" : command.get_name() + " ");
}

Result<Report> dispatch(const CLI::App& app, const Arguments& arguments) {
    if (app.got_subcommand("play"))
        return play_command(arguments.scene, arguments.simulation);
    if (app.got_subcommand("run"))
        return run_command(arguments.scene, arguments.simulation);
    if (app.got_subcommand("drive"))
        return drive_command(arguments.drive, arguments.simulation);
    if (app.got_subcommand("soil-bin"))
        return soil_bin_command(arguments.soil_bin, arguments.simulation);
    if (app.got_subcommand("carve"))
        return carve_command(arguments.carve, arguments.simulation.threads);
    if (app.got_subcommand("boolean"))
        return boolean_command(arguments.boolean);
    if (app.got_subcommand("info"))
        return info_command(arguments.drive.terrain, arguments.drive.map);
    return default_command(arguments.simulation);
}

ExitStatus complain(const char* message) {
    std::fprintf(stderr, "scree: %s\n", message);
    return failed;
}

ExitStatus run_program(int argc, char** argv) {
    Arguments arguments;
    arguments.simulation.threads = static_cast<int>(std::clamp(std::thread::hardware_concurrency(), 1U, 4U));
    CLI::App app("Deformable ground in real time. With no command, plays the scene mud.", "scree");
    app.set_version_flag("--version", "scree " SCREE_VERSION);
    app.require_subcommand(0, 1);
    app.failure_message(usage_error);
    app.footer("Example:\nscree drive hills --soil snow");
    add_commands(app, arguments);
    try {
        app.parse(argc, app.ensure_utf8(argv));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? done : wrong_usage;
    }

    const Result<Report> report = dispatch(app, arguments);
    if (!report)
        return complain(report.error().message.c_str());
    const std::string text = arguments.json ? report->json() : report->text();
    // A controlling program reads nothing but JSON.
    std::FILE* out = arguments.drive.control && !arguments.json ? stderr : stdout;
    if (std::fputs(text.c_str(), out) < 0 || std::fflush(out) != 0)
        return complain("the report cannot be written to standard output");
    return done;
}

} // namespace
} // namespace scree

int main(int argc, char** argv) {
    try {
        return scree::run_program(argc, argv);
    } catch (const std::bad_alloc&) {
        return scree::complain("out of memory");
    } catch (const std::exception& error) {
        return scree::complain(error.what());
    }
}
