#include "ground/hot_tiles.h"

#include "ground/height_field.h"

namespace scree {
namespace {

Height steepest_berm(const TileHeights& offsets) {
    const auto step = [](Height a, Height b) { return (a | b) < 0 ? 0 : std::abs(a - b); };
    Height steepest = 0;
    for (int i = tile_cells; i < tile_samples; ++i)
        steepest = std::max(steepest, step(offsets[i], offsets[i - tile_cells]));
    for (int row = 0; row < tile_samples; row += tile_cells)
        for (int i = row + 1; i < row + tile_cells; ++i)
            steepest = std::max(steepest, step(offsets[i], offsets[i - 1]));
    return steepest;
}

} // namespace

void HotTiles::warm(Rect samples, int user, FunctionRef<void(int)> shared) {
    for_each(samples.blocks(tile_shift), [&](int x, int z) {
        Tile& tile = field_.levels[0].find_or_add(x, z);
        if (tile.hot) {
            queue_.remove(tile);
            if (tile.hot->last_used == step_)
                shared(tile.hot->last_user);
        } else {
            heat(tile);
        }
        queue_.push(tile);
        tile.hot->last_used = step_;
        tile.hot->last_user = user;
    });
}

void HotTiles::heat(Tile& tile) {
    field_.levels[0].unqueue(tile);
    if (spares_.empty())
        spares_.push_back(std::make_unique_for_overwrite<HotTile>());
    tile.hot = std::move(spares_.back());
    spares_.pop_back();
    ++count_;

    HotTile& hot = *tile.hot;
    const Rect samples = tile.samples();
    field_.sample_column(0, {hot.rest.data(), samples}, {hot.floor.data(), samples},
                         {hot.soil.data(), samples});
    tile.packed.unpack(hot.height);
    for (int i = 0; i < tile_samples; ++i)
        hot.height[i] += hot.rest[i];

    hot.soils_present = 0;
    const bool uniform = std::equal(hot.soil.begin() + 1, hot.soil.end(), hot.soil.begin());
    for (const std::uint8_t soil : std::span(hot.soil).first(uniform ? 1 : tile_samples))
        hot.soils_present |= soil == no_soil ? 0 : std::uint64_t{1} << soil;
}

void HotTiles::cool(Tile& tile) {
    TileHeights offsets;
    tile.read_offsets(offsets);
    if (const Height steepest = steepest_berm(offsets); steepest > 0)
        cooled.push_back({tile.x, tile.z, tile.hot->soils_present, steepest});
    queue_.remove(tile);
    if (spares_.size() < max_spares)
        spares_.push_back(std::move(tile.hot));
    tile.hot = nullptr;
    --count_;
    field_.levels[0].enqueue(tile);
    field_.levels[0].store(tile, offsets);
}

void HotTiles::cool(Rect samples) {
    const Rect wanted = samples.blocks(tile_shift);
    for (Tile* next = queue_.oldest(); next;) {
        Tile& tile = *std::exchange(next, next->newer);
        if (wanted.contains(tile.x, tile.z))
            cool(tile);
    }
}

void HotTiles::refresh(Rect samples) {
    field_.levels[0].for_each_tile(samples, [&](const Tile& tile) {
        if (!tile.hot)
            return;
        HotTile& hot = *tile.hot;
        const Rect all = tile.samples();
        const Rect part = samples & all;
        const Block<Height> height(hot.height.data(), all);
        const Block<Height> rest(hot.rest.data(), all);
        for_each(part, [&](int x, int z) { height(x, z) -= rest(x, z); });
        field_.sample_column(0, rest.part(part), Block(hot.floor.data(), all).part(part),
                             Block(hot.soil.data(), all).part(part));
        for_each(part, [&](int x, int z) { height(x, z) += rest(x, z); });
    });
}

bool HotTiles::cool_oldest() {
    Tile* tile = queue_.oldest();
    if (!tile || tile->hot->last_used == step_)
        return false;
    cool(*tile);
    return true;
}

void HotTiles::begin_step() {
    ++step_;
    while (queue_.oldest() && step_ - queue_.oldest()->hot->last_used >= steps_until_cold)
        cool(*queue_.oldest());
}

} // namespace scree
