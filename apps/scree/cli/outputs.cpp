#include "cli/outputs.h"

#include "cli/simulation.h"
#include "core/fail.h"
#include "io/files.h"
#include "io/maps/change_grid.h"
#include "io/maps/words.h"
#include "io/saves/save_names.h"
#include "scene/recording/records.h"
#include "scene/saves/scene_save.h"

namespace scree {
namespace {

Result<> check_output(const std::filesystem::path& file, const SceneDef& def) {
    if (std::error_code ignored; std::filesystem::equivalent(file, def.terrain.file, ignored))
        return fail(ErrorCode::invalid_value, "{}: is the terrain, and would be overwritten", display(file));
    return check_writable(file);
}

/// A recording may have any name, so a slip could cost any file.
Result<> check_record(const SimulationArguments& arguments, const SceneDef& def) {
    const std::filesystem::path& file = arguments.record;
    SCREE_TRY(check_output(file, def));
    if (plain_file_size(file).value_or(0) > 0 && !recording::starts_as_one(file))
        return fail(ErrorCode::invalid_value, "{}: is not a recording, and would be overwritten",
                    display(file));
    const auto in_full = [](const std::filesystem::path& path) {
        std::error_code ignored;
        return weakly_canonical(absolute(path, ignored), ignored);
    };
    for (const auto& other : {arguments.save, arguments.screenshot, arguments.export_change, arguments.log})
        if (!other.empty() && in_full(other) == in_full(file))
            return fail(ErrorCode::invalid_value, "{}: is named for the recording and for another output",
                        display(file));
    return {};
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

} // namespace

Result<> check_outputs(const SimulationArguments& arguments, const SceneDef& def) {
    if (!arguments.save.empty()) {
        if (plain_file_size(arguments.save).value_or(0) > 0 && !is_save_file(arguments.save))
            return fail(ErrorCode::invalid_value, "{}: is not a save, and would be overwritten",
                        display(arguments.save));
        SCREE_TRY(check_output(arguments.save, def));
    }
    if (!arguments.screenshot.empty()) {
        if (lower_case(display(arguments.screenshot.extension())) != ".png")
            return fail(ErrorCode::invalid_value, "{}: a screenshot's name must end in .png",
                        display(arguments.screenshot));
        SCREE_TRY(check_output(arguments.screenshot, def));
    }
    if (!arguments.record.empty())
        SCREE_TRY(check_record(arguments, def));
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

Result<> write_outputs(const SimulationArguments& arguments, const Scene& scene) {
    const Progress progress("Writing the files");
    if (!arguments.save.empty())
        SCREE_TRY(save_scene(capture(scene), arguments.save, arguments.threads));
    if (!arguments.export_change.empty())
        SCREE_TRY(export_change(scene, arguments.export_change));
    // The picture comes last: it needs a graphics driver, and the lack of one should not cost the rest.
    if (!arguments.screenshot.empty())
        SCREE_TRY(write_screenshot(scene, arguments.screenshot, arguments.picture));
    return {};
}

} // namespace scree
