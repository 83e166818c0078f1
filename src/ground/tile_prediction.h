// Guessing each offset of a tile from those before it, as in lossless image coding. A rut may run any way
// across a tile, so each tile has a predictor of its own.
#pragma once

#include "ground/packed_tile.h"

#include <bit>

namespace scree {

/// A bit for each sample that is not zero, row by row.
using TileMask = std::array<std::uint32_t, tile_cells>;

/// A tile with two more samples to its left, to its right and above it. Sums of them wrap, so that any
/// offsets at all come back as they were.
class FramedTile {
public:
    static constexpr int frame = 2, stride = tile_cells + 2 * frame;

    std::uint32_t* row(int z) { return &values_[(z + frame) * stride + frame]; }
    const std::uint32_t* row(int z) const { return &values_[(z + frame) * stride + frame]; }

private:
    std::array<std::uint32_t, std::size_t{tile_cells + frame} * stride> values_{};
};

struct Predictor {
    /// The samples that have a weight, as steps back in a `FramedTile`. Each counts by how much it differs
    /// from the sample above.
    static constexpr int up = FramedTile::stride;
    static constexpr std::array<int, 9> taps{2 * up + 1, 2 * up, 2 * up - 1, up + 2, up + 1,
                                             up - 1,     up - 2, 2,          1};
    static constexpr int weight_shift = 8;

    /// By least squares. A reader is given the weights, so a later release may find better ones.
    static Predictor fitted(const FramedTile& tile, const TileMask& mask);

    std::uint32_t predict(const std::uint32_t* sample) const {
        std::uint32_t sum = 1 << (weight_shift - 1);
        for (std::size_t i = 0; i < taps.size(); ++i)
            sum += weights[i] * (sample[-taps[i]] - sample[-up]);
        return sample[-up] + static_cast<std::uint32_t>(static_cast<std::int32_t>(sum) >> weight_shift);
    }

    std::array<std::uint32_t, taps.size()> weights{}; ///< In two's complement.
};

} // namespace scree
