// What a solid keeps for each cube of 16 voxels a side. A chunk is one part, and holds any number of lumps.
#pragma once

#include "voxel/channel.h"

namespace scree::voxel {

constexpr std::uint32_t pack(Tint tint) {
    return std::uint32_t{tint.r} | std::uint32_t{tint.g} << 8 | std::uint32_t{tint.b} << 16;
}
constexpr Tint unpack_tint(std::uint32_t value) {
    return {static_cast<std::uint8_t>(value), static_cast<std::uint8_t>(value >> 8),
            static_cast<std::uint8_t>(value >> 16)};
}
inline constexpr std::uint32_t no_tint = pack(Tint{});

struct Block {
    Bits filled{};
    Channel materials{}, tints{no_tint};
    std::array<Border, side_count> borders{}; ///< Of `filled`. They are set when a solid takes the block.

    MaterialId material_at(int spot) const { return static_cast<MaterialId>(materials.at(spot)); }
    /// Takes some of another block's voxels, in place of its own there.
    void copy(const Bits& voxels, const Block& from) {
        filled = filled | voxels;
        materials.copy(voxels, from.materials, filled);
        tints.copy(voxels, from.tints, filled);
    }
};

/// Where matter has been taken away. A face that looks at such a voxel is broken.
struct Scars {
    Bits within{};
    std::array<Border, side_count> beyond{}; ///< In the slice just outside each side.

    bool faced_by(int spot, int side) const {
        const int axis = side / 2;
        const Int3 ahead = offset_of(spot) + step_toward(side);
        if (along(ahead, axis) >= 0 && along(ahead, axis) < chunk_cells)
            return within.test(spot_of(ahead));
        return beyond[side].test(along(ahead, u_axis(axis)) + chunk_cells * along(ahead, v_axis(axis)));
    }
};

inline constexpr PartId no_part = 0xffffffff;

struct Chunk {
    Int3 place{};
    std::shared_ptr<const Block> block{}; ///< Null if it is empty. Full, uniform chunks share one.
    std::shared_ptr<const Scars> scars{}; ///< Null if it has none.
    Channel lumps{no_lump};               ///< An entry that is not in use is `no_lump`.
    std::array<PartId, side_count> neighbors{};
    bool stale = false;        ///< It waits to be meshed.
    std::uint8_t unbonded = 0; ///< A bit for each axis: its bonds toward the positive end wait to be found.

    const Border& border(int side) const { return block ? block->borders[side] : no_border; }
};

/// A chunk's voxels with their values spelt out, for work on one voxel at a time.
struct Draft {
    Bits filled{};
    Channel::Values materials{}, tints{};

    void set(int spot, MaterialId material, Tint tint) {
        filled.set(spot);
        materials[spot] = material;
        tints[spot] = pack(tint);
    }
    /// Some voxel must be filled.
    Block block() const { return {filled, {materials, filled}, {tints, filled}}; }
};

} // namespace scree::voxel
