#include "soil/slump.h"

#include "core/trig.h"

#include <bit>

namespace scree {
namespace {

/// Each with its opposite.
constexpr std::array<std::array<int, 2>, 8> directions{
    {{1, 0}, {0, 1}, {1, 1}, {1, -1}, {2, 1}, {-1, 2}, {1, 2}, {2, -1}}};
/// In cells. On a skewed lattice the longer ones would draw a heap out their way.
constexpr double longest_slide = 2.4;
/// Samples that the longest of them spans.
constexpr int stride = 2;
/// Samples by which soil can spread past a patch in one visit.
constexpr int margin = 3;
constexpr int rounds_per_visit = 4;
/// The budget, which is about nine whole tiles.
constexpr std::int64_t samples_per_step = 16000;
/// A slope this much over the limit holds. It is what lets a heap come to rest.
constexpr double tolerance = 0.01;
/// Steeper than any ground.
constexpr float holds = 1e9f;

float repose_slope(const Soil& soil) {
    const auto [sin, cos] = sin_cos(soil.repose_angle);
    return cos < 1e-3 ? holds : static_cast<float>(sin / cos);
}

} // namespace

void Slumper::wake(const HeightField& field, int level, Rect samples) {
    if (samples.empty())
        return;
    for_each_tile_part(samples.grown(stride) & field.grid.extent(level), [&](int x, int z, Rect part) {
        if (!(level == 0 ? field.levels[0] : field.loose[level]).find(x, z))
            return;
        const TileId tile{level, x, z};
        const auto place = std::ranges::lower_bound(awake_, tile, {}, &Patch::tile);
        if (place != awake_.end() && place->tile == tile)
            place->samples = place->samples | part;
        else
            awake_.insert(place, {tile, part});
    });
}

void Slumper::reset() {
    awake_.clear();
    last_visited_ = {map_level};
}

void Slumper::wake_berms(HeightField& field) {
    for (const HotTiles::Cooled& tile : field.hot_tiles.cooled) {
        float slope = holds;
        for (std::uint64_t soils = tile.soils_present; soils != 0; soils &= soils - 1)
            slope = std::min(slope, soil_slopes_[std::countr_zero(soils)]);
        if (to_metres(tile.steepest) > slope * field.grid.soil_cell())
            wake(field, 0, Rect::of_block(tile.x, tile.z, tile_shift).grown(-stride));
    }
    field.hot_tiles.cooled.clear();
}

void Slumper::take_batch() {
    batch_.clear();
    auto next = std::ranges::upper_bound(awake_, last_visited_, {}, &Patch::tile);
    for (std::int64_t work = 0; work < samples_per_step && !awake_.empty(); next = awake_.erase(next)) {
        if (next == awake_.end())
            next = awake_.begin();
        batch_.push_back(*next);
        work += next->samples.grown(margin + stride).size();
        last_visited_ = next->tile;
    }
}

void Slumper::load(const HeightField& field, const Patch& patch) {
    // The plot has a border that takes no part, so that it can be worked on as one long row.
    const Rect inner = patch.samples.grown(margin);
    plot_.load(field, patch.tile.level, inner.grown(stride));
    slopes_.assign(plot_.size(), holds);
    open_.assign(plot_.size(), 0);
    flows_.resize(plot_.size());
    for_each_tile_part(inner, [&](int tile_x, int tile_z, Rect part) {
        const Tile* fine = plot_.level == 0 ? field.levels[0].find(tile_x, tile_z) : nullptr;
        if (fine && fine->sculpted)
            return;
        for_each(part, [&](int x, int z) {
            // Nothing slides into a rut or a body's mark, where whatever made it may still be standing.
            const int i = plot_.index(x, z);
            if (plot_.soil[i] == no_soil || plot_.loose[i] < 0)
                return;
            slopes_[i] = soil_slopes_[plot_.soil[i]];
            open_[i] = -1;
        });
    });
    posts_.clear();
    sides_.assign(plot_.size(), 0);
}

void Slumper::place_wall(const Grid& grid, const BladeWall& wall) {
    const Lattice lattice = grid.lattice(plot_.level);
    const double band = 3 * length(lattice.column_step);
    const Rect near = grid.samples_around(wall.area(grid, band), plot_.level) & plot_.rect.grown(-stride);
    for_each(near, [&](int x, int z) {
        const DVec2 point = lattice.column_step * x + lattice.row_step * z;
        const double across = wall.across(point);
        if (std::abs(wall.ahead(point)) > band || std::abs(across) > wall.half_width)
            return;
        const int i = plot_.index(x, z);
        sides_[i] = wall.ahead(point) > 0 ? 1 : -1;
        posts_.push_back({i, to_height(wall.edge(across)), to_height(wall.edge(across) + wall.height)});
    });
}

bool Slumper::slide(int offset, double distance) {
    const int begin = std::abs(offset);
    const int end = plot_.size() - begin;
    const auto run = static_cast<float>(distance * heights_per_metre);
    const Height least = std::max(to_height(distance * tolerance), 1);
    Height* height = plot_.height.data();
    Height* loose = plot_.loose.data();
    Height* flows = flows_.data();
    const float* slopes = slopes_.data();
    const Height* open = open_.data();

    Height any = 0;
    for (int i = begin; i < end; ++i) {
        const auto drop = static_cast<float>(height[i] - height[i + offset]);
        const auto excess = static_cast<Height>(std::max(drop - slopes[i] * run, 0.0f));
        flows[i] = std::min(excess >> 1, loose[i]) & open[i + offset] & -Height{excess > least};
        any |= flows[i];
    }
    if (any == 0)
        return false;

    // Soil gets past a blade only under its edge or over its top.
    for (const auto& [i, edge, top] : posts_) {
        if (sides_[i + offset] != -sides_[i])
            continue;
        const double gap =
            std::max(1.0 * edge - height[i + offset], 0.0) + std::max(1.0 * height[i] - top, 0.0);
        flows[i] = static_cast<Height>(std::min<double>(flows[i], gap));
    }

    any = 0;
    for (int i = begin; i < end; ++i) {
        height[i] -= flows[i];
        loose[i] -= flows[i];
        any |= flows[i];
    }
    for (int i = begin; i < end; ++i) {
        height[i + offset] += flows[i];
        loose[i + offset] += flows[i];
    }
    return any != 0;
}

void Slumper::step(HeightField& field, std::span<const Soil> soils, std::span<const BladeWall> walls) {
    if (awake_.empty() && field.hot_tiles.cooled.empty())
        return;
    std::ranges::transform(soils, soil_slopes_.begin(), repose_slope);
    wake_berms(field);
    take_batch();
    for (const Patch& patch : batch_) {
        load(field, patch);
        for (const BladeWall& wall : walls)
            place_wall(field.grid, wall);

        const Lattice lattice = field.grid.lattice(plot_.level);
        int rounds = 0;
        for (bool moving = true; moving && rounds < rounds_per_visit; rounds += int{moving}) {
            moving = false;
            for (const auto& [x, z] : directions) {
                // Which way goes first alternates, or a heap would creep that way.
                const int offset = (z * plot_.rect.columns() + x) * (rounds % 2 == 0 ? 1 : -1);
                const double distance = length(lattice.column_step * x + lattice.row_step * z);
                if (distance > longest_slide * length(lattice.column_step))
                    continue;
                moving = slide(offset, distance) || moving;
                moving = slide(-offset, distance) || moving;
            }
        }
        if (rounds > 0)
            wake(field, plot_.level, plot_.store(field));
    }
}

} // namespace scree
