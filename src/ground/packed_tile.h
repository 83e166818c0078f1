// A tile's offsets, compressed without loss and still readable one at a time, so that a query never has to
// unpack a tile or change anything.
//
// Each block of 4 x 4 samples is stored with as many bits a sample as its largest value needs: none, for
// the untouched blocks that make up most of a rut's tile.
#pragma once

#include "ground/height.h"
#include "ground/rect.h"

#include <array>
#include <vector>

namespace scree {

using TileHeights = std::array<Height, tile_samples>;

class PackedTile {
public:
    /// Keeps its memory if the new values fit in it.
    void pack(const TileHeights& offsets);
    void unpack(TileHeights& offsets) const;

    /// The offset of a sample, of which only the position within the tile counts.
    Height at(int x, int z) const {
        if (words_.empty())
            return 0;
        const int block = (z >> 2 & 7) * 8 + (x >> 2 & 7);
        const int bits = words_[block + 1] - words_[block];
        return bits == 0 ? 0 : read(&words_[words_[block]], bits, (z & 3) * 4 + (x & 3));
    }

    bool all_zero() const { return words_.empty(); }
    std::size_t bytes() const { return words_.capacity() * sizeof(std::uint16_t); }

private:
    static constexpr int blocks = 64;

    static Height read(const std::uint16_t* block, int bits, int sample) {
        const std::uint16_t* word = block + sample * bits / 16;
        const std::uint64_t three = word[0] | std::uint64_t{word[1]} << 16 | std::uint64_t{word[2]} << 32;
        return static_cast<Height>(static_cast<std::int64_t>(three << (64 - bits - sample * bits % 16)) >>
                                   (64 - bits));
    }

    // First where each block starts and where the last ends. Sixteen samples of b bits take b words, so the
    // distance from one start to the next is also the block's width in bits.
    std::vector<std::uint16_t> words_;
};

} // namespace scree
