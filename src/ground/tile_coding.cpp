// Each offset is predicted from those before it, as in lossless image coding, and the error is written in a
// code that follows the size of the errors round it. A rut may run any way across a tile, so each tile has a
// predictor of its own, fitted by least squares.
#include "ground/tile_coding.h"

#include <bit>

namespace scree {
namespace {

constexpr int side = tile_cells, block_side = 4, blocks_across = side / block_side;

/// The neighbours that have a weight, as steps back from a sample: left, up and left, up and right, two left
/// and two up. Each counts by how much it differs from the one above.
constexpr std::array<int, 5> taps{1, side + 1, side - 1, 2, 2 * side};
constexpr int weight_shift = 6;
using Weights = std::array<std::int16_t, taps.size()>;

/// Sums wrap, so that any offsets at all come back as they were.
using Word = std::uint32_t;

bool has_all_taps(int x, int z) {
    return x >= 2 && x < side - 1 && z >= 2;
}

Word predict(const Height* sample, int x, int z, const Weights& weights) {
    const auto before = [&](int steps) { return static_cast<Word>(sample[-steps]); };
    if (has_all_taps(x, z)) {
        Word sum = 1 << (weight_shift - 1);
        for (std::size_t i = 0; i < taps.size(); ++i)
            sum += static_cast<Word>(weights[i]) * (before(taps[i]) - before(side));
        return before(side) + static_cast<Word>(static_cast<std::int32_t>(sum) >> weight_shift);
    }
    if (x > 0 && z > 0)
        return before(1) + before(side) - before(side + 1);
    const int step = z == 0 ? 1 : side;
    if (x + z >= 2)
        return 2 * before(step) - before(2 * step);
    return x + z == 1 ? before(step) : 0;
}

/// Calls `visit(x, z)` row after row, for the samples of the blocks whose bits are set.
template <class Visit>
void for_each_sample(std::uint64_t blocks, const Visit& visit) {
    for (int z = 0; z < side; ++z)
        for (auto row = static_cast<std::uint8_t>(blocks >> (z / block_side * blocks_across)); row != 0;
             row &= static_cast<std::uint8_t>(row - 1))
            for (int i = 0, first = std::countr_zero(row) * block_side; i < block_side; ++i)
                visit(first + i, z);
}

std::uint64_t blocks_in_use(const TileHeights& offsets) {
    std::uint64_t blocks = 0;
    for (int z = 0; z < side; ++z)
        for (int x = 0; x < side; x += block_side)
            if (const Height* four = &offsets[z * side + x]; (four[0] | four[1] | four[2] | four[3]) != 0)
                blocks |= std::uint64_t{1} << (z / block_side * blocks_across + x / block_side);
    return blocks;
}

/// An error costs about its logarithm, so samples count for less where the ground is rougher.
Weights fitted_weights(const TileHeights& offsets, std::uint64_t blocks) {
    constexpr std::size_t count = taps.size();
    std::array<std::array<double, count + 1>, count> rows{}; // The normal equations, and their right side.
    for_each_sample(blocks, [&](int x, int z) {
        if ((x + 2 * z) % 5 != 0 || !has_all_taps(x, z))
            return;
        const Height* sample = &offsets[z * side + x];
        std::array<double, count + 1> terms{};
        for (std::size_t i = 0; i <= count; ++i)
            terms[i] = static_cast<double>(sample[i < count ? -taps[i] : 0]) - sample[-side];
        const double roughness = terms[count] - terms[0] + terms[1];
        const double share = 1 / (8 + std::abs(roughness));
        for (std::size_t i = 0; i < count; ++i)
            for (std::size_t k = 0; k <= count; ++k)
                rows[i][k] += terms[i] * share * terms[k];
    });
    for (std::size_t i = 0; i < count; ++i)
        rows[i][i] += 1 + rows[i][i] * 1e-9;
    for (std::size_t i = 0; i < count; ++i)
        for (std::size_t other = 0; other < count; ++other)
            for (std::size_t k = count; other != i && k > i; --k)
                rows[other][k] -= rows[other][i] / rows[i][i] * rows[i][k];

    Weights weights{};
    for (std::size_t i = 0; i < count; ++i)
        if (const double weight = rows[i][count] / rows[i][i]; std::abs(weight) < 8)
            weights[i] = static_cast<std::int16_t>(std::floor(weight * (1 << weight_shift) + 0.5));
    return weights;
}

/// The errors so far, each as an unsigned number, with a border of zeros.
class Errors {
public:
    void set(int x, int z, Word error) { values_[index(x, z)] = std::min<Word>(error, 1 << 24); }

