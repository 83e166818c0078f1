// The sum of all the tile levels, unpacked a tile at a time into plain arrays, where SIMD can gather it.
#pragma once

#include "ground/height_field.h"

#include <memory>
#include <vector>

namespace scree {

class OffsetSheets {
public:
    /// They cover this many cells of level 0 each way from a centre, which is a corner of a tile.
    static constexpr int reach = 4096;
    static constexpr int places_across = 2 * reach / tile_cells + 2; ///< With one to spare on each side.

    /// A sheet is `side` x `side` offsets, then the peak of each block of cells, row after row.
    static constexpr int side = tile_cells + 1;
    static constexpr int block_cells = 4, blocks = tile_cells / block_cells;
    static constexpr int first_peak = side * side;

    // A sheet is named by where it starts in `values`.
    static constexpr int unknown = -1;
    static constexpr int wall = 0; ///< Stops every ray. It stands in for those that there is no room for.

    OffsetSheets();

    /// Call it before each bundle of rays. It keeps what it can, so the ground must not have changed.
    void cover(const HeightField& field, DVec2 fine);
    DVec2 center() const { return {1.0 * center_x_ * tile_cells, 1.0 * center_z_ * tile_cells}; }

    const float* values() const { return values_.get(); }
    /// For each place of a tile, row after row, its sheet.
    const std::int32_t* directory() const { return directory_.data(); }
    /// Makes a place's sheet known.
    void unpack(int place);
    /// Of a point that they cover, in the coordinates of level 0.
    int sheet_at(DVec2 fine) const {
        const int x = (static_cast<int>(fine.x) >> tile_shift) - center_x_ + places_across / 2;
        const int z = (static_cast<int>(fine.z) >> tile_shift) - center_z_ + places_across / 2;
        return directory_[z * places_across + x];
    }
    /// The sheet that holds the same without level 0.
    int coarse_of(int sheet) const { return static_cast<int>(values_[sheet + coarse_link]); }

private:
    static constexpr int coarse_link = first_peak + blocks * blocks, sheet_size = coarse_link + 1;
    static constexpr int level_sheet = sheet_size; // All zeros.
    static constexpr int capacity = 600;           // Sheets, in under 3 MB.

    const HeightField* field_ = nullptr;
    int center_x_ = 0, center_z_ = 0; // In tiles.
    std::unique_ptr<float[]> values_; // NOLINT(modernize-avoid-c-arrays): most of it is never touched.
    std::vector<std::int32_t> directory_;
    std::vector<int> known_; // Places.
    int count_ = 0;
};

} // namespace scree
