// A cube of 16 x 16 x 16 samples, which is 15 cells across: neighbours each keep the layer that they share.
//
// So a chunk alone fixes its share of the solid exactly, with its volume, its lumps and its triangles. Where
// a piece has been taken out, two neighbours differ on their layer, and each shows its own side of it.
#pragma once

#include <scree/mesh.h>

#include <array>
#include <bit>
#include <cstring>
#include <memory>

namespace scree::field {

using Int3 = std::array<int, 3>;

inline constexpr int chunk_side = 16, chunk_cells = chunk_side - 1;
inline constexpr int chunk_samples = chunk_side * chunk_side * chunk_side;
inline constexpr int block_side = 8; ///< A chunk is sampled in eight blocks.
inline constexpr Int3 sample_stride{1, chunk_side, chunk_side * chunk_side};

/// A sample v stands for the distance (v + 1/2) / `levels_per_cell` cells. None is zero, so the surface never
/// passes through one, and ~v is its exact opposite.
inline constexpr int levels_per_cell = 64;
inline constexpr std::int8_t deep_inside = -128, far_outside = 127;
/// Cells from the surface beyond which a sample is one of those two.
inline constexpr float band_cells = 2.02f;

constexpr int sample_at(int x, int y, int z) {
    return x + chunk_side * (y + chunk_side * z);
}
constexpr Int3 place_of(int sample) {
    return {sample % chunk_side, sample / chunk_side % chunk_side, sample / (chunk_side * chunk_side)};
}
/// In eighths, how much of the cube round a sample lies in the chunk.
constexpr int share_of_cell(int sample) {
    int share = 8;
    for (const int along : place_of(sample))
        share >>= along == 0 || along == chunk_cells ? 1 : 0;
    return share;
}
/// m, of a lattice index and a share of the cell that follows it. Every vertex is placed by this one sum.
constexpr float coordinate_of(int index, float cell, float share = 0) {
    return (static_cast<float>(index) + 0.5f + share) * cell;
}
/// The share of the way from one sample to the next at which the surface lies.
constexpr float crossing_of(int from, int to) {
    return (static_cast<float>(from) + 0.5f) / static_cast<float>(from - to);
}

/// One for each sample. A word holds four rows.
using Bits = std::array<std::uint64_t, chunk_samples / 64>;
using Bytes = std::array<std::int8_t, chunk_samples>;
using MaterialMap = std::array<MaterialId, chunk_samples>;
using Labels = std::array<std::uint16_t, chunk_samples>;

constexpr bool has(const Bits& bits, int sample) {
    return (bits[sample >> 6] >> (sample & 63) & 1) != 0;
}
template <class Visit>
void for_each_bit(const Bits& bits, const Visit& visit) {
    for (int word = 0; word < std::ssize(bits); ++word)
        for (std::uint64_t left = bits[word]; left != 0; left &= left - 1)
            visit(word * 64 + std::countr_zero(left));
}
constexpr bool any(const Bits& bits) {
    std::uint64_t all = 0;
    for (const std::uint64_t word : bits)
        all |= word;
    return all != 0;
}

/// Of chunks, cells or samples. Both ends are in it.
struct IntBox {
    Int3 min{}, max{-1, -1, -1};

    constexpr int side(int axis) const { return max[axis] - min[axis] + 1; }
    constexpr bool empty() const { return side(0) <= 0 || side(1) <= 0 || side(2) <= 0; }
    constexpr double count() const { return empty() ? 0 : static_cast<double>(side(0)) * side(1) * side(2); }
    constexpr bool holds(Int3 at) const {
        return at[0] >= min[0] && at[0] <= max[0] && at[1] >= min[1] && at[1] <= max[1] && at[2] >= min[2] &&
               at[2] <= max[2];
    }
    /// Across its longest side.
    std::array<IntBox, 2> halves() const;
};
IntBox merged(const IntBox& a, const IntBox& b);
IntBox common_part(const IntBox& a, const IntBox& b);

/// The signs of eight values, as bits.
inline unsigned sign_byte(const std::int8_t* values) {
    static_assert(std::endian::native == std::endian::little);
    std::uint64_t eight = 0;
    std::memcpy(&eight, values, 8);
    // The product gathers the eight top bits in its top byte.
    return static_cast<unsigned>((eight & 0x8080808080808080) * 0x0002040810204081 >> 56);
}
Bits sign_bits(const Bytes& values);
/// Of the samples whose bits are set.
IntBox extent_of(const Bits& bits);

struct Samples {
    Bytes values;
    Bits inside;
    Bits cut; ///< Those that a removal has put outside. The surface next to them is broken.
};

const Samples& empty_samples();
/// Shared by every chunk that lies deep inside.
const std::shared_ptr<const Samples>& full_samples();

/// What it points to never changes, so copies of a solid share it.
struct Chunk {
    Int3 at{};
    std::shared_ptr<const Samples> samples{}; ///< Null if all are far outside.
    /// Null if all are of `material`. A sample just outside has that of the matter next to it.
    std::shared_ptr<const MaterialMap> materials{};
    MaterialId material = 0;
    std::shared_ptr<const Labels>
        labels{}; ///< Which of `lumps` each sample inside is in. Null if there is one.
    std::vector<LumpId> lumps{};

    Int3 first_sample() const { return {at[0] * chunk_cells, at[1] * chunk_cells, at[2] * chunk_cells}; }
    const Samples& samples_or_empty() const { return samples ? *samples : empty_samples(); }
    bool full() const { return samples == full_samples(); }
    MaterialId material_at(int sample) const { return materials ? (*materials)[sample] : material; }
    int label_at(int sample) const { return labels ? (*labels)[sample] : 0; }

    /// Each keeps one value in place of many, where it can. Set the samples first.
    void set_samples(std::shared_ptr<Samples> fresh);
    void set_materials(const MaterialMap& fresh);
};

/// Faces are numbered 2 * axis, plus 1 for the upper.
constexpr Int3 beside(Int3 at, int face) {
    at[face / 2] += face % 2 == 0 ? -1 : 1;
    return at;
}

} // namespace scree::field
