// `scree soak`: times a soak of the expedition, period by period.
#include "cli/outputs.h"
#include "cli/progress.h"
#include "cli/scene_report.h"
#include "core/fail.h"
#include "io/descriptions/scene_file.h"
#include "io/resident_memory.h"

#include <chrono>

namespace scree {
namespace {

constexpr int period_count = 12;

double to_hundredths(double value) {
    return std::round(value * 100) / 100;
}

/// What the world says that it holds: the changes to its ground, and its solids.
double changed_megabytes(const World& world) {
    std::size_t bytes = world.ground().bytes();
    for (const SolidId id : world.solids())
        bytes += world.solid(id)->solid.bytes();
    return static_cast<double>(bytes) / 1e6;
}

Report period_report(const Scene& scene, const StepTimes& times) {
    Report row;
    row.number("end_s", to_hundredths(scene.time()));
    row.number("mean_ms", to_hundredths(times.mean()));
    row.number("p99_ms", to_hundredths(times.p99()));
    row.count("solids", scene.world().solids().size());
    row.count("patches", scene.world().patch_cache().resident);
    row.number("changed_mb", to_hundredths(changed_megabytes(scene.world())));
    row.number("resident_mb", to_hundredths(resident_megabytes()));
    return row;
}

Result<Report> run_soak(Scene& scene, const SoakDef& def, int threads) {
    using Clock = std::chrono::steady_clock;
    Soak soak(scene, def);
    Progress progress("Soaking");
    StepTimes all;
    StepTimes period;
    std::vector<Report> periods;
    bool on_firm_base = false;
    while (!soak.done()) {
        const auto began = Clock::now();
        SCREE_TRY(soak.step());
        const double ms = std::chrono::duration<double, std::milli>(Clock::now() - began).count();
        all.add(ms);
        period.add(ms);
        on_firm_base =
            on_firm_base || std::ranges::any_of(scene.vehicle(0).wheels, &WheelState::on_firm_base);
        // Before the checks, whose last one holds a second scene.
        if (soak.progress() * period_count >= static_cast<double>(periods.size() + 1))
            periods.push_back(period_report(scene, std::exchange(period, {})));
        SCREE_TRY(soak.check());
        progress.set(soak.progress(), 1);
    }
    Report report = scene_report(scene, all, threads, on_firm_base);
    report.count("random_edits", soak.edits());
    report.count("rescues", soak.rescues());
    report.table("periods", periods);
    return report;
}

} // namespace

Result<Report> soak_command(const SoakDef& soak, const SimulationArguments& arguments) {
    const auto def = read_scene("expedition");
    SCREE_TRY(def);
    SCREE_TRY(check_outputs(arguments, *def));
    auto scene = Scene::create(*def, {.threads = arguments.threads});
    SCREE_TRY(scene);
    Result<Report> report = run_soak(*scene, soak, arguments.threads);
    // The scene is most worth a look where it has failed.
    const Result<> written = write_outputs(arguments, *scene);
    if (!report)
        return fail_in(fmt::format("at {:.2f} s", scene->time()), report.error());
    SCREE_TRY(written);
    return report;
}

} // namespace scree
