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

void list_soils(HotTile& hot) {
    hot.soils_present = 0;
    const bool uniform = std::equal(hot.soil.begin() + 1, hot.soil.end(), hot.soil.begin());
    for (const std::uint8_t soil : std::span(hot.soil).first(uniform ? 1 : tile_samples))
        hot.soils_present |= soil == no_soil ? 0 : std::uint64_t{1} << soil;
}

TileJournal::Entry place_of(const HotTiles::Use& use) {
    return {use.z, use.x};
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
        field_.levels[0].note(tile);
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
    list_soils(hot);
}

void HotTiles::release(Tile& tile) {
    queue_.remove(tile);
    if (spares_.size() < max_spares)
        spares_.push_back(std::move(tile.hot));
    tile.hot = nullptr;
    --count_;
    field_.levels[0].enqueue(tile);
}

void HotTiles::cool(Tile& tile) {
    TileHeights offsets;
    tile.read_offsets(offsets);
    if (const Height steepest = steepest_berm(offsets); steepest > 0)
        cooled.push_back({tile.x, tile.z, tile.hot->soils_present, steepest});
    release(tile);
    field_.levels[0].store(tile, offsets);
}

void HotTiles::cool_batch() {
    std::ranges::sort(batch_, is_older);
    for (Tile* tile : batch_)
        cool(*tile);
    batch_.clear();
}

void HotTiles::cool(Rect samples) {
    const Rect wanted = samples.blocks(tile_shift);
    for (Tile* tile = queue_.oldest(); tile; tile = tile->newer)
        if (wanted.contains(tile->x, tile->z))
            batch_.push_back(tile);
    cool_batch();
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
        list_soils(hot);
    });
}

bool HotTiles::cool_oldest() {
    Tile* first = queue_.oldest();
    if (!first || first->hot->last_used == step_)
        return false;
    for (Tile* tile = first; tile != nullptr && tile->hot->last_used == first->hot->last_used;
         tile = tile->newer)
        first = std::min(first, tile, is_older);
    cool(*first);
    return true;
}

void HotTiles::begin_step() {
    ++step_;
    for (Tile* tile = queue_.oldest(); tile != nullptr && step_ - tile->hot->last_used >= steps_until_cold;
         tile = tile->newer)
        batch_.push_back(tile);
    cool_batch();
}

std::vector<HotTiles::Use> HotTiles::uses() const {
    std::vector<Use> uses;
    uses.reserve(count_);
    for (const Tile* tile = queue_.oldest(); tile; tile = tile->newer)
        uses.push_back(
            {tile->z, tile->x, static_cast<std::uint8_t>(step_ - tile->hot->last_used), tile->sculpted});
    std::ranges::sort(uses, {}, place_of);
    return uses;
}

std::vector<TileJournal::Entry> HotTiles::drop_all_but(std::span<const Use> uses) {
    std::vector<TileJournal::Entry> dropped;
    for (Tile* tile = queue_.oldest(); tile; tile = tile->newer)
        if (!std::ranges::binary_search(uses, TileJournal::Entry{tile->z, tile->x}, {}, place_of))
            batch_.push_back(tile);
    std::ranges::sort(batch_, is_older);
    dropped.reserve(batch_.size());
    for (Tile* tile : batch_) {
        dropped.push_back({tile->z, tile->x});
        release(*tile);
    }
    batch_.clear();
    return dropped;
}

void HotTiles::resume(std::span<const Use> uses) {
    for (const Use& use : uses) {
        Tile& tile = field_.levels[0].find_or_add(use.x, use.z);
        if (!tile.hot) {
            heat(tile);
            field_.levels[0].note(tile);
        }
        tile.sculpted = use.sculpted;
        tile.hot->last_used = step_ - use.idle_steps;
        batch_.push_back(&tile);
    }
    std::ranges::sort(batch_, std::greater(), [&](const Tile* tile) { return step_ - tile->hot->last_used; });
    queue_ = {};
    for (Tile* tile : batch_)
        queue_.push(*tile);
    batch_.clear();
}

void HotTiles::set_spares(std::size_t count) {
    spares_.resize(std::min(count, spares_.size()));
    while (spares_.size() < count)
        spares_.push_back(std::make_unique_for_overwrite<HotTile>());
}

} // namespace scree
