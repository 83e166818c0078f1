#include "ground/ray_bundle.h"

#include "ground/ground_access.h"
#include "ground/outer_surface.h"
#include "ground/ray_march.h"

#include <bitset>

namespace scree {
namespace {

static_assert(RayBundler::max_rays == RayQueue::capacity);

/// Keeps a float's rounding of a height under a tenth of a millimetre.
constexpr double max_rise = 500 * heights_per_metre;
/// The kernel indexes the map with 32 bits.
constexpr std::int64_t max_map_samples = 1 << 30;

/// Where the kernel can follow rays, in cells from the sheets' centre.
struct Bounds {
    Area area;
    bool whole; ///< No more of the map lies beyond it.
};

Bounds bounds_of(const HeightField& field, DVec2 center) {
    const DVec2 far = field.grid.area_of(field.grid.extent(map_level), map_level).max - center;
    constexpr double reach = OffsetSheets::reach;
    return {{{std::max(-center.x, -reach), std::max(-center.z, -reach)},
             {std::min(far.x, reach), std::min(far.z, reach)}},
            std::max({center.x, center.z, far.x, far.z}) <= reach};
}

double time_within(double start, double step, double min, double max) {
    return ((step > 0 ? max : min) - start) / (step != 0 ? step : -1e-300);
}

Surface surface_on_sheet(const HeightField& field, const OffsetSheets& sheets, DVec2 fine) {
    const int sheet = sheets.sheet_at(fine);
    if (sheet <= OffsetSheets::wall)
        return field.surface(fine);
    const auto x = static_cast<int>(fine.x);
    const auto z = static_cast<int>(fine.z);
    const auto offset_in = [&](int first) {
        const float* near = sheets.values() + first + (z % tile_cells * OffsetSheets::side + x % tile_cells);
        const float* far = near + OffsetSheets::side;
        return interpolate(near[0], near[1], far[0], far[1], fine.x - x, fine.z - z);
    };
    const Slope offset = offset_in(sheet);
    const Slope map = field.map.height_at(fine);
    const Slope sum{map.height + offset.height, map.per_column + offset.per_column,
                    map.per_row + offset.per_row};
    return field.surface(fine, {sum, map.height, map.height + offset_in(sheets.coarse_of(sheet)).height});
}

} // namespace

RayBundler::RayBundler() : march_(std::make_unique<RayMarch>()) {}
RayBundler::~RayBundler() = default;

void RayBundler::cast(const Ground& ground, std::span<const Ray> rays,
                      std::span<std::optional<GroundRayHit>> hits) {
    const HeightField& field = field_of(ground);
    const Grid& grid = field.grid;
    const DVec3 eye = rays[0].origin - grid.origin();
    std::bitset<max_rays> alone; // Those that the kernel cannot settle.
    std::ranges::fill(hits, std::nullopt);

    if (!grid.on_map(grid.to_fine(horizontal(eye))) || !(std::abs(eye.y) < max_height_metres) ||
        grid.extent(map_level).size() > max_map_samples) {
        alone.set();
    } else {
        march_->sheets.cover(field, grid.to_fine(horizontal(eye)));
        march_->base = to_height(eye.y);
        const DVec2 center = march_->sheets.center();
        const auto [area, whole] = bounds_of(field, center);
        const double top = 1.0 * field.bounds.node(field.bounds.root_depth(), 0, 0).high - march_->base + 1;

        RayQueue& queue = march_->leaves;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const DVec3 origin = rays[i].origin - grid.origin();
            const DVec3 way = normalized(to_double(rays[i].direction));
            const DVec2 start = grid.to_fine(horizontal(origin)) - center;
            const DVec2 step = grid.to_fine(horizontal(way));
            const double height = origin.y * heights_per_metre - march_->base;
            const double rise = way.y * heights_per_metre;
            if (!(start.x > area.min.x && start.x < area.max.x && start.z > area.min.z &&
                  start.z < area.max.z && std::abs(height) < max_rise && is_finite(way) &&
                  rays[i].max_distance >= 0)) {
                alone[i] = true;
                continue;
            }
            const double wanted = std::min(rays[i].max_distance, rise > 0 ? (top - height) / rise : 1e30);
            const double across = std::min(time_within(start.x, step.x, area.min.x, area.max.x),
                                           time_within(start.z, step.z, area.min.z, area.max.z));
            const double down = time_within(height, rise, -max_rise, max_rise);
            alone[i] = std::min(whole ? wanted : across, down) < wanted; // Unless it hits before then.
            const double limit = std::max(std::min({wanted, across, down}), 0.0);
            const std::array values{
                start.x, start.z, height, step.x, step.z, rise, 0.0, limit, static_cast<double>(i)};
            for (std::size_t column = 0; column < values.size(); ++column)
                queue.columns[column][queue.size] = static_cast<float>(values[column]);
            ++queue.size;
        }

        march_rays(field, *march_);
        const auto& found = march_->hits.columns;
        for (int k = 0; k < march_->hits.size; ++k) {
            const auto i = static_cast<std::size_t>(found[RayQueue::id][k]);
            const double time = found[RayQueue::time][k];
            const DVec2 fine = center + DVec2{found[RayQueue::x][k] + found[RayQueue::dx][k] * time,
                                              found[RayQueue::z][k] + found[RayQueue::dz][k] * time};
            alone[i] = time == 0 || found[RayQueue::stop][k] == OffsetSheets::wall || !grid.on_map(fine) ||
                       field.map.hole_at(fine);
            if (!alone[i])
                hits[i] = {std::min(time, rays[i].max_distance),
                           surface_on_sheet(field, march_->sheets, fine)};
        }
        march_->hits.size = 0;
    }
    for (std::size_t i = 0; i < rays.size(); ++i)
        if (alone[i])
            hits[i] = cast_at_outer_surface(ground, rays[i]);
}

} // namespace scree
