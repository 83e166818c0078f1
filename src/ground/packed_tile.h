// A tile's offsets, compressed without loss and still readable one at a time, so that a query never has to
// unpack a tile or change anything.
//
// Each block of 4 x 4 samples is stored with as many bits a sample as its largest value needs: none, for
// the untouched blocks that make up most of a rut's tile.
#pragma once

#include "ground/height.h"
#include "ground/rect.h"

#include <array>
#include <memory>
#include <span>

namespace scree {

using TileHeights = std::array<Height, tile_samples>;

/// A copy shares its memory until one of the two is packed again.
class PackedTile {
public:
    /// Keeps its memory if the new values fit in it.
    void pack(const TileHeights& offsets);
    void unpack(TileHeights& offsets) const;

    /// The offset of a sample, of which only the position within the tile counts.
    Height at(int x, int z) const {
        if (all_zero())
            return 0;
        const int block = (z >> 2 & 7) * 8 + (x >> 2 & 7);
        const int bits = words_[block + 1] - words_[block];
        return bits == 0 ? 0 : read(&words_[words_[block]], bits, (z & 3) * 4 + (x & 3));
    }

    bool all_zero() const { return words_ == nullptr; }
    /// It follows from the offsets alone, since it decides when a memory cap fades ruts.
    std::size_t bytes() const { return words().size_bytes(); }
    /// No offset takes more bits than this, with its sign.
    int widest() const;
    /// Equal for equal offsets.
    std::span<const std::uint16_t> words() const { return {words_.get(), all_zero() ? 0u : size_}; }

    friend bool operator==(const PackedTile& a, const PackedTile& b) {
        return a.words_ == b.words_ || std::ranges::equal(a.words(), b.words());
    }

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
    std::shared_ptr<std::uint16_t[]> words_; // NOLINT(modernize-avoid-c-arrays): one allocation, not two.
    std::uint16_t size_ = 0, capacity_ = 0;
};

} // namespace scree
