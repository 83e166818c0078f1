// One bit for each voxel of a chunk. A slice of 16 rows is one 256-bit vector.
#pragma once

#include <scree/voxel.h>

#include <array>
#include <bit>
#include <cstring>

namespace scree::voxel {

static_assert(std::endian::native == std::endian::little, "four rows are read as one word");

using Int3 = VoxelIndex;
using Row = std::uint16_t;

inline constexpr int chunk_cells = 16;
inline constexpr int chunk_rows = chunk_cells * chunk_cells;
inline constexpr int chunk_voxels = chunk_rows * chunk_cells;

template <class Vector>
constexpr auto& along(Vector& vector, int axis) {
    if (axis == 0)
        return vector.x;
    return axis == 1 ? vector.y : vector.z;
}
constexpr DVec3 to_real(Int3 v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y), static_cast<double>(v.z)};
}
constexpr DVec3 center_of(Int3 voxel, double cell) {
    return (to_real(voxel) + DVec3{0.5, 0.5, 0.5}) * cell;
}

/// Whole numbers from `min` up to but not including `max`.
struct Range {
    Int3 min{}, max{};

    constexpr bool empty() const { return min.x >= max.x || min.y >= max.y || min.z >= max.z; }
    constexpr std::int64_t size() const {
        return empty() ? 0 : std::int64_t{max.x - min.x} * (max.y - min.y) * (max.z - min.z);
    }
    constexpr bool holds(Int3 p) const {
        return p.x >= min.x && p.x < max.x && p.y >= min.y && p.y < max.y && p.z >= min.z && p.z < max.z;
    }
    /// X runs fastest.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (int z = min.z; z < max.z; ++z)
            for (int y = min.y; y < max.y; ++y)
                for (int x = min.x; x < max.x; ++x)
                    visit(Int3{x, y, z});
    }
};

Range merged(const Range& a, const Range& b);
Range overlap(const Range& a, const Range& b);

/// A voxel's place in its chunk is its spot: x + 16 y + 256 z.
constexpr int spot_of(Int3 voxel) {
    return (voxel.x & 15) | (voxel.y & 15) << 4 | (voxel.z & 15) << 8;
}
constexpr Int3 offset_of(int spot) {
    return {spot & 15, spot >> 4 & 15, spot >> 8};
}
constexpr Int3 chunk_of(Int3 voxel) {
    return {voxel.x >> 4, voxel.y >> 4, voxel.z >> 4};
}
constexpr Range chunks_of(const Range& voxels) {
    return voxels.empty() ? Range{} : Range{chunk_of(voxels.min), chunk_of(voxels.max + Int3{15, 15, 15})};
}

/// The sides are -X, +X, -Y, +Y, -Z and +Z: `side / 2` is the axis, and `side ^ 1` is the opposite side.
inline constexpr int side_count = 6;

constexpr Int3 step_toward(int side) {
    Int3 step;
    along(step, side / 2) = side % 2 * 2 - 1;
    return step;
}

// In a slice across an axis, bits run along u and rows along v.

constexpr int u_axis(int axis) {
    return axis == 0 ? 2 : 0;
}
constexpr int v_axis(int axis) {
    return axis == 1 ? 2 : 1;
}
constexpr int spot_in_slice(int axis, int slice, int v, int u) {
    return slice << 4 * axis | v << 4 * v_axis(axis) | u << 4 * u_axis(axis);
}

template <int row_count>
struct BitRows {
    std::array<Row, row_count> rows{};

    static constexpr BitRows all() {
        BitRows bits;
        bits.rows.fill(0xffff);
        return bits;
    }

    bool test(int bit) const { return (rows[bit >> 4] >> (bit & 15) & 1) != 0; }
    void set(int bit) { rows[bit >> 4] |= static_cast<Row>(1 << (bit & 15)); }
    /// Rows `4 * index` and the next three.
    std::uint64_t word(int index) const {
        std::uint64_t value = 0;
        std::memcpy(&value, &rows[4 * index], sizeof value);
        return value;
    }

    bool any() const {
        Row sum = 0;
        for (const Row row : rows)
            sum |= row;
        return sum != 0;
    }
    /// The lowest bit that is set, or -1.
    int first() const {
        for (int i = 0; i < row_count / 4; ++i)
            if (word(i) != 0)
                return 64 * i + std::countr_zero(word(i));
        return -1;
    }
    /// Visits the bits that are set, lowest first.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (int i = 0; i < row_count / 4; ++i)
            for (std::uint64_t rest = word(i); rest != 0; rest &= rest - 1)
                visit(64 * i + std::countr_zero(rest));
    }

    template <class Combine>
    static BitRows zip(const BitRows& a, const BitRows& b, Combine combine) {
        BitRows out;
        for (int i = 0; i < row_count; ++i)
            out.rows[i] = static_cast<Row>(combine(a.rows[i], b.rows[i]));
        return out;
    }
    friend BitRows operator&(const BitRows& a, const BitRows& b) { return zip(a, b, std::bit_and()); }
    friend BitRows operator|(const BitRows& a, const BitRows& b) { return zip(a, b, std::bit_or()); }
    friend BitRows operator^(const BitRows& a, const BitRows& b) { return zip(a, b, std::bit_xor()); }
    /// What is in `a` and not in `b`.
    friend BitRows operator-(const BitRows& a, const BitRows& b) {
        return zip(a, b, [](Row x, Row y) { return x & ~y; });
    }
    friend bool operator==(const BitRows&, const BitRows&) = default;
};

/// By spot.
using Bits = BitRows<chunk_rows>;
/// One slice, by u + 16 v.
using Border = BitRows<chunk_cells>;

inline constexpr Border no_border{};
inline constexpr Border all_border = Border::all();
inline constexpr Bits all_bits = Bits::all();

/// Bits `begin` up to but not including `end`, which are from 0 to 16.
constexpr Row row_between(int begin, int end) {
    return static_cast<Row>(((1 << end) - 1) & ~((1 << begin) - 1));
}

int count(const Bits& bits);
/// The outermost slice on one side.
Border border_of(const Bits& bits, int side);
Range bounds_of(const Bits& bits);
Bits bits_in(const Range& range);
/// A quick test that is never wrong when it says yes, and says yes for most chunks that are one lump.
bool is_plainly_one_lump(const Bits& bits);

} // namespace scree::voxel
