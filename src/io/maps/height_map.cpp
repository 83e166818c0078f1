// From a file's samples to a map in metres, north row first and with no voids.
#include <scree/height_map.h>

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/epsg_units.h"
#include "io/maps/map_format.h"
#include "io/maps/sidecars.h"
#include "io/maps/voids.h"

#include <algorithm>
#include <new>

namespace scree {
namespace {

Result<> check_options(const HeightMapOptions& options) {
    if (options.cell && (!std::isfinite(*options.cell) || *options.cell <= 0))
        return fail(ErrorCode::invalid_value, "the cell size must be above 0, and is {}", *options.cell);
    if (!std::isfinite(options.height_scale))
        return fail(ErrorCode::invalid_value, "the height scale must be finite, and is {}",
                    options.height_scale);
    const bool is_unset = options.raw_columns == 0 && options.raw_rows == 0;
    if (!is_unset && (options.raw_columns <= 0 || options.raw_rows <= 0))
        return fail(ErrorCode::invalid_value, "the raw size must be above 0 each way, and is {} x {}",
                    options.raw_columns, options.raw_rows);
    return {};
}

/// The mean difference between a sample and the one before it in its row, with the file's scale.
double mean_step(const Raster& raster) {
    double sum = 0;
    double count = 0;
    for (int z = 0; z < raster.rows; z += 1 + raster.rows / 256) {
        const float* row = &raster.samples[static_cast<std::size_t>(z) * raster.columns];
        for (int x = 1; x < raster.columns; ++x) {
            if (const float step = std::abs(row[x] - row[x - 1]); !std::isnan(step)) {
                sum += step;
                ++count;
            }
        }
    }
    return count > 0 ? sum / count * std::abs(raster.scale) : 0;
}

/// Mirrors the samples so that columns run east and rows south, or as nearly so as they can.
Result<> turn_north_up(Raster& raster) {
    Placement& placement = *raster.placement;
    const auto turn = [&] {
        return placement.column_step.east * placement.row_step.north -
               placement.column_step.north * placement.row_step.east;
    };
    if (!std::isnormal(turn()) || !std::isfinite(placement.first.east + placement.first.north))
        return fail(ErrorCode::bad_format, "its georeferencing gives cells no area, or is not finite");

    const auto row = [&](int z) {
        return std::span(raster.samples)
            .subspan(static_cast<std::size_t>(z) * raster.columns, raster.columns);
    };
    if (placement.column_step.east < 0) {
        placement = {placement.at(raster.columns - 1, 0), placement.column_step * -1, placement.row_step};
        for (int z = 0; z < raster.rows; ++z)
            std::ranges::reverse(row(z));
    }
    if (turn() > 0) {
        placement = {placement.at(0, raster.rows - 1), placement.column_step, placement.row_step * -1};
        for (int z = 0; z < raster.rows / 2; ++z)
            std::ranges::swap_ranges(row(z), row(raster.rows - 1 - z));
    }
    if (placement.is_rotated())
        raster.warnings.emplace_back("is rotated from north: x follows its rows and z its columns");
    return {};
}

bool fits_on_a_globe(const Raster& raster, double degrees_per_unit) {
    const MapPoint first = raster.placement->first * degrees_per_unit;
    const MapPoint last = raster.placement->at(raster.columns - 1, raster.rows - 1) * degrees_per_unit;
    return std::max(std::abs(first.east), std::abs(last.east)) <= 541 &&
           std::max(std::abs(first.north), std::abs(last.north)) <= 91;
}

/// For a map that names no unit. A fine survey in metres may lie near its own origin too, so small
/// coordinates alone prove nothing.
bool is_plainly_in_degrees(const Raster& raster) {
    if (!fits_on_a_globe(raster, 1))
        return false;
    const double cell = raster.placement->column_step.east;
    const auto is_whole = [](double value) { return std::abs(value - std::round(value)) < 1e-3; };
    const bool circles_the_globe = std::abs(cell * raster.columns - 360) < 1.5 * cell &&
                                   raster.placement->at(0, raster.rows - 1).north < -50;
    const bool is_in_seconds = cell < 0.1 && is_whole(cell * 3600) && !is_whole(cell * 2000);
    const bool too_steep_for_metres = mean_step(raster) > 20 * cell;
    return cell < 0.00099 || is_in_seconds || (too_steep_for_metres && (cell < 0.1 || circles_the_globe));
}

/// Settles the units where the file names none, or ones that cannot be right.
void settle_units(Raster& raster) {
    CoordinateSystem& system = raster.system;
    if (system.coordinates == Coordinates::unknown && is_plainly_in_degrees(raster)) {
        system.coordinates = Coordinates::angles;
        system.unit = degree;
        raster.warnings.emplace_back("names no unit, and its cells look like degrees, so they were read as "
                                     "such. If they are metres, give their size with --cell");
    } else if (system.coordinates == Coordinates::angles && !fits_on_a_globe(raster, system.unit / degree)) {
        system.coordinates = Coordinates::lengths;
        system.unit = 1;
        raster.warnings.emplace_back("says that it is in degrees, but lies off the globe, so its cells were "
                                     "read as metres");
    }
    if (system.coordinates == Coordinates::lengths && !system.height_unit &&
        std::abs(system.unit - foot) < 1e-4) {
        system.height_unit = system.unit;
        raster.warnings.emplace_back(
            "has cells in feet and names no unit of height, so its heights were read "
            "as feet too. If they are metres, give --height-scale 3.28084");
    }
}

void warn_of_mercator_stretch(Raster& raster, double cell) {
    const double north = raster.placement->at(0, (raster.rows - 1) / 2.0).north;
    const double stretch = std::cosh(north / CoordinateSystem{}.equator_radius);
    if (stretch > 1.02)
        raster.warnings.push_back(fmt::format("is in Web Mercator, which stretches this ground {:.2f} times. "
                                              "For its true size, give --cell {:.4g}",
                                              stretch, cell / stretch));
}

Result<> locate(Raster& raster, const HeightMapOptions& options, HeightMap& map) {
    DVec2 cell = raster.cell.value_or(DVec2{1, 1});
    if (raster.placement) {
        SCREE_TRY(turn_north_up(raster));
        settle_units(raster);
        map.georeference = std::make_shared<Georeference>(Georeference{*raster.placement, raster.system});
        cell = cell_size(*map.georeference, raster.columns, raster.rows);
        if (raster.system.web_mercator && !options.cell)
            warn_of_mercator_stretch(raster, cell.x);
    }
    map.cell_x = options.cell.value_or(cell.x);
    map.cell_z = options.cell.value_or(cell.z);
    if (!std::isnormal(map.cell_x * map.cell_z))
        return fail(ErrorCode::bad_format, "its cells come to {} x {} m", map.cell_x, map.cell_z);
    return {};
}

/// Takes the statistics in the file's own unit, and leaves the samples in metres.
Result<> measure_heights(Raster& raster, double height_scale, HeightMap& map) {
    const double unit = raster.system.height_unit.value_or(1);
    double sum = 0;
    map.min = std::numeric_limits<double>::infinity();
    map.max = -map.min;
    for (float& sample : raster.samples) {
        if (std::isnan(sample)) {
            ++map.voids;
            continue;
        }
        const double value = (sample * raster.scale + raster.offset) * height_scale;
        if (!(std::abs(value * unit) < 1e30))
            return fail(ErrorCode::invalid_value, "the sample {} is scaled to {}, which is no height", sample,
                        value);
        map.min = std::min(map.min, value);
        map.max = std::max(map.max, value);
        sum += value;
        sample = static_cast<float>(value * unit);
    }
    if (map.voids == raster.samples.size())
        return fail(ErrorCode::bad_format, "holds no heights: all {} of its samples are voids", map.voids);
    map.mean = sum / static_cast<double>(raster.samples.size() - map.voids);
    return {};
}

Result<HeightMap> to_height_map(Raster raster, const HeightMapOptions& options) {
    HeightMap map{.columns = raster.columns, .rows = raster.rows};
    mark_undeclared_voids(raster.samples);
    if (raster.system.coordinates != Coordinates::unknown && raster.scale == 1)
        mark_undeclared_high_voids(raster.samples);
    SCREE_TRY(locate(raster, options, map));
    const bool has_no_units = !raster.placement && !raster.cell && !options.cell && options.height_scale == 1;
    if (has_no_units && mean_step(raster) > 10)
        raster.warnings.emplace_back("has no units, and read as metres it is all cliffs. Give its scale with "
                                     "--cell and --height-scale");
    SCREE_TRY(measure_heights(raster, options.height_scale, map));
    if (map.voids > 0) {
        fill_voids(raster.samples, map.columns, map.rows);
        raster.warnings.push_back(fmt::format("filled {} {} among its {} samples", map.voids,
                                              map.voids == 1 ? "void" : "voids", raster.samples.size()));
    }
    map.heights = std::move(raster.samples);
    map.warnings = std::move(raster.warnings);
    return map;
}

} // namespace

Result<HeightMap> read_height_map(const std::filesystem::path& file, const HeightMapOptions& options) try {
    if (const auto checked = check_options(options); !checked)
        return fail_in(display(file), checked.error());
    auto raster = read_raster(file, options);
    SCREE_TRY(raster);
    SCREE_TRY(read_sidecars(file, *raster));
    auto map = to_height_map(std::move(*raster), options);
    if (!map)
        return fail_in(display(file), map.error());
    for (std::string& warning : map->warnings)
        warning = fmt::format("{}: {}", display(file), warning);
    return map;
} catch (const std::bad_alloc&) {
    return fail(ErrorCode::system, "{}: there is not enough memory to read it", display(file));
}

} // namespace scree
