#include "ground/packed_tile.h"

#include "core/sharing.h"

#include <bit>
#include <cstring>
#include <utility>

namespace scree {
namespace {

constexpr int block_side = 4, blocks_across = tile_cells / block_side;
/// A write or a read takes up to four words.
constexpr int spare_words = 4;

/// Where a sample of a block is in the tile.
constexpr int source_index(int block, int sample) {
    return (block / blocks_across * block_side + sample / block_side) * tile_cells +
           block % blocks_across * block_side + sample % block_side;
}

int bits_needed(const TileHeights& offsets, int block) {
    std::array<std::uint32_t, block_side> any{};
    for (int row = 0; row < block_side; ++row) {
        const Height* line = &offsets[source_index(block, row * block_side)];
        for (int i = 0; i < block_side; ++i)
            any[i] |= static_cast<std::uint32_t>(line[i] << 1 ^ line[i] >> 31);
    }
    return 32 - std::countl_zero(any[0] | any[1] | any[2] | any[3]);
}

void pack_block(const Height* first, int bits, std::uint16_t* word) {
    const std::uint64_t kept = (std::uint64_t{1} << bits) - 1;
    std::uint64_t pending = 0;
    int pending_bits = 0;
    for (int sample = 0; sample < 16; ++sample) {
        pending |= (static_cast<std::uint32_t>(first[source_index(0, sample)]) & kept) << pending_bits;
        pending_bits += bits;
        std::memcpy(word, &pending, sizeof pending);
        word += pending_bits >> 4;
        pending >>= pending_bits & ~15;
        pending_bits &= 15;
    }
}

/// With the width known, every shift is a constant.
template <int Bits>
void unpack_block(const std::uint16_t* words, Height* first) {
    const auto sample = [words](int i) {
        std::uint64_t four = 0;
        std::memcpy(&four, words + i * Bits / 16, sizeof four);
        return static_cast<Height>(static_cast<std::int64_t>(four << (64 - Bits - i * Bits % 16)) >>
                                   (64 - Bits));
    };
    [&]<int... I>(std::integer_sequence<int, I...>) {
        ((first[source_index(0, I)] = sample(I)), ...);
    }(std::make_integer_sequence<int, 16>());
}

/// By the width, less one.
constexpr auto block_unpackers = []<int... I>(std::integer_sequence<int, I...>) {
    return std::array{unpack_block<I + 1>...};
}(std::make_integer_sequence<int, 32>());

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
    const int needed = size_ + spare_words;
    if (std::cmp_greater(needed, capacity_) || needed < capacity_ * 3 / 4 || !is_sole_owner(words_)) {
        words_ = std::make_shared<std::uint16_t[]>(needed); // NOLINT(modernize-avoid-c-arrays)
        capacity_ = static_cast<std::uint16_t>(needed);
    }
    std::ranges::copy(starts, words_.get());

    for (int block = 0; block < blocks; ++block)
        if (const int bits = starts[block + 1] - starts[block]; bits > 0)
            pack_block(&offsets[source_index(block, 0)], bits, &words_[starts[block]]);
}

int PackedTile::widest() const {
    int bits = 0;
    for (int block = 0; block < blocks && !all_zero(); ++block)
        bits = std::max(bits, words_[block + 1] - words_[block]);
    return bits;
}

void PackedTile::unpack(TileHeights& offsets) const {
    offsets.fill(0);
    for (int block = 0; block < blocks && !all_zero(); ++block)
        if (const int bits = words_[block + 1] - words_[block]; bits > 0)
            block_unpackers[bits - 1](&words_[words_[block]], &offsets[source_index(block, 0)]);
}

} // namespace scree
