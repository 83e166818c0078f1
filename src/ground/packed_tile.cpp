#include "ground/packed_tile.h"

#include "core/sharing.h"

#include <bit>

namespace scree {
namespace {

/// Where a sample of a block is in the tile.
constexpr int source_index(int block, int sample) {
    return (block / 8 * 4 + sample / 4) * tile_cells + block % 8 * 4 + sample % 4;
}

int bits_needed(const TileHeights& offsets, int block) {
    std::uint32_t any = 0;
    for (int row = 0; row < 4; ++row) {
        const Height* line = &offsets[source_index(block, row * 4)];
        for (int i = 0; i < 4; ++i)
            any |= static_cast<std::uint32_t>(line[i] << 1 ^ line[i] >> 31);
    }
    return 32 - std::countl_zero(any);
}

} // namespace

void PackedTile::pack(const TileHeights& offsets) {
    std::array<std::uint16_t, blocks + 1> starts{blocks + 1};
    for (int block = 0; block < blocks; ++block)
        starts[block + 1] = static_cast<std::uint16_t>(starts[block] + bits_needed(offsets, block));
    if (starts.back() == starts.front()) {
        *this = {};
        return;
    }

    size_ = starts.back();
    const int needed = size_ + 2; // A read takes three words.
    if (needed > capacity_ || needed < capacity_ * 3 / 4 || !is_sole_owner(words_)) {
        words_ = std::make_shared<std::uint16_t[]>(needed); // NOLINT(modernize-avoid-c-arrays)
        capacity_ = static_cast<std::uint16_t>(needed);
    }
    std::ranges::copy(starts, words_.get());

    for (int block = 0; block < blocks; ++block) {
        const int bits = starts[block + 1] - starts[block];
        std::uint16_t* word = &words_[starts[block]];
        std::uint64_t pending = 0;
        int pending_bits = 0;
        for (int sample = 0; sample < 16 && bits > 0; ++sample) {
            const auto value = static_cast<std::uint32_t>(offsets[source_index(block, sample)]);
            pending |= (value & ((std::uint64_t{1} << bits) - 1)) << pending_bits;
            for (pending_bits += bits; pending_bits >= 16; pending_bits -= 16, pending >>= 16)
                *word++ = static_cast<std::uint16_t>(pending);
        }
    }
}

int PackedTile::widest() const {
    int bits = 0;
    for (int block = 0; block < blocks && !all_zero(); ++block)
        bits = std::max(bits, words_[block + 1] - words_[block]);
    return bits;
}

void PackedTile::unpack(TileHeights& offsets) const {
    offsets.fill(0);
    for (int block = 0; block < blocks && !all_zero(); ++block) {
        const int bits = words_[block + 1] - words_[block];
        for (int sample = 0; sample < 16 && bits > 0; ++sample)
            offsets[source_index(block, sample)] = read(&words_[words_[block]], bits, sample);
    }
}

} // namespace scree
