// The samples of one block of cave. It has its own copy of the layer that it shares with each neighbour, so
// any cell can be read from one block. A block never changes: an edit makes another.
#pragma once

#include "core/archive.h"

#include <scree/events.h>

namespace scree::cave {

using Index = BasicVec3<int>;
/// About the distance to the wall, and negative in the air. Never zero, so no wall passes through a sample.
using Value = std::int16_t;

inline constexpr int side = cave_cells + 1;
inline constexpr int values_per_cell = 1024;
inline constexpr int band_cells = 3;
/// The value that far from any air and further, and throughout a block that is not there.
inline constexpr Value rock = band_cells * values_per_cell;

constexpr int index_of(Index sample) {
    return sample.x + side * (sample.y + side * sample.z);
}
/// A cell's corners are numbered by bits: 1 for x, 2 for y and 4 for z.
constexpr Index corner_offset(int corner) {
    return {corner & 1, corner >> 1 & 1, corner >> 2};
}
constexpr DVec3 to_double(Index index) {
    return {1.0 * index.x, 1.0 * index.y, 1.0 * index.z};
}
using scree::to_double;

/// Cells, samples or blocks from `first` to `last`, both included.
struct Span {
    Index first, last;

    constexpr bool empty() const { return first.x > last.x || first.y > last.y || first.z > last.z; }
    friend constexpr Span operator&(const Span& a, const Span& b) {
        return {
            {std::max(a.first.x, b.first.x), std::max(a.first.y, b.first.y), std::max(a.first.z, b.first.z)},
            {std::min(a.last.x, b.last.x), std::min(a.last.y, b.last.y), std::min(a.last.z, b.last.z)}};
    }
    friend constexpr Span operator|(const Span& a, const Span& b) {
        if (a.empty() || b.empty())
            return a.empty() ? b : a;
        return {
            {std::min(a.first.x, b.first.x), std::min(a.first.y, b.first.y), std::min(a.first.z, b.first.z)},
            {std::max(a.last.x, b.last.x), std::max(a.last.y, b.last.y), std::max(a.last.z, b.last.z)}};
    }

    template <class Visit>
    constexpr void for_each(const Visit& visit) const {
        for (int z = first.z; z <= last.z; ++z)
            for (int y = first.y; y <= last.y; ++y)
                for (int x = first.x; x <= last.x; ++x)
                    visit(Index{x, y, z});
    }
    template <class Test>
    constexpr bool any_of(const Test& test) const {
        for (int z = first.z; z <= last.z; ++z)
            for (int y = first.y; y <= last.y; ++y)
                for (int x = first.x; x <= last.x; ++x)
                    if (test(Index{x, y, z}))
                        return true;
        return false;
    }
};
inline constexpr Span no_span{{0, 0, 0}, {-1, -1, -1}};
inline constexpr Span all_cells{{}, {cave_cells - 1, cave_cells - 1, cave_cells - 1}};
inline constexpr Span all_samples{{}, {cave_cells, cave_cells, cave_cells}};

using Values = std::array<Value, std::size_t{side} * side * side>;
using Corners = std::array<int, 8>;

class Block;
using BlockRef = std::shared_ptr<const Block>;

class Block {
public:
    explicit Block(const Values& values);
    /// Null if it is all rock.
    static BlockRef make(const Values& values);

    const Values& values() const { return values_; }
    std::uint64_t hash() const { return hash_; }
    /// Every cell that has a wall in it.
    const Span& walls() const { return walls_; }

    Corners corners(Index cell) const {
        const Value* v = &values_[index_of(cell)];
        constexpr int up = side;
        constexpr int on = side * side;
        return {v[0], v[1], v[up], v[up + 1], v[on], v[on + 1], v[on + up], v[on + up + 1]};
    }
    bool has_wall(Index cell) const { return (wall_rows_[row_of(cell)] >> cell.x & 1) != 0; }
    /// A brick is `brick_cells` cubed, so that a ray can stride through open air.
    static constexpr int brick_cells = 4;
    bool has_wall_in_brick(Index brick) const { return (wall_bricks_ >> bit_of(brick) & 1) != 0; }
    bool has_air(const Span& cells) const;

    template <class Visit>
    void for_each_wall_cell(const Span& within, const Visit& visit) const {
        (within & walls_).for_each([&](Index cell) {
            if (has_wall(cell))
                visit(cell);
        });
    }

private:
    static constexpr int row_of(Index cell) { return cell.y + cave_cells * cell.z; }
    static constexpr int bit_of(Index brick) { return brick.x + 4 * (brick.y + 4 * brick.z); }

    Values values_;
    // A bit for each cell along x.
    std::array<std::uint16_t, std::size_t{cave_cells} * cave_cells> air_rows_{}, wall_rows_{};
    std::uint64_t wall_bricks_ = 0;
    Span walls_ = no_span;
    std::uint64_t hash_ = 0;
};

/// A block may be null.
void save_block(ByteWriter& out, const BlockRef& block);
BlockRef load_block(ByteReader& in);

} // namespace scree::cave
