// A tile is the outline of its samples that are not zero, as in fax coding, and then the error with which
// each of those is predicted, in a code that follows the size of the errors round it.
#include "ground/tile_coding.h"

#include "ground/bit_stream.h"
#include "ground/tile_prediction.h"

namespace scree {
namespace {

using Word = std::uint32_t;

constexpr int side = tile_cells, frame = FramedTile::frame;
constexpr int weight_order = 7;
constexpr Word first_error = 256, max_error = 1 << 24;
constexpr std::size_t max_bytes = (tile_samples + side * (side + 1) + 16) * max_code_bytes;
using Buffer = std::array<std::byte, max_bytes + bit_stream_slack>;

constexpr auto bit_of = [] {
    std::array<Word, side> bits{};
    for (int x = 0; x < side; ++x)
        bits[x] = Word{1} << x;
    return bits;
}();

TileMask mask_of(const TileHeights& offsets) {
    TileMask mask{};
    for (int z = 0; z < side; ++z) {
        Word row = 0;
        for (int x = 0; x < side; ++x)
            row |= bit_of[x] & (0 - Word{offsets[z * side + x] != 0});
        mask[z] = row;
    }
    return mask;
}

FramedTile frame_of(const TileNeighbors& neighbors) {
    FramedTile tile;
    const auto copy = [&](const PackedTile* from, Rect samples) {
        if (from)
            for_each(samples, [&](int x, int z) { tile.row(z)[x] = from->at(x, z); });
    };
    copy(neighbors.above[0], {-frame, -frame, 0, 0});
    copy(neighbors.above[1], {0, -frame, side, 0});
    copy(neighbors.above[2], {side, -frame, side + frame, 0});
    copy(neighbors.left, {-frame, 0, 0, side});
    return tile;
}

/// The tile to the right is yet to come, so a row's last sample stands for it.
void finish_row(Word* row) {
    std::fill_n(row + side, frame, row[side - 1]);
}

/// The first sample from `x` on that ends a run of set bits, or else of clear ones. `side` if none does.
int end_of_run(Word row, int x, bool set) {
    const Word edges = row ^ row << 1;
    const std::uint64_t ends = (edges & (set ? ~row : row)) | std::uint64_t{1} << side;
    return x + std::countr_zero(ends >> x);
}

/// Each run of a row is likely to end near where one of the row above did, and to lean from there as recent
/// runs have. `end(z, x, set, guess)` gives where it does end, which is at `x` or after.
template <class End>
TileMask trace_outline(const End& end) {
    TileMask mask{};
    Word above = 0;
    int lean = 0;
    for (int z = 0; z < side; above = mask[z++]) {
        bool set = false;
        for (int x = 0; x <= side; set = !set) {
            const int there = end_of_run(above, std::clamp(x - lean, 0, side), set);
            const bool inner = there > 0 && there < side;
            const int here = end(z, x, set, inner ? std::clamp(there + lean, x, side) : std::max(there, x));
            mask[z] ^= static_cast<Word>(~std::uint64_t{0} << here);
            if (inner && here > 0 && here < side)
                lean += std::clamp(here - there - lean, -1, 1);
            x = here + 1;
        }
    }
    return mask;
}

/// Calls `code(sample, order)` for each sample of the mask. It returns the error, folded.
template <class Code>
void visit_samples(FramedTile& tile, const TileMask& mask, const Code& code) {
    // Of the row above, and one more each side. Where it had no sample, the mean of those that it had.
    std::array<Word, side + 2> errors;
    errors.fill(first_error);
    for (int z = 0; z < side; ++z) {
        if (mask[z] == 0)
            continue;
        std::array<Word, side> expected;
        for (int x = 0; x < side; ++x)
            expected[x] = (errors[x] + errors[x + 1] + errors[x + 2]) * 3 >> 4;
        Word* row = tile.row(z);
        Word sum = 0;
        Word count = 0;
        for (Word left = mask[z]; left != 0; left &= left - 1, ++count) {
            const int x = std::countr_zero(left);
            const int order = 31 - std::countl_zero(expected[x] << 1 | 1);
            sum += errors[x + 1] = std::min(code(row + x, order), max_error);
        }
        finish_row(row);
        const Word mean = sum / count;
        for (int x = 0; x < side; ++x)
            errors[x + 1] = (mask[z] & bit_of[x]) != 0 ? errors[x + 1] : mean;
        errors.front() = errors.back() = mean;
    }
}

} // namespace

void write_tile(ByteWriter& out, const TileHeights& offsets, const TileNeighbors& neighbors) {
    const TileMask mask = mask_of(offsets);
    if (mask == TileMask{}) {
        out(0u);
        return;
    }
    FramedTile tile = frame_of(neighbors);
    for (int z = 0; z < side; ++z) {
        std::copy_n(&offsets[z * side], side, tile.row(z));
        finish_row(tile.row(z));
    }
    const Predictor predictor = Predictor::fitted(tile, mask);

    Buffer buffer;
    BitWriter bits(buffer.data());
    trace_outline([&](int z, int x, bool set, int guess) {
        const int end = end_of_run(mask[z], x, set);
        bits.put(folded(end - guess), 0);
        return end;
    });
    for (const Word weight : predictor.weights)
        bits.put(folded(weight), weight_order);
    visit_samples(tile, mask, [&](const Word* sample, int order) {
        const Word error = folded(*sample - predictor.predict(sample));
        bits.put(error, order);
        return error;
    });
    out(bits.bytes().size());
    out.append(bits.bytes());
}

void read_tile(ByteReader& in, TileHeights& offsets, const TileNeighbors& neighbors) {
    const auto size = in.read<std::size_t>();
    in.require(size <= max_bytes, "a tile is too long");
    const std::span<const std::byte> bytes = in.take(size);
    if (bytes.empty()) {
        offsets.fill(0);
        return;
    }
    Buffer buffer;
    std::fill_n(std::ranges::copy(bytes, buffer.begin()).out, bit_stream_slack, std::byte{});
    BitReader bits({buffer.data(), size});

    const TileMask mask = trace_outline([&](int /*z*/, int x, bool /*set*/, int guess) {
        return std::clamp(static_cast<int>(guess + unfolded(bits.get(0))), x, side);
    });
    Predictor predictor;
    for (Word& weight : predictor.weights)
        weight = unfolded(bits.get(weight_order));
    FramedTile tile = frame_of(neighbors);
    visit_samples(tile, mask, [&](Word* sample, int order) {
        const Word error = bits.get(order);
        *sample = predictor.predict(sample) + unfolded(error);
        return error;
    });
    for (int z = 0; z < side; ++z)
        std::copy_n(tile.row(z), side, &offsets[z * side]);
    in.require(bits.is_at_end(), "a tile's length is not that of its offsets");
}

} // namespace scree
