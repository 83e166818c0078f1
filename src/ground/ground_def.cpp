// Checking a `GroundDef`, which is all that can go wrong in making a height field.
#include "core/fail.h"
#include "core/field_checker.h"
#include "ground/height_field.h"

namespace scree {
namespace {

constexpr std::int64_t max_samples = 300'000'000;
/// Leaves room in an int for a coarse cell beyond the last.
constexpr double max_fine_cells = 1e9;

Result<> check_lattice(const GroundDef& def) {
    FieldChecker check;
    check.set_prefix("ground.");
    check.range("columns", def.columns, 2, max_samples);
    check.range("rows", def.rows, 2, max_samples);
    check.range("soil_cell", def.soil_cell, 0.001, 0.25, "m");
    for (const double coordinate : {def.origin.x, def.origin.y, def.origin.z})
        check.range("origin", coordinate, -1e10, 1e10, "m");
    const double column = length(def.column_step);
    const double row = length(def.row_step);
    check.range("column_step's length", column, 1e-4, 1e6, "m");
    check.range("row_step's length", row, 1e-4, 1e6, "m");
    check.require(cross(def.column_step, def.row_step) >= 0.4999 * column * row, "row_step",
                  "must lie 30 to 150 degrees from column_step, turning from x toward z");
    SCREE_TRY(check.result());

    if (std::int64_t{def.columns} * def.rows > max_samples)
        return fail(ErrorCode::over_limit, "the ground has {} x {} samples, and the limit is {} in all",
                    def.columns, def.rows, max_samples);
    if (const double side = std::max((def.columns - 1) * column, (def.rows - 1) * row);
        side / def.soil_cell > max_fine_cells)
        return fail(ErrorCode::over_limit,
                    "the ground is {:g} m across, which is more than {:g} soil cells of {:g} m", side,
                    max_fine_cells, def.soil_cell);
    return {};
}

/// An array is either empty or has a value from `min` to `max` for each sample.
template <class T>
Result<> check_array(const GroundDef& def, const char* name, std::span<const T> values, double min,
                     double max) {
    if (!values.empty() && std::cmp_not_equal(values.size(), std::int64_t{def.columns} * def.rows))
        return fail(ErrorCode::invalid_value, "ground.{} has {} values, but there are {} x {} samples", name,
                    values.size(), def.columns, def.rows);
    const auto bad = std::ranges::find_if_not(values, [&](T value) { return value >= min && value <= max; });
    if (bad == values.end())
        return {};
    const auto index = bad - values.begin();
    return fail(ErrorCode::invalid_value,
                "ground.{} must be from {:g} to {:g}, but is {} at column {}, row {}", name, min, max, *bad,
                index % def.columns, index / def.columns);
}

} // namespace

Result<std::unique_ptr<HeightField>> HeightField::create(const GroundDef& def, std::vector<Strata> strata,
                                                         bool scalar) {
    SCREE_TRY(check_lattice(def));
    SCREE_TRY(check_array(def, "heights", def.heights, -1e7, 1e7));
    SCREE_TRY(check_array(def, "soil_map", def.soil_map, 0, static_cast<double>(strata.size() - 1)));
    SCREE_TRY(check_array(def, "floor_depths", def.floor_depths, 0, 100));
    SCREE_TRY(check_array(def, "holes", def.holes, 0, 255));

    double datum = 0;
    if (!def.heights.empty()) {
        const auto [low, high] = std::ranges::minmax(def.heights);
        if (high - low > 30000)
            return fail(
                ErrorCode::over_limit,
                "the ground's heights run from {:g} to {:g} m, and may span at most 30000 m: scale them", low,
                high);
        datum = std::floor((double{low} + high) / 2);
    }
    return std::make_unique<HeightField>(def, datum, std::move(strata), scalar);
}

} // namespace scree
