#include "field/region.h"

#include "core/fail.h"
#include "core/field_checker.h"

namespace scree::field {
namespace {

struct Extent {
    double area;   // m²
    double volume; // m³
};

/// Estimates a field's area and volume, on the high side, from the cubes of a coarse grid that may hold some.
class Gauge {
public:
    Gauge(const Field& field, const Box& bounds) : origin_(bounds.min) {
        const DVec3 size = bounds.max - bounds.min;
        side_ = std::max({size.x, size.y, size.z, 1e-6}) / divisions;
        const auto last = [&](double length) {
            return std::min(divisions - 1, static_cast<int>(length / side_));
        };
        visit(compile(root_of(field).get(), 0), {{}, {last(size.x), last(size.y), last(size.z)}});
    }

    Extent extent() const { return {crossed_ * side_ * side_, (crossed_ + full_) * side_ * side_ * side_}; }

private:
    static constexpr int divisions = 48;

    void visit(const Program& outer, const IntBox& cubes) {
        const DVec3 half = DVec3{1.0 * cubes.side(0), 1.0 * cubes.side(1), 1.0 * cubes.side(2)} * (side_ / 2);
        const DVec3 corner =
            origin_ + DVec3{1.0 * cubes.min[0], 1.0 * cubes.min[1], 1.0 * cubes.min[2]} * side_;
        Program program;
        const Range range = prune(outer, {to_float(corner + half), static_cast<float>(length(half))},
                                  kernels(false), program);
        if (range.min > 0)
            return;
        if (range.max < 0 && range.material != Range::mixed)
            full_ += cubes.count();
        else if (cubes.count() == 1)
            crossed_ += range.max < 0 ? samples_share : 1;
        else
            for (const IntBox& each : cubes.halves())
                visit(program, each);
    }

    /// A boundary between materials takes memory, but has no mesh.
    static constexpr double samples_share = 0.3;

    DVec3 origin_;
    double side_, crossed_ = 0, full_ = 0;
};

double bytes_at(const Box& bounds, Extent extent, double cell) {
    const double side = cell * chunk_cells;
    const auto across = [&](double min, double max) { return (max - min) / side + 2; };
    const double chunks = across(bounds.min.x, bounds.max.x) * across(bounds.min.y, bounds.max.y) *
                          across(bounds.min.z, bounds.max.z);
    return std::min(chunks, extent.area / (side * side) + 1) * surface_chunk_bytes +
           std::min(chunks, extent.volume / (side * side * side)) * interior_chunk_bytes +
           chunks * empty_chunk_bytes;
}

Result<> check_size(const Region& region, double weight) {
    const Box& bounds = region.bounds;
    const double reach =
        std::max({-bounds.min.x, -bounds.min.y, -bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z});
    const auto limit = static_cast<double>(region.max_bytes);
    Extent extent{1e300, 0};
    const auto fits = [&](double cell) {
        return reach <= cell * max_index && weight * bytes_at(bounds, extent, cell) <= limit;
    };
    if (fits(region.cell))
        return {};
    extent = Gauge(region.field, bounds).extent();
    if (fits(region.cell))
        return {};

    constexpr double mib = 1 << 20;
    const double bytes = weight * bytes_at(bounds, extent, region.cell);
    const std::string complaint =
        bytes > limit
            ? fmt::format("a cell of {:g} m would take about {:.4g} MiB, over the limit of {:.4g} MiB",
                          region.cell, bytes / mib, limit / mib)
            : fmt::format("a cell of {:g} m puts the field more than {} cells from its origin", region.cell,
                          max_index);
    // Cells of two digits, which lose nothing when they are printed.
    double unit = 1e-7;
    for (int decade = 0; decade < 10; ++decade, unit *= 10)
        for (int digits = 10; digits < 100; ++digits)
            if (fits(digits * unit * (1 - 1e-6)))
                return fail(ErrorCode::over_limit, "{}: a cell of {:g} m would fit", complaint,
                            digits * unit);
    return fail(ErrorCode::over_limit, "{}: no cell would fit", complaint);
}

} // namespace

Result<Region> region_of(const FieldDef& def, double weight) {
    SCREE_TRY(def.field.check());
    const std::optional<Box> own = def.field.bounds();
    FieldChecker check;
    check.range("cell", def.cell, min_cell, max_cell, "m");
    if (const std::optional<Box>& box = def.bounds)
        check.require(is_finite(box->min) && is_finite(box->max) && box->min.x < box->max.x &&
                          box->min.y < box->max.y && box->min.z < box->max.z,
                      "bounds", "must be finite, with min below max");
    else
        check.require(own.has_value(), "bounds", "must be given for a field that has none of its own");
    SCREE_TRY(check.result());

    Region region{def.field, own.value_or(Box{}), def.cell, def.max_bytes};
    if (def.bounds && !(own && contains(*def.bounds, own->min) && contains(*def.bounds, own->max))) {
        region.bounds = own ? common_part(*own, *def.bounds) : *def.bounds;
        // Built directly, so that it counts against none of the field's limits.
        if (root_of(def.field))
            region.field =
                field_of(make_node({.kind = Kind::intersect,
                                    .first = root_of(def.field),
                                    .second = box_node(common_part(*def.bounds, expanded({}, 1e11)))}));
    }
    if (!root_of(def.field) || region.bounds.min == region.bounds.max)
        return Region{{}, {}, def.cell, def.max_bytes};
    SCREE_TRY(check_size(region, weight));
    return region;
}

tl::unexpected<Error> too_detailed(const Region& region) {
    return fail(ErrorCode::over_limit,
                "at a cell of {:g} m the field's detail takes over the limit of {} bytes", region.cell,
                region.max_bytes);
}

IntBox samples_near(const Box& box, float cell) {
    const auto index = [&](double at, double margin) {
        return static_cast<int>(
            std::floor(std::clamp<double>(at / cell + margin, -max_index - 4, max_index + 4)));
    };
    return {{index(box.min.x, -2), index(box.min.y, -2), index(box.min.z, -2)},
            {index(box.max.x, 2), index(box.max.y, 2), index(box.max.z, 2)}};
}

IntBox chunks_of(const IntBox& samples) {
    const auto chunk = [](int index) { return (index - (index < 0 ? chunk_cells - 1 : 0)) / chunk_cells; };
    IntBox chunks;
    for (int axis = 0; axis < 3; ++axis) {
        chunks.min[axis] = chunk(samples.min[axis] - 1);
        chunks.max[axis] = chunk(samples.max[axis]);
    }
    return chunks;
}

Ball ball_round_samples(const IntBox& samples, float cell) {
    const auto point = [&](Int3 at) {
        return Vec3{coordinate_of(at[0], cell), coordinate_of(at[1], cell), coordinate_of(at[2], cell)};
    };
    return {(point(samples.min) + point(samples.max)) / 2,
            length(point(samples.max) - point(samples.min)) / 2};
}

Ball ball_round_chunks(const IntBox& chunks, float cell) {
    IntBox samples;
    for (int axis = 0; axis < 3; ++axis) {
        samples.min[axis] = chunks.min[axis] * chunk_cells;
        samples.max[axis] = (chunks.max[axis] + 1) * chunk_cells;
    }
    return ball_round_samples(samples, cell);
}

} // namespace scree::field
