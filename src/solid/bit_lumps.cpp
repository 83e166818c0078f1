#include "solid/bit_lumps.h"

#include <algorithm>

namespace scree {

inline std::uint32_t BitLumps::root(std::uint32_t run) {
    while (runs_[run].lump != run)
        run = runs_[run].lump = runs_[runs_[run].lump].lump;
    return run;
}

inline void BitLumps::join_to_row(std::uint32_t run, std::size_t row) {
    for (std::uint32_t other = row_starts_[row]; other < row_starts_[row + 1]; ++other) {
        if ((runs_[other].bits & runs_[run].bits) == 0 || runs_[other].lump == runs_[run].lump)
            continue;
        const std::uint32_t a = root(run);
        const std::uint32_t b = root(other);
        runs_[std::max(a, b)].lump = std::min(a, b);
    }
}

int BitLumps::number_lumps() {
    std::uint32_t count = 0;
    for (std::uint32_t run = 0; run < runs_.size(); ++run)
        runs_[run].lump = runs_[run].lump == run ? count++ : runs_[runs_[run].lump].lump;
    return static_cast<int>(count);
}

template <class Row>
int BitLumps::find(std::span<const Row> rows, int rows_per_slice) {
    const auto slice = static_cast<std::size_t>(rows_per_slice);
    runs_.clear();
    row_starts_.resize(rows.size() + 1);
    for (std::size_t row = 0, y = 0; row < rows.size(); ++row, y = y + 1 == slice ? 0 : y + 1) {
        row_starts_[row] = static_cast<std::uint32_t>(runs_.size());
        for (std::uint64_t rest = rows[row]; rest != 0;) {
            // Adding its lowest bit carries through the lowest run, and clears it.
            const std::uint64_t bits = rest & ~(rest + (rest & (0 - rest)));
            rest ^= bits;
            const auto run = static_cast<std::uint32_t>(runs_.size());
            runs_.push_back({bits, static_cast<std::uint32_t>(row), run});
            if (y > 0)
                join_to_row(run, row - 1);
            if (row >= slice)
                join_to_row(run, row - slice);
        }
    }
    row_starts_.back() = static_cast<std::uint32_t>(runs_.size());
    return number_lumps();
}

template int BitLumps::find(std::span<const std::uint16_t>, int);
template int BitLumps::find(std::span<const std::uint32_t>, int);
template int BitLumps::find(std::span<const std::uint64_t>, int);

int BitLumps::lump_at(int row, int x) const {
    for (const Run& run : runs_in(row))
        if ((run.bits >> x & 1) != 0)
            return static_cast<int>(run.lump);
    return -1;
}

} // namespace scree