    /// The order of the code for a sample.
    int order(int x, int z) const {
        const Word* at = &values_[index(x, z)];
        const Word sum =
            2 * (at[-1] + at[-stride]) + at[-stride - 1] + at[-stride + 1] + at[-2] + at[-2 * stride];
        return 32 - std::countl_zero(sum >> 4);
    }

private:
    static constexpr int stride = side + 3;
    static int index(int x, int z) { return (z + 2) * stride + x + 2; }

    std::array<Word, std::size_t{side + 2} * stride> values_{};
};

/// The longest code has 65 bits.
constexpr std::size_t max_code_bytes = 9, max_bytes = tile_samples * max_code_bytes;

/// Bits fill each byte from its lowest. A number `n` in the Exp-Golomb code of order `k` is `n + 2^k`, which
/// has some `k + extra` bits under its highest: `extra` zeros, a one, and those bits.
class BitWriter {
public:
    void put(Word number, int order) {
        const std::uint64_t value = number + (std::uint64_t{1} << order);
        const int bits = 63 - std::countl_zero(value);
        const int extra = bits - order;
        const std::uint64_t low = value ^ std::uint64_t{1} << bits;
        if (extra + bits < 56) {
            append((low << 1 | 1) << extra, extra + 1 + bits);
            return;
        }
        append(std::uint64_t{1} << extra, extra + 1);
        append(low, bits);
    }

    std::span<const std::byte> bytes() const {
        return std::span(bytes_).first(size_ + (pending_bits_ > 0 ? 1 : 0));
    }

private:
    void append(std::uint64_t value, int bits) {
        pending_ |= value << pending_bits_;
        pending_bits_ += bits;
        std::memcpy(&bytes_[size_], &pending_, sizeof pending_);
        size_ += pending_bits_ / 8;
        pending_ >>= pending_bits_ & ~7;
        pending_bits_ &= 7;
    }

    std::array<std::byte, max_bytes + 8> bytes_; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t size_ = 0;
    std::uint64_t pending_ = 0;
    int pending_bits_ = 0;
};

class BitReader {
public:
    /// There must be at most `max_bytes`. Zeros follow them.
    explicit BitReader(std::span<const std::byte> bytes) : size_(bytes.size()) {
        std::fill_n(std::ranges::copy(bytes, bytes_.begin()).out, 8, std::byte{});
    }

    Word get(int order) {
        std::uint64_t next = peek();
        const int extra = std::min(std::countr_zero(next), 32 - order);
        const int bits = extra + order;
        position_ += extra + 1;
        next = extra + bits < 56 ? next >> (extra + 1) : peek();
        position_ += bits;
        const std::uint64_t top = std::uint64_t{1} << bits;
        return static_cast<Word>((top | (next & (top - 1))) - (std::uint64_t{1} << order));
    }

    bool is_at_end() const { return (position_ + 7) / 8 == size_; }

private:
    /// At least 57 bits.
    std::uint64_t peek() const {
        std::uint64_t word = 0;
        std::memcpy(&word, &bytes_[std::min(position_ / 8, size_)], sizeof word);
        return word >> position_ % 8;
    }

    std::array<std::byte, max_bytes + 8> bytes_; // NOLINT(cppcoreguidelines-pro-type-member-init)
    std::size_t size_;
    std::size_t position_ = 0;
};

} // namespace

void write_tile(ByteWriter& out, const TileHeights& offsets) {
    const std::uint64_t blocks = blocks_in_use(offsets);
    const Weights weights = fitted_weights(offsets, blocks);
    Errors errors;
    BitWriter bits;
    for_each_sample(blocks, [&](int x, int z) {
        const Height* sample = &offsets[z * side + x];
        const Word difference = static_cast<Word>(*sample) - predict(sample, x, z, weights);
        const Word error = difference << 1 ^ (0 - (difference >> 31));
        bits.put(error, errors.order(x, z));
        errors.set(x, z, error);
    });
    out.raw(std::span(&blocks, 1));
    out(weights, bits.bytes().size());
    out.append(bits.bytes());
}

void read_tile(ByteReader& in, TileHeights& offsets) {
    offsets.fill(0);
    std::uint64_t blocks = 0;
    in.raw(std::span(&blocks, 1));
    const auto weights = in.read<Weights>();
    const auto size = in.read<std::size_t>();
    if (!in.require(size <= max_bytes, "a tile is too long"))
        return;
    BitReader bits(in.take(size));
    Errors errors;
    for_each_sample(blocks, [&](int x, int z) {
        Height* sample = &offsets[z * side + x];
        const Word error = bits.get(errors.order(x, z));
        errors.set(x, z, error);
        *sample = static_cast<Height>(predict(sample, x, z, weights) + (error >> 1 ^ (0 - (error & 1))));
    });
    in.require(bits.is_at_end(), "a tile's length is not that of its offsets");
}

} // namespace scree
