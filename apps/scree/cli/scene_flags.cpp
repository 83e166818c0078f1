// The flags of the commands that step a scene or a wheel.
#include "cli/command_flags.h"
#include "render/debug_overlay.h"

namespace scree {
namespace {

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
        return std::ranges::all_of(split_at_commas(text), [&](const std::string& word) {
            to.patches = to.patches || word == "patches";
            return word == "patches" || choose<View>(cameras, word, to.view) ||
                   choose<SolidView>(looks, word, to.solid_view) ||
                   choose<CrumbStyle>(crumbs, word, to.crumbs);
        });
    });
}

void add_debug(CLI::App& command, DebugLayers& to) {
    std::string names;
    for (const NamedLayer& layer : debug_layers)
        names.append(names.empty() ? "" : "|").append(layer.name);
    add(command, {"--debug", "all|OVERLAY[,OVERLAY...]", "Show what the physics believes: " + names},
        "all, or some of " + names + " with commas", [&to](const std::string& text) {
            const auto layers = parse_layers(lower_case(text));
            to = layers.value_or(to);
            return layers.has_value();
        });
}

void add_physics_flags(CLI::App& command, SimulationArguments& to, const std::string& usual_soil_cell) {
    add_number(command, {"--gravity", "M/S2", "Gravity (9.81)"}, to.gravity, 0.0, 100.0);
    add_number(command, {"--rate", "HZ", "Steps a second (60)"}, to.rate, 1.0, 10000.0);
    add_number(command, {"--soil-cell", "M", "Spacing of the soil's samples (" + usual_soil_cell + ")"},
               to.soil_cell, 0.001, 0.25);
    add_repeated(command, {"--set", "PATH=VALUE", "Override a scene, vehicle or soil field; repeatable"},
                 to.overrides);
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

} // namespace

void add_simulation_flags(CLI::App& command, SimulationArguments& to) {
    add_number(command, {"--seconds", "S", "Stop after this much simulated time"}, to.seconds, 0.0, 1e7);
    add_physics_flags(command, to, "0.05");
    add_choice<SoilModel>(command, {"--model", "graphs|bekker", "The soil model (each soil's own)"},
                          to.model);
    add_path(command, {"--log", "F.csv", "Write the vehicle's and its wheels' state at each step"}, to.log);
    add_path(command, {"--save", "F.scree", "Save the whole scene at the end; in a window, F5 does too"},
             to.save);
    add_path(command, {"--record", "F", "Record the run, for scree replay"}, to.record);
    add_screenshot_flags(command, to);
    add_path(command, {"--export-change", "F.asc|F.tif", "Write the change in height at the end"},
             to.export_change);
}

void add_screenshot_flags(CLI::App& command, SimulationArguments& to) {
    add_path(command, {"--screenshot", "F.png", "Write a picture at the end"}, to.screenshot);
    add_view(command, to.picture);
    add_debug(command, to.picture.debug);
    add_number(command, {"--altitude", "M", "Take the screenshot from this high above the player"},
               to.picture.altitude, 0.1, 1e9);
    add_size(command, {"--size", "WxH", "The screenshot's size in pixels (1280x720)"}, to.picture.width,
             to.picture.height, 16, 8192);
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
    add_path(command, required({"TERRAIN", "", "A height map's file, flat, hills, earth or moon"}),
             to.terrain);
    add_switch(command, "--headless", "Open no window: an autopilot drives", to.headless);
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
    add(command,
        {.name = "--control",
         .value = "-",
         .help = "Take a step for each line of JSON on standard input, and answer it",
         .excludes = {"--to", "--speed"}},
        "-, for standard input", [&to](const std::string& text) { return to.control = text == "-"; });
}

void add_replay_flags(CLI::App& command, ReplayArguments& to, SimulationArguments& outputs) {
    add_path(command, required({"RECORDING", "", "A file that --record wrote"}), to.recording);
    add_switch(command, "--headless", "Open no window: play it through, and report", to.headless);
    add_number(command, {"--seconds", "S", "Stop at this time, or in a window open paused there"},
               outputs.seconds, 0.0, 1e7);
    add_screenshot_flags(command, outputs);
}

void add_soak_flags(CLI::App& command, SoakDef& to, SimulationArguments& outputs) {
    add_number(command, {"--seconds", "S", "How much time to simulate (3600)"}, to.seconds, 1.0, 1e7);
    add_number(command, {"--edits", "N", "How many edits to make in that time (20000)"}, to.edits, 0,
               100'000'000);
    add_number(command, {"--seed", "N", "Picks the driving and the edits (1)"}, to.seed, 0U, ~0U);
    add_path(command, {"--save", "F.scree", "Save the scene at the end, or at the first fault"},
             outputs.save);
    add_screenshot_flags(command, outputs);
}

void add_soil_bin_flags(CLI::App& command, SoilBinArguments& to, SimulationArguments& physics) {
    add_path(command, required({"--soil", "NAME|F.json", "A soil with Bekker values, such as dry-sand"}),
             to.soil);
    add_number(command, required({"--radius", "M", "The wheel's radius"}), to.radius, 0.005, 5.0);
    add_number(command, required({"--width", "M", "The wheel's width"}), to.width, 0.005, 5.0);
    add_number(command, required({"--load", "N", "The weight on the wheel"}), to.load, 0.01, 1e7);
    add(command, {"--slip", "S[,S...]", "1 - speed / tread speed, with a run for each (0)"},
        fmt::format("up to {} numbers from -10 to 0.999, such as 0,0.2,0.5", SoilBinArguments::max_slips),
        [&to](const std::string& text) { return parse_slips(text, to.slips); });
    add_number(command, {"--speed", "M/S", "How fast it is pulled; 0 parks it (2)"}, to.speed, 0.0, 50.0);
    add_number(command, {"--passes", "N", "How many times it runs in the same rut (1)"}, to.passes, 1, 100);
    add_switch(command, "--classic", "Turn off slip sinkage, ploughing and heaping", to.classic);
    add_path(command, {"--plot", "F.svg", "Plot pull, sinkage and torque against slip"}, to.plot);
    add_physics_flags(command, physics, "0.05, or less for a small wheel");
}

} // namespace scree
