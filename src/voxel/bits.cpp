#include "voxel/bits.h"

namespace scree::voxel {
namespace {

Int3 lower(Int3 a, Int3 b) {
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::min(a.z, b.z)};
}
Int3 upper(Int3 a, Int3 b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

/// Without an instruction for it, in a form that the compiler turns into vectors.
Row ones_in(Row row) {
    row = static_cast<Row>(row - (row >> 1 & 0x5555));
    row = static_cast<Row>((row & 0x3333) + (row >> 2 & 0x3333));
    row = static_cast<Row>((row + (row >> 4)) & 0x0f0f);
    return static_cast<Row>((row + (row >> 8)) & 0x1f);
}

} // namespace

Range merged(const Range& a, const Range& b) {
    if (a.empty() || b.empty())
        return a.empty() ? b : a;
    return {lower(a.min, b.min), upper(a.max, b.max)};
}

Range overlap(const Range& a, const Range& b) {
    return {upper(a.min, b.min), lower(a.max, b.max)};
}

int count(const Bits& bits) {
    Row sum = 0;
    for (const Row row : bits.rows)
        sum = static_cast<Row>(sum + ones_in(row));
    return sum;
}

Border border_of(const Bits& bits, int side) {
    const int slice = side % 2 * (chunk_cells - 1);
    Border border;
    if (side / 2 == 0) {
        for (int z = chunk_cells - 1; z >= 0; --z)
            for (int y = 0; y < chunk_cells; ++y) {
                const Row row = bits.rows[z * chunk_cells + y];
                border.rows[y] = static_cast<Row>(border.rows[y] << 1 | (slice == 0 ? row & 1 : row >> 15));
            }
        return border;
    }
    for (int v = 0; v < chunk_cells; ++v)
        border.rows[v] = bits.rows[side / 2 == 1 ? v * chunk_cells + slice : slice * chunk_cells + v];
    return border;
}

Range bounds_of(const Bits& bits) {
    std::array<std::uint64_t, 4> by_y{};
    unsigned xs = 0;
    unsigned ys = 0;
    unsigned zs = 0;
    for (int z = 0; z < chunk_cells; ++z) {
        std::uint64_t slice = 0;
        for (int i = 0; i < 4; ++i) {
            slice |= bits.word(4 * z + i);
            by_y[i] |= bits.word(4 * z + i);
        }
        zs |= (slice != 0 ? 1U : 0U) << z;
    }
    for (int y = 0; y < chunk_cells; ++y) {
        const auto row = static_cast<Row>(by_y[y / 4] >> y % 4 * 16);
        xs |= row;
        ys |= (row != 0 ? 1U : 0U) << y;
    }
    if (xs == 0)
        return {};
    return {{std::countr_zero(xs), std::countr_zero(ys), std::countr_zero(zs)},
            {32 - std::countl_zero(xs), 32 - std::countl_zero(ys), 32 - std::countl_zero(zs)}};
}

Bits bits_in(const Range& range) {
    Bits bits;
    for (int z = range.min.z; z < range.max.z; ++z)
        for (int y = range.min.y; y < range.max.y; ++y)
            bits.rows[z * chunk_cells + y] = row_between(range.min.x, range.max.x);
    return bits;
}

// In a sweep from one edge of the chunk to the opposite one, each lump has a first run, which touches no
// earlier run. If there is only one such run, there is only one lump.
bool is_plainly_one_lump(const Bits& bits) {
    std::array<Row, chunk_rows + 2 * chunk_cells> padded{};
    std::ranges::copy(bits.rows, padded.begin() + chunk_cells);
    const Row* rows = padded.data() + chunk_cells;
    for (const int toward_y : {-1, 1}) {
        Bits beside;
        std::copy_n(rows + toward_y, chunk_rows, beside.rows.begin());
        for (int row = toward_y < 0 ? 0 : chunk_cells - 1; row < chunk_rows; row += chunk_cells)
            beside.rows[row] = 0;
        for (const int toward_z : {-chunk_cells, chunk_cells}) {
            Bits first_runs;
            for (int i = 0; i < chunk_rows; ++i) {
                // A carry from a run's start reaches its end only if no bit of it is touched.
                const auto untouched = static_cast<Row>(rows[i] & ~(beside.rows[i] | rows[i + toward_z]));
                const auto inner = static_cast<Row>(rows[i] >> 1);
                const auto starts = static_cast<Row>(rows[i] & ~(rows[i] << 1));
                first_runs.rows[i] = static_cast<Row>(((untouched & inner) + starts) & untouched & ~inner);
            }
            if (count(first_runs) == 1)
                return true;
        }
    }
    return false;
}

} // namespace scree::voxel
