#include "ground/plot.h"

#include "ground/region_edits.h"

namespace scree {
namespace {

/// A finer mark is gone once the ground round it has moved by a third of its depth.
constexpr float fade_per_change = 3;
/// m. A cut, however shallow, takes in any rut or berm.
constexpr double least_cut_fade = 0.5;

} // namespace

void Plot::load(const HeightField& field, int on_level, Rect samples) {
    level = on_level;
    rect = samples;
    for (std::vector<Height>* values : {&height, &map, &floor})
        values->resize(size());
    soil.resize(size());
    for_each_tile_part(rect, [&](int, int, Rect part) {
        const auto block = [&](auto& values) { return Block(values.data(), rect).part(part); };
        field.map.sample_heights(level, block(map));
        field.sample_column(level, block(height), block(floor), block(soil));
    });

    loose.assign(size(), 0);
    (level == 0 ? field.levels[0] : field.loose[level]).add_to({loose.data(), rect});
    if (level == 0)
        std::ranges::transform(height, loose, height.begin(), std::plus());
    height_at_load_ = height;
    loose_at_load_ = loose;
}

Rect Plot::store(HeightField& field) {
    rises_.resize(size());
    if (level > 0) {
        std::ranges::transform(loose, loose_at_load_, rises_.begin(), std::minus());
        raise_offsets(field.loose[level], {rises_.data(), rect});
    }
    std::ranges::transform(height, height_at_load_, rises_.begin(), std::minus());
    const Rect changed = raise_offsets(field.levels[level], {rises_.data(), rect});
    if (changed.empty())
        return {};
    note_change(field, level, changed, std::max(std::ranges::max(rises_), 0));

    // Neighbours count too, or a mark would survive along the line between a fall and a rise.
    const auto moved = [&](int x, int z) {
        return changed.contains(x, z) ? static_cast<float>(std::abs(rises_[index(x, z)])) : 0;
    };
    amounts_.assign(size(), 0);
    for_each(changed, [&](int x, int z) {
        const float across = std::min(moved(x - 1, z), moved(x + 1, z));
        const float down = std::min(moved(x, z - 1), moved(x, z + 1));
        amounts_[index(x, z)] = fade_per_change * std::max({moved(x, z), across, down});
    });
    absorber_.run(field, level, {amounts_.data(), rect});
    return changed;
}

void Plot::level_for_cut(HeightField& field, std::span<const Height> targets) {
    amounts_.assign(size(), 0);
    for_each(rect, [&](int x, int z) {
        const int i = index(x, z);
        if (soil[i] == no_soil || targets[i] > highest(i))
            return;
        const Height berm = std::max(field.levels[0].offset(x << level, z << level), 0);
        if (const double cut = 1.0 * height[i] + berm - targets[i]; cut > 0)
            amounts_[i] = static_cast<float>(fade_per_change * cut + least_cut_fade * heights_per_metre);
    });
    if (absorber_.run(field, level, {amounts_.data(), rect}))
        load(field, level, rect);
}

int fitting_level(const Grid& grid, const Area& area, int side) {
    int level = 1;
    while (level < max_tile_level && grid.samples_around(area, level).size() > std::int64_t{side} * side)
        ++level;
    return level;
}

} // namespace scree
