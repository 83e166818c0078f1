#include "cave/block.h"

#include "core/hash.h"

namespace scree::cave {
namespace {

/// What the samples before one say that it will be. It is exact for a flat wall, and far from any.
int predicted(const Values& values, Index at) {
    const int i = index_of(at);
    if (at.x > 0 && at.y > 0)
        return std::clamp(values[i - 1] + values[i - side] - values[i - side - 1], -rock, +rock);
    return at.z > 0 ? values[i - side * side] : rock;
}

} // namespace

Block::Block(const Values& values) : values_(values) {
    std::array<std::uint32_t, std::size_t{side} * side> air{}; // A bit for each sample along x.
    Hasher hasher;
    for (int row = 0; row < side * side; ++row) {
        std::uint64_t sum = 0;
        for (int x = 0; x < side; ++x) {
            const Value value = values[row * side + x];
            air[row] |= std::uint32_t{value < 0} << x;
            sum = sum * 0x9e3779b97f4a7c15 + static_cast<std::uint16_t>(value);
        }
        hasher.add(sum);
    }
    hash_ = hasher.value();

    Span{{}, {0, cave_cells - 1, cave_cells - 1}}.for_each([&](Index row) {
        const std::uint32_t* edges = &air[row.y + side * row.z];
        const std::uint32_t any = edges[0] | edges[1] | edges[side] | edges[side + 1];
        const std::uint32_t all = edges[0] & edges[1] & edges[side] & edges[side + 1];
        const auto some_air = static_cast<std::uint16_t>(any | any >> 1);
        const auto wall = static_cast<std::uint16_t>(some_air & ~(all & all >> 1));
        air_rows_[row_of(row)] = some_air;
        wall_rows_[row_of(row)] = wall;
        for (int x = 0; wall >> brick_cells * x != 0; ++x)
            if ((wall >> brick_cells * x & 0xf) != 0)
                wall_bricks_ |= std::uint64_t{1} << bit_of({x, row.y / brick_cells, row.z / brick_cells});
        if (wall != 0)
            walls_ = walls_ | Span{{std::countr_zero(wall), row.y, row.z},
                                   {cave_cells - 1 - std::countl_zero(wall), row.y, row.z}};
    });
}

BlockRef Block::make(const Values& values) {
    if (std::ranges::all_of(values, [](Value value) { return value == rock; }))
        return nullptr;
    return std::make_shared<const Block>(values);
}

bool Block::has_air(const Span& cells) const {
    if (cells.empty())
        return false;
    const std::uint32_t wanted = (2u << cells.last.x) - (1u << cells.first.x);
    for (int z = cells.first.z; z <= cells.last.z; ++z)
        for (int y = cells.first.y; y <= cells.last.y; ++y)
            if ((air_rows_[row_of({0, y, z})] & wanted) != 0)
                return true;
    return false;
}

/// Each sample is stored as its departure from the prediction, and after a zero comes how many more follow.
void save_block(ByteWriter& out, const BlockRef& block) {
    out(block != nullptr);
    if (!block)
        return;
    int zeros = 0;
    const auto end_run = [&] {
        if (zeros > 0)
            out(0, std::exchange(zeros, 0) - 1);
    };
    all_samples.for_each([&](Index at) {
        if (const int departure = block->values()[index_of(at)] - predicted(block->values(), at);
            departure != 0) {
            end_run();
            out(departure);
        } else {
            ++zeros;
        }
    });
    end_run();
}

BlockRef load_block(ByteReader& in) {
    if (!in.read<bool>() || !in.claim(1, sizeof(Block)))
        return nullptr;
    Values values{};
    int zeros = 0;
    bool in_range = true;
    all_samples.for_each([&](Index at) {
        std::int64_t value = predicted(values, at);
        if (zeros > 0)
            --zeros;
        else if (const int departure = in.read<int>(); departure != 0)
            value += departure;
        else
            zeros = in.read<int>();
        in_range = in_range && zeros >= 0 && value != 0 && std::abs(value) <= rock;
        values[index_of(at)] = static_cast<Value>(value);
    });
    return in.require(in_range && zeros == 0, "a cave's samples are out of range") ? Block::make(values)
                                                                                   : nullptr;
}

} // namespace scree::cave
