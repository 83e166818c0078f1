// The changed area of the ground, cut into square blocks, so that an export reads only those that matter.
#pragma once

#include "io/maps/georeference.h"

namespace scree {

class ChangeBlocks {
public:
    static constexpr int side_shift = 8;
    static constexpr int side = 1 << side_shift; ///< Samples.

    /// `region` is on level 0.
    ChangeBlocks(const Ground& ground, const Region& region);

    int columns() const { return region_.columns; }
    int rows() const { return region_.rows; }
    static constexpr int blocks_for(int samples) { return (samples - 1) / side + 1; }

    /// False if the block that holds this sample is all zeros. Samples count from the region's first.
    bool may_have_changed(int x, int z) const { return touched_[index(x / side, z / side)]; }
    std::size_t changed_blocks() const;

    /// Fills `out` with rows of `side` samples, starting at sample (x, z).
    Result<> read(int x, int z, std::span<float> out) const;

private:
    std::size_t index(int x, int z) const {
        return static_cast<std::size_t>(z) * blocks_for(region_.columns) + x;
    }

    const Ground* ground_;
    Region region_;
    std::vector<bool> touched_;
};

// Each writes straight to `path`, and leaves its name out of errors.

Result<> write_esri_ascii(const std::filesystem::path& path, const ChangeBlocks& change,
                          const Placement& placement);
Result<> write_geotiff(const std::filesystem::path& path, const ChangeBlocks& change,
                       const Georeference& georeference);

} // namespace scree
