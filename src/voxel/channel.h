// A value for each voxel of a chunk: its material, its tint or its lump.
//
// The values are a palette, and each bit of a voxel's index into it lies in a plane of its own. So one value
// takes no planes, four take two, and "which voxels have this value" is a few operations on whole planes.
#pragma once

#include "voxel/bits.h"

namespace scree::voxel {

/// Copies share their planes. What it holds for an empty voxel means nothing.
class Channel {
public:
    using Values = std::array<std::uint32_t, chunk_voxels>;

    explicit Channel(std::uint32_t value = 0) : only_(value) {}
    Channel(std::vector<std::uint32_t> palette, std::vector<Bits> planes);
    /// Some voxel must be filled.
    Channel(const Values& by_spot, const Bits& filled);

    bool uniform() const { return !coded_; }
    /// Some may no longer be in use.
    std::span<const std::uint32_t> palette() const { return coded_ ? coded_->palette : std::span(&only_, 1); }
    std::span<const Bits> planes() const { return coded_ ? coded_->planes : std::span<const Bits>(); }

    std::uint32_t at(int spot) const {
        if (!coded_)
            return only_;
        std::size_t entry = 0;
        for (std::size_t plane = coded_->planes.size(); plane-- > 0;)
            entry = 2 * entry + (coded_->planes[plane].test(spot) ? 1 : 0);
        return coded_->palette[entry];
    }
    /// Those of some voxels that have one entry of the palette.
    Bits with_entry(std::size_t entry, Bits voxels) const;
    /// Calls `visit(value, voxels)` for each value that some of these voxels have.
    template <class Visit>
    void for_each_value(const Bits& voxels, const Visit& visit) const {
        for (std::size_t entry = 0; entry < palette().size(); ++entry)
            if (const Bits found = with_entry(entry, voxels); found.any())
                visit(palette()[entry], found);
    }
    void read(const Bits& voxels, Values& by_spot) const;

    /// Gives a value to some of the voxels that are filled.
    void fill(const Bits& voxels, std::uint32_t value, const Bits& filled);
    /// The same, with each value from another channel.
    void copy(const Bits& voxels, const Channel& from, const Bits& filled);

    std::size_t bytes() const { return coded_ ? palette().size_bytes() + planes().size_bytes() : 0; }

private:
    struct Coded {
        std::vector<std::uint32_t> palette;
        std::vector<Bits> planes; // The lowest bit first.
    };

    std::shared_ptr<const Coded> coded_;
    std::uint32_t only_ = 0;
};

} // namespace scree::voxel
