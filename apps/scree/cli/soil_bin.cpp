// `soil-bin`: the rig at each slip, its report and its plot.
#include "scene/soil_bin.h"

#include "cli/plot.h"
#include "cli/simulation.h"
#include "core/fail.h"
#include "io/descriptions/scene_file.h"
#include "io/files.h"
#include "io/maps/words.h"

#include <scree/descriptions.h>

#include <atomic>
#include <future>
#include <map>

namespace scree {
namespace {

/// The rig borrows a scene's soil and settings, so that --set means what it does everywhere else.
Result<SoilBinDef> rig_of(const SoilBinArguments& bin, const SimulationArguments& arguments) {
    const auto soil = read_soil(bin.soil);
    SCREE_TRY(soil);
    SceneDef given{.soils = {*soil}};
    const double unset_cell = std::nextafter(given.soil_cell, 0.0);
    given.gravity = arguments.gravity.value_or(given.gravity);
    given.rate = arguments.rate.value_or(given.rate);
    given.soil_cell = arguments.soil_cell.value_or(unset_cell);
    auto scene = with_overrides(std::move(given), arguments.overrides);
    SCREE_TRY(scene);
    SCREE_TRY(use_model(*scene, SoilModel::bekker));
    warn_of_soils(*scene);
    return SoilBinDef{.soil = scene->soils.front(),
                      .wheel = {static_cast<float>(bin.radius), static_cast<float>(bin.width)},
                      .load = bin.load,
                      .speed = bin.speed,
                      .passes = bin.passes,
                      .rate = scene->rate,
                      .soil_cell = scene->soil_cell == unset_cell ? 0 : scene->soil_cell,
                      .gravity = scene->gravity,
                      .classic = bin.classic};
}

Result<std::vector<SoilBinRun>> run_each(const SoilBinDef& rig, std::span<const double> slips, int threads) {
    std::vector<Result<SoilBinRun>> results(slips.size());
    std::atomic<std::size_t> next = 0;
    std::atomic<int> done = 0;
    Progress progress("Pulling the wheel");
    const auto work = [&] {
        SoilBinDef def = rig;
        for (std::size_t i = next++; i < slips.size(); i = next++) {
            def.slip = slips[i];
            results[i] = run_soil_bin(def);
            progress.set(++done, static_cast<double>(slips.size()));
        }
    };
    std::vector<std::future<void>> workers(std::min<std::size_t>(threads, slips.size()));
    for (std::future<void>& worker : workers)
        worker = std::async(std::launch::async, work);
    for (std::future<void>& worker : workers)
        worker.get();

    std::vector<SoilBinRun> runs;
    for (const Result<SoilBinRun>& result : results) {
        SCREE_TRY(result);
        runs.push_back(*result);
    }
    return runs;
}

LinePlot plot_of(const SoilBinDef& rig, std::span<const double> slips, std::span<const SoilBinRun> runs) {
    LinePlot plot{.title = fmt::format("A rigid wheel in {:.60}", rig.soil.name),
                  .subtitle = fmt::format("Radius {:g} m, width {:g} m, load {:g} N, {:g} m/s, pass {}{}",
                                          rig.wheel.radius, rig.wheel.width, rig.load, rig.speed, rig.passes,
                                          rig.classic ? "; no slip sinkage, ploughing or heaping" : ""),
                  .x_name = "Slip",
                  .panels = {{"Drawbar pull", "N", {}}, {"Sinkage", "mm", {}}, {"Torque", "N m", {}}}};
    std::map<double, SoilBinRun> by_slip;
    for (std::size_t i = 0; i < runs.size(); ++i)
        by_slip[slips[i]] = runs[i];
    for (const auto& [slip, run] : by_slip) {
        plot.x.push_back(slip);
        plot.panels[0].values.push_back(run.drawbar);
        plot.panels[1].values.push_back(1000 * run.sinkage);
        plot.panels[2].values.push_back(run.torque);
    }
    return plot;
}

Report report_of(std::span<const double> slips, std::span<const SoilBinRun> runs) {
    std::vector<Report> rows(runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
        rows[i].number("slip", slips[i]);
        rows[i].number("sinkage_m", runs[i].sinkage);
        rows[i].number("drawbar_n", runs[i].drawbar);
        rows[i].number("torque_nm", runs[i].torque);
        rows[i].number("jitter_m", runs[i].jitter);
        rows[i].flag("on_firm_base", runs[i].on_firm_base);
    }
    Report report;
    report.number("soil_cell_m", runs.front().soil_cell);
    report.table("runs", rows);
    return report;
}

} // namespace

Result<Report> soil_bin_command(const SoilBinArguments& bin, const SimulationArguments& arguments) {
    const auto rig = rig_of(bin, arguments);
    SCREE_TRY(rig);
    if (!bin.plot.empty()) {
        if (lower_case(display(bin.plot.extension())) != ".svg")
            return fail(ErrorCode::invalid_value, "{}: a plot's name must end in .svg", display(bin.plot));
        SCREE_TRY(check_writable(bin.plot));
    }
    const auto runs = run_each(*rig, bin.slips, arguments.threads);
    SCREE_TRY(runs);
    if (std::ranges::any_of(*runs, &SoilBinRun::on_firm_base))
        warn(fmt::format("the soil \"{}\" cannot carry the wheel, which rests on the firm base",
                         rig->soil.name));
    if (!bin.plot.empty())
        SCREE_TRY(write_whole(bin.plot, to_svg(plot_of(*rig, bin.slips, *runs))));
    return report_of(bin.slips, *runs);
}

} // namespace scree
