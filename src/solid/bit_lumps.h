// What hangs together in a block of bits, where each bit touches the six that share a face with it.
//
// The block is rows of bits along X. Runs of set bits are joined, by union-find, to the runs that they
// overlap in the row before and in the slice before. So the cost follows the runs, not the bits.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace scree {

/// Keeps its memory from one block to the next.
class BitLumps {
public:
    struct Run {
        std::uint64_t bits; ///< Next to one another.
        std::uint32_t row;
        std::uint32_t lump; ///< From 0, in the order of the lumps' first runs.
    };

    /// Row (y, z) is `rows[z * rows_per_slice + y]`, of 16, 32 or 64 bits. Returns the number of lumps.
    template <class Row>
    int find(std::span<const Row> rows, int rows_per_slice);

    /// In order of row, then of bit.
    std::span<const Run> runs() const { return runs_; }
    std::span<const Run> runs_in(int row) const {
        return runs().subspan(row_starts_[row], row_starts_[row + 1] - row_starts_[row]);
    }
    /// -1 where the bit is clear.
    int lump_at(int row, int x) const;

private:
    std::uint32_t root(std::uint32_t run);
    void join_to_row(std::uint32_t run, std::size_t row);
    int number_lumps();

    std::vector<Run> runs_; // Until they are numbered, `lump` is a run's parent, which is never a later run.
    std::vector<std::uint32_t> row_starts_;
};

} // namespace scree
