#pragma once

#include <scree/events.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace scree {

inline constexpr int tile_shift = 5;
inline constexpr int tile_samples = tile_cells * tile_cells;
static_assert(1 << tile_shift == tile_cells);

/// Samples, cells or tiles from (x0, z0) up to but not including (x1, z1).
struct Rect {
    int x0 = 0, z0 = 0, x1 = 0, z1 = 0;

    constexpr int columns() const { return x1 - x0; }
    constexpr int rows() const { return z1 - z0; }
    constexpr bool empty() const { return x1 <= x0 || z1 <= z0; }
    constexpr std::int64_t size() const { return empty() ? 0 : std::int64_t{columns()} * rows(); }
    constexpr bool contains(int x, int z) const { return x >= x0 && x < x1 && z >= z0 && z < z1; }
    constexpr Rect grown(int by) const { return {x0 - by, z0 - by, x1 + by, z1 + by}; }

    /// The blocks of 2^shift x 2^shift that it touches.
    constexpr Rect blocks(int shift) const {
        if (empty())
            return {};
        return {x0 >> shift, z0 >> shift, ((x1 - 1) >> shift) + 1, ((z1 - 1) >> shift) + 1};
    }
    static constexpr Rect of_block(int x, int z, int shift) {
        return {x << shift, z << shift, (x + 1) << shift, (z + 1) << shift};
    }

    friend constexpr Rect operator&(Rect a, Rect b) {
        return {std::max(a.x0, b.x0), std::max(a.z0, b.z0), std::min(a.x1, b.x1), std::min(a.z1, b.z1)};
    }
    friend constexpr Rect operator|(Rect a, Rect b) {
        if (a.empty() || b.empty())
            return a.empty() ? b : a;
        return {std::min(a.x0, b.x0), std::min(a.z0, b.z0), std::max(a.x1, b.x1), std::max(a.z1, b.z1)};
    }
    friend constexpr bool operator==(Rect, Rect) = default;
};

/// Calls `visit(x, z)` for each member, row after row.
template <class Visit>
constexpr void for_each(Rect rect, const Visit& visit) {
    for (int z = rect.z0; z < rect.z1; ++z)
        for (int x = rect.x0; x < rect.x1; ++x)
            visit(x, z);
}

/// The smallest rectangle that holds every member that is `wanted(x, z)`.
template <class Wanted>
constexpr Rect bounding(Rect rect, const Wanted& wanted) {
    Rect found;
    for (int z = rect.z0; z < rect.z1; ++z) {
        int begin = rect.x0;
        int end = rect.x1;
        while (begin < end && !wanted(begin, z))
            ++begin;
        while (begin < end && !wanted(end - 1, z))
            --end;
        found = found | Rect{begin, z, end, z + 1};
    }
    return found.empty() ? Rect{} : found;
}

/// Calls `visit(tile_x, tile_z, part)` with the part of `samples` in each tile that it touches.
template <class Visit>
constexpr void for_each_tile_part(Rect samples, const Visit& visit) {
    for_each(samples.blocks(tile_shift),
             [&](int x, int z) { visit(x, z, samples & Rect::of_block(x, z, tile_shift)); });
}

/// Where a sample is kept within its tile.
constexpr int index_in_tile(int x, int z) {
    return (z & (tile_cells - 1)) * tile_cells + (x & (tile_cells - 1));
}

/// A view of one value for each sample of a rectangle, addressed by the samples' own coordinates.
template <class T>
struct Block {
    Block(T* first, Rect samples) : Block(first, samples, samples.columns()) {}
    Block(T* first, Rect samples, std::ptrdiff_t row_stride)
        : data(first), rect(samples), stride(row_stride) {}

    T& operator()(int x, int z) const { return data[(z - rect.z0) * stride + (x - rect.x0)]; }
    Block part(Rect inner) const { return {&(*this)(inner.x0, inner.z0), inner, stride}; }
    void fill(T value) const {
        for (int z = rect.z0; z < rect.z1; ++z)
            std::fill_n(&(*this)(rect.x0, z), rect.columns(), value);
    }

    T* data;
    Rect rect;
    std::ptrdiff_t stride;
};

} // namespace scree
