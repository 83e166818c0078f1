#include "cli/simulation.h"

#include "cli/lockstep.h"
#include "cli/outputs.h"
#include "cli/resume.h"
#include "cli/scene_report.h"
#include "cli/step_log.h"
#include "core/fail.h"
#include "io/descriptions/scene_file.h"
#include "io/descriptions/vehicle_model.h"
#include "io/files.h"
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

Result<SceneDef> with_arguments(SceneDef def, const SimulationArguments& arguments) {
    def.seconds = arguments.seconds.value_or(def.seconds);
    def.gravity = arguments.gravity.value_or(def.gravity);
    def.rate = arguments.rate.value_or(def.rate);
    def.soil_cell = arguments.soil_cell.value_or(def.soil_cell);
    auto changed = with_overrides(std::move(def), arguments.overrides);
    if (changed && arguments.model)
        SCREE_TRY(use_model(*changed, *arguments.model));
    return changed;
}

Result<SceneDef> describe(const SceneSource& source, const SimulationArguments& arguments) {
    if (!source.save.empty())
        return fail(ErrorCode::not_found, "a save holds its own description, so there are no files to read");
    return source.describe().and_then([&](const SceneDef& def) { return with_arguments(def, arguments); });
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

Result<Scene> make_scene(const SceneSource& source, const SimulationArguments& arguments,
                         const SceneOptions& options) {
    if (!source.save.empty())
        return resume_with(source.save, options, [&](const SceneDef& saved) {
            return check_outputs(arguments, saved).and_then([&] { return with_arguments(saved, arguments); });
        });
    const auto def = describe(source, arguments);
    SCREE_TRY(def);
    SCREE_TRY(check_outputs(arguments, *def));
    return Scene::create(*def, options);
}

Result<Scene> start(const SceneSource& source, const SimulationArguments& arguments, bool in_window) {
    const Progress progress("Building the scene");
    auto scene = make_scene(source, arguments, {.threads = arguments.threads, .keep_changes = in_window});
    SCREE_TRY(scene);
    std::ranges::for_each(scene->map().warnings, warn);
    std::ranges::for_each(scene->take_warnings(), warn);
    warn_of_soils(scene->def());
    if (in_window || !arguments.screenshot.empty())
        warn_of_textures(scene->def());
    return scene;
}

bool has_route(const Scene& scene) {
    return !scene.def().vehicles.empty() && !scene.def().vehicles[0].driver.route.empty();
}

/// m along the player's route, from where it is now.
double route_length(const Scene& scene) {
    const std::vector<DVec2>& route = scene.def().vehicles[0].driver.route;
    const DVec3 way = scene.to_world({route[0].x, 0, route[0].z}).position - scene.vehicle(0).pose.position;
    double total = scene.world().planet() != nullptr ? length(way) : length(horizontal(way));
    for (std::size_t i = 1; i < route.size(); ++i)
        total += length(route[i] - route[i - 1]);
    return total;
}

Result<> step_to_end(Scene& scene, Record& record) {
    Progress progress("Simulating");
    const double driven = has_route(scene) ? scene.distance(0) : 0;
    const double route = has_route(scene) ? route_length(scene) : 0;
    const double rate = scene.def().rate;
    const double steps = scene.def().seconds * rate;
    for (std::int64_t step = 0; static_cast<double>(step) < steps - 1e-4; ++step) {
        if (has_route(scene) && (scene.arrived(0) || scene.stuck(0)))
            break;
        const double left = steps - static_cast<double>(step);
        SCREE_TRY(record.step(scene, (left > 1 - 1e-4 ? 1 : left) / rate));
        // The run ends with its time or with its route, whichever comes first.
        const double along = route > 0 ? (scene.distance(0) - driven) / route : 0;
        progress.set(std::max(static_cast<double>(step) / steps, along), 1);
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

bool has_outputs(const SimulationArguments& arguments) {
    const std::array files{arguments.save, arguments.record, arguments.screenshot, arguments.export_change,
                           arguments.log};
    return !std::ranges::all_of(files, &std::filesystem::path::empty);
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

Result<Report> simulate(const SceneSource& source, const SimulationArguments& arguments, bool in_window,
                        const Run& run) {
    auto scene = start(source, arguments, in_window);
    SCREE_TRY(scene);
    Record record;
    if (!arguments.record.empty())
        SCREE_TRY(scene->start_recording(arguments.record));
    const Result<> ran =
        arguments.log.empty() ? run(*scene, record) : run_with_log(run, *scene, record, arguments.log);
    // A run that has failed is the one most worth replaying, and a lost recording should not cost the rest.
    const Result<> recorded = scene->finish_recording();
    SCREE_TRY(ran);
    SCREE_TRY(write_outputs(arguments, *scene));
    SCREE_TRY(recorded);
    return scene_report(*scene, record.times, arguments.threads, record.on_firm_base);
}

} // namespace

Result<Report> simulate_headless(const SceneSource& source, const SimulationArguments& arguments) {
    return simulate(source, arguments, false, step_to_end);
}

Result<Report> simulate_in_window(const SceneSource& source, const SimulationArguments& arguments) {
    return simulate(source, arguments, true, [&](Scene& scene, Record& record) {
        const auto end = arguments.seconds ? std::optional(scene.time() + *arguments.seconds) : std::nullopt;
        const auto restart = [&] {
            return source.save.empty()
                       ? start(source, arguments, true)
                       : Scene::create(scene.def(), {.threads = arguments.threads, .keep_changes = true});
        };
        return play(scene, {.reload = [&] { return describe(source, arguments); },
                            .restart = restart,
                            .seconds = end,
                            .on_step = [&](double ms) { record.add(scene, ms); },
                            .view = view_settings(arguments.picture),
                            .save = arguments.save.empty() ? source.save : arguments.save,
                            .threads = arguments.threads,
                            .has_outputs = has_outputs(arguments)});
    });
}

Result<Report> simulate_in_lockstep(const SceneSource& source, const SimulationArguments& arguments) {
    Result<int> refused = 0;
    auto report = simulate(source, arguments, false, [&](Scene& scene, Record& record) -> Result<> {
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

} // namespace scree
