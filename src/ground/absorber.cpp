#include "ground/absorber.h"

#include "ground/region_edits.h"

namespace scree {
namespace {

/// The triangle of coarse samples round a fine one, with weights that add up to 2^shift.
struct Corners {
    struct Corner {
        int x, z, weight;
    };

    Corners(int x, int z, int shift) {
        const int span = 1 << shift;
        const int cx = x >> shift;
        const int cz = z >> shift;
        const int u = x & (span - 1);
        const int v = z & (span - 1);
        if (u + v <= span)
            all = {{{cx, cz, span - u - v}, {cx + 1, cz, u}, {cx, cz + 1, v}}};
        else
            all = {{{cx + 1, cz + 1, u + v - span}, {cx + 1, cz, span - v}, {cx, cz + 1, span - u}}};
    }

    std::array<Corner, 3> all{};
};

/// How much of a fine sample's offset goes.
Height taken(Block<const float> amounts, int shift, int x, int z, Height offset) {
    if (offset == 0)
        return 0;
    double sum = 0;
    for (const auto& corner : Corners(x, z, shift).all)
        if (amounts.rect.contains(corner.x, corner.z))
            sum += static_cast<double>(amounts(corner.x, corner.z)) * corner.weight;
    const auto most = static_cast<Height>(std::min(sum / (1 << shift), 2e9));
    return std::clamp(offset, -most, most);
}

Rect samples_under(Rect coarse, int shift) {
    const int span = 1 << shift;
    return {(coarse.x0 - 1) * span + 1, (coarse.z0 - 1) * span + 1, coarse.x1 * span, coarse.z1 * span};
}

} // namespace

Rect raise_offsets(TileLevel& tiles, Block<const Height> rises) {
    Rect all;
    for_each_tile_part(rises.rect, [&](int tile_x, int tile_z, Rect part) {
        const Rect changed = bounding(part, [&](int x, int z) { return rises(x, z) != 0; });
        if (!changed.empty())
            tiles.update(tiles.find_or_add(tile_x, tile_z), changed,
                         [&](int x, int z, Height offset) { return offset + rises(x, z); });
        all = all | changed;
    });
    return all;
}

bool Absorber::run(HeightField& field, int level, Block<const float> amounts) {
    const Rect used = bounding(amounts.rect, [&](int x, int z) { return amounts(x, z) > 0; });
    bool moved = false;
    for (int finer = 0; finer < level && !used.empty(); ++finer) {
        const int shift = level - finer;
        const Rect samples = samples_under(used, shift);
        moved = fold(field, finer, level, amounts.part(used)) || moved;
        field.loose[finer].list_tiles(samples, tiles_);
        for (Tile* tile : tiles_)
            field.loose[finer].update(*tile, samples & tile->samples(), [&](int x, int z, Height depth) {
                return depth - taken(amounts, shift, x, z, depth);
            });
    }
    return moved;
}

bool Absorber::fold(HeightField& field, int finer, int level, Block<const float> amounts) {
    const int shift = level - finer;
    const Rect samples = samples_under(amounts.rect, shift);
    field.levels[finer].list_tiles(samples, tiles_);
    std::int64_t total = 0;
    bool any = false;
    for (const Tile* tile : tiles_) {
        for_each(samples & tile->samples(), [&](int x, int z) {
            const Height part = taken(amounts, shift, x, z, tile->offset(x, z));
            total += part;
            any = any || part != 0;
        });
    }
    if (!any)
        return false;

    // What would come to less than one `Height` on a coarse cell stays where it is.
    std::int64_t kept = total % (std::int64_t{1} << (2 * shift));
    const Rect reach = amounts.rect.grown(1) & field.grid.extent(level);
    gains_.assign(reach.size(), 0);
    const Block<std::int64_t> gains(gains_.data(), reach);
    Rect changed;
    for (Tile* tile : tiles_) {
        field.levels[finer].update(*tile, samples & tile->samples(), [&](int x, int z, Height offset) {
            std::int64_t part = taken(amounts, shift, x, z, offset);
            const std::int64_t held =
                std::clamp(kept, std::min<std::int64_t>(part, 0), std::max<std::int64_t>(part, 0));
            kept -= held;
            part -= held;
            if (part == 0)
                return offset;
            std::int64_t weights = 0;
            std::int64_t given = 0;
            for (const auto& corner : Corners(x, z, shift).all) {
                weights += corner.weight;
                const std::int64_t due = part * weights / (1 << shift);
                gains(std::min(corner.x, reach.x1 - 1), std::min(corner.z, reach.z1 - 1)) +=
                    due - std::exchange(given, due);
            }
            changed = changed | Rect{x, z, x + 1, z + 1};
            return static_cast<Height>(offset - part);
        });
    }
    credit(field, level, {gains_.data(), reach}, shift);
    note_change(field, finer, changed, 0);
    return !changed.empty();
}

/// Turns gains on fine cells into rises on coarse ones, carrying each remainder to the next.
void Absorber::credit(HeightField& field, int level, Block<const std::int64_t> gains, int shift) {
    const std::int64_t cells = std::int64_t{1} << (2 * shift);
    rises_.clear();
    std::int64_t carried = 0;
    for_each(gains.rect, [&](int x, int z) {
        carried += gains(x, z);
        rises_.push_back(static_cast<Height>(carried / cells));
        carried %= cells;
    });
    note_change(field, level, raise_offsets(field.levels[level], {rises_.data(), gains.rect}), 0);
}

} // namespace scree
