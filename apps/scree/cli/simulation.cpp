#include "cli/simulation.h"

#include "cli/lockstep.h"
#include "cli/step_log.h"
#include "cli/step_times.h"
#include "core/fail.h"
#include "io/descriptions/scene_file.h"
#include "io/descriptions/vehicle_model.h"
#include "io/files.h"
#include "io/maps/change_grid.h"
#include "io/maps/words.h"
#include "sandbox/sandbox.h"

#include <chrono>
#include <set>
#include <utility>

namespace scree {
namespace {

/// What is kept of a run's steps.
struct Record {
    StepTimes times;
    bool on_firm_base = false;
    StepLog* log = nullptr;

    void add(const Scene& scene, double step_ms) {
        times.add(step_ms);
        if (log)
            log->add(scene);
        for (int i = 0; !on_firm_base && std::cmp_less(i, scene.def().vehicles.size()); ++i) {
            on_firm_base = std::ranges::any_of(scene.vehicle(i).wheels, &WheelState::on_firm_base);
            if (on_firm_base)
                warn(fmt::format("at {:.2f} s the soil cannot carry a wheel of \"{}\", which rests on the "
                                 "firm base",
                                 scene.time(), scene.def().vehicles[i].def.name));
        }
    }

    Result<> step(Scene& scene, double dt) {
        using Clock = std::chrono::steady_clock;
        const auto began = Clock::now();
        SCREE_TRY(scene.step(dt));
        add(scene, std::chrono::duration<double, std::milli>(Clock::now() - began).count());
        return {};
    }
};

Result<SceneDef> with_arguments(const DescribeScene& describe, const SimulationArguments& arguments) {
    auto def = describe();
    SCREE_TRY(def);
    def->seconds = arguments.seconds.value_or(def->seconds);
    def->gravity = arguments.gravity.value_or(def->gravity);
    def->rate = arguments.rate.value_or(def->rate);
    def->soil_cell = arguments.soil_cell.value_or(def->soil_cell);
    def = with_overrides(std::move(*def), arguments.overrides);
    if (def && arguments.model)
        SCREE_TRY(use_model(*def, *arguments.model));
    return def;
}

Result<> check_output(const std::filesystem::path& file, const SceneDef& def) {
    if (std::error_code ignored; std::filesystem::equivalent(file, def.terrain.file, ignored))
        return fail(ErrorCode::invalid_value, "{}: is the terrain, and would be overwritten", display(file));
    return check_writable(file);
}

Result<> check_outputs(const SimulationArguments& arguments, const SceneDef& def) {
    if (!arguments.screenshot.empty()) {
        if (lower_case(display(arguments.screenshot.extension())) != ".png")
            return fail(ErrorCode::invalid_value, "{}: a screenshot's name must end in .png",
                        display(arguments.screenshot));
        SCREE_TRY(check_output(arguments.screenshot, def));
    }
    if (!arguments.export_change.empty()) {
        SCREE_TRY(check_change_grid_name(arguments.export_change));
        SCREE_TRY(check_output(arguments.export_change, def));
    }
    if (!arguments.log.empty()) {
        if (lower_case(display(arguments.log.extension())) != ".csv")
            return fail(ErrorCode::invalid_value, "{}: a log's name must end in .csv",
                        display(arguments.log));
        if (def.vehicles.empty())
            return fail(ErrorCode::invalid_value, "{}: the scene has no vehicle to log",
                        display(arguments.log));
        SCREE_TRY(check_output(arguments.log, def));
    }
    return {};
}

void warn_of_textures(const SceneDef& def) {
    std::set<std::filesystem::path> seen;
    for (const SceneVehicle& vehicle : def.vehicles) {
        const Appearance& appearance = vehicle.def.appearance;
        if (appearance.model.empty() || !seen.insert(appearance.model).second)
            continue;
        if (const auto model = read_vehicle_model(appearance))
            std::ranges::for_each(model->warnings, warn);
    }
}

Result<Scene> start(const DescribeScene& describe, const SimulationArguments& arguments, bool in_window) {
    const auto def = with_arguments(describe, arguments);
    SCREE_TRY(def);
    SCREE_TRY(check_outputs(arguments, *def));
    auto scene = Scene::create(*def, {.threads = arguments.threads, .keep_changes = in_window});
    SCREE_TRY(scene);
    std::ranges::for_each(scene->map().warnings, warn);
    std::ranges::for_each(scene->take_warnings(), warn);
    warn_of_soils(*def);
    if (in_window || !arguments.screenshot.empty())
        warn_of_textures(*def);
    return scene;
}

bool has_route(const Scene& scene) {
    return !scene.def().vehicles.empty() && !scene.def().vehicles[0].driver.route.empty();
}

Result<> step_to_end(Scene& scene, Record& record) {
    const double rate = scene.def().rate;
    const double steps = scene.def().seconds * rate;
    for (std::int64_t step = 0; static_cast<double>(step) < steps - 1e-4; ++step) {
        if (has_route(scene) && (scene.arrived(0) || scene.stuck(0)))
            break;
        const double left = steps - static_cast<double>(step);
        SCREE_TRY(record.step(scene, (left > 1 - 1e-4 ? 1 : left) / rate));
    }
    if (has_route(scene) && scene.stuck(0) && scene.world().planet() != nullptr) {
        const LatLon at = lat_lon_of(scene.vehicle(0).pose.position);
        warn(fmt::format("the vehicle is stuck at latitude {:.5f}, longitude {:.5f}",
                         at.latitude / radians(1.0), at.longitude / radians(1.0)));
    } else if (has_route(scene) && scene.stuck(0)) {
        const DVec2 at = horizontal(scene.vehicle(0).pose.position);
        warn(fmt::format("the vehicle is stuck at {:.1f},{:.1f}, {:.1f} m from the end of its route", at.x,
                         at.z, length(scene.def().vehicles[0].driver.route.back() - at)));
    }
    return {};
}

double rounded(double value, double per_unit) {
    return std::round(value * per_unit) / per_unit;
}

void report_soil(Report& report, const Ground& ground) {
    const SoilVolumes volumes = ground.volumes();
    report.number("soil.removed_m3", volumes.removed);
    report.number("soil.added_m3", volumes.added);
    report.number("soil.heaped_m3", volumes.heaped);
    report.number("soil.compacted_m3", volumes.compacted);
    report.number("soil.carried_m3", volumes.carried);
    report.number("soil.max_depth_m", ground.deepest_cut());
    report.count("soil.bytes", ground.bytes());
}

void report_solids(Report& report, const SolidTotals& totals) {
    report.number("solids.removed_m3", totals.removed);
    report.number("solids.retired_m3", totals.retired);
    report.count("solids.pieces_retired", totals.pieces_retired);
    report.count("solids.bonds_broken", totals.bonds_broken);
    report.count("solids.loose", totals.loose);
    report.count("solids.hits_waiting", totals.hits_waiting);
}

void report_player(Report& report, const Scene& scene) {
    const DVec3 position = scene.vehicle(0).pose.position;
    report.number("distance_m", scene.distance(0));
    report.flag("arrived", scene.arrived(0));
    report.number("position.x", position.x);
    report.number("position.y", position.y);
    report.number("position.z", position.z);
    if (const Planet* planet = scene.world().planet()) {
        const LatLon place = lat_lon_of(position);
        report.number("position.latitude", place.latitude / radians(1.0));
        report.number("position.longitude", place.longitude / radians(1.0));
        report.number("position.height_m", length(position) - planet->radius());
        report.count("recoveries", scene.recoveries(0));
    }
}

/// A grid is flat, so of a planet it holds the patch that the physics is on, in that patch's frame.
Result<> export_change(const Scene& scene, const std::filesystem::path& file) {
    const World& world = scene.world();
    if (!world.planet())
        return write_change_grid(file, world.ground(), scene.map());
    const auto chart = world.chart_of(scene.focus_patch());
    SCREE_TRY(chart);
    warn(fmt::format("{}: holds only the patch where the drive ended, along that patch's own axes",
                     display(file)));
    return write_change_grid(file, chart->ground, {});
}

Result<Report> finish(const Scene& scene, const Record& record, const SimulationArguments& arguments) {
    const StepTimes& times = record.times;
    const World& world = scene.world();
    Report report;
    report.number("simulated_s", rounded(scene.time(), 1e6));
    report.word("simd", world.simd());
    report.count("threads", arguments.threads);
    report.count("edits", scene.edits());
    report.count("pieces_detached", world.solid_totals().pieces_detached);
    report.number("step_ms.mean", rounded(times.mean(), 1e6));
    report.number("step_ms.p99", rounded(times.p99(), 1e6));
    report.number("step_ms.max", rounded(times.max(), 1e6));
    report.hash("hash", world.hash());
    report.hash("physics_hash", scene.physics_hash());
    report.count("bodies_lost", scene.bodies_lost());
    report.flag("on_firm_base", record.on_firm_base);
    report_soil(report, world.ground());
    report_solids(report, world.solid_totals());
    if (!scene.def().vehicles.empty())
        report_player(report, scene);
    if (world.planet())
        report.count("origin_shifts", scene.origin_shifts());

    // The picture comes last: it needs a graphics driver, and the lack of one should not cost the grid.
    if (!arguments.export_change.empty())
        SCREE_TRY(export_change(scene, arguments.export_change));
    if (!arguments.screenshot.empty())
        SCREE_TRY(write_screenshot(scene, arguments.screenshot, arguments.picture));
    return report;
}

using Run = std::function<Result<>(Scene&, Record&)>;

Result<> run_with_log(const Run& run, Scene& scene, Record& record, const std::filesystem::path& file) {
    Result<> ran;
    const Result<> written = write_whole(file, [&](const std::filesystem::path& temporary) {
        StepLog log(temporary, scene);
        record.log = &log;
        ran = run(scene, record);
        record.log = nullptr;
        return ran ? log.close() : ran;
    });
    return ran ? written : ran; // A failure of the run is not the log's.
}

Result<Report> simulate(const DescribeScene& describe, const SimulationArguments& arguments, bool in_window,
                        const Run& run) {
    auto scene = start(describe, arguments, in_window);
    SCREE_TRY(scene);
    Record record;
    SCREE_TRY(arguments.log.empty() ? run(*scene, record) : run_with_log(run, *scene, record, arguments.log));
    return finish(*scene, record, arguments);
}

} // namespace

Result<Report> simulate_headless(const DescribeScene& describe, const SimulationArguments& arguments) {
    return simulate(describe, arguments, false, step_to_end);
}

Result<Report> simulate_in_window(const DescribeScene& describe, const SimulationArguments& arguments) {
    return simulate(describe, arguments, true, [&](Scene& scene, Record& record) {
        return play(scene, {.reload = [&] { return with_arguments(describe, arguments); },
                            .restart = [&] { return start(describe, arguments, true); },
                            .seconds = arguments.seconds,
                            .on_step = [&](double ms) { record.add(scene, ms); }});
    });
}

Result<Report> simulate_in_lockstep(const DescribeScene& describe, const SimulationArguments& arguments) {
    Result<int> refused = 0;
    auto report = simulate(describe, arguments, false, [&](Scene& scene, Record& record) -> Result<> {
        if (scene.def().vehicles.empty())
            return fail(ErrorCode::invalid_value, "the scene has no vehicle to control");
        refused =
            run_in_lockstep(scene, arguments.seconds, [&](double dt) { return record.step(scene, dt); });
        SCREE_TRY(refused);
        return {};
    });
    if (report && *refused > 0)
        return fail(ErrorCode::invalid_value, "{} of the control lines could not be used", *refused);
    return report;
}

Result<> use_model(SceneDef& def, SoilModel model) {
    for (Soil& soil : def.soils) {
        soil.model = model;
        if (const Result<> valid = validate(soil); !valid)
            return fail_in(fmt::format("the soil \"{}\"", soil.name), valid.error());
    }
    return {};
}

void warn_of_soils(const SceneDef& def) {
    for (const Soil& soil : def.soils)
        std::ranges::for_each(warnings(soil), warn);
}

void warn(std::string_view message) {
    fmt::print(stderr, "scree: warning: {}\n", message);
}

} // namespace scree
