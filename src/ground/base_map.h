// The terrain under all the tiles, at the resolution it came in.
#pragma once

#include "ground/grid.h"
#include "ground/tile_journal.h"

#include <vector>

namespace scree {

class BaseMap {
public:
    BaseMap(const GroundDef& def, const Grid& grid);

    // On the map's own samples and cells.
    Height height(int x, int z) const { return heights_[index(x, z)]; }
    const Height* heights() const { return heights_.data(); } ///< Row after row.
    void set_height(int x, int z, Height height);
    bool hole(int x, int z) const { return !holes_.empty() && (holes_[index(x, z)] & hole_now) != 0; }
    bool hole_at_first(int x, int z) const {
        return !holes_.empty() && (holes_[index(x, z)] & hole_first) != 0;
    }
    void set_hole(int x, int z, bool open);
    bool may_have_holes() const { return !holes_.empty(); }
    bool has_floor_depths() const { return !floor_depths_.empty(); }

    // At a point in the coordinates of level 0. Off the map, the edge carries on.
    Slope height_at(DVec2 fine) const { return value_at(heights_, fine); }
    Height floor_depth_at(DVec2 fine) const {
        return static_cast<Height>(value_at(floor_depths_, fine).height);
    }
    /// The nearest sample's soil, holes or not.
    std::uint8_t soil_at(DVec2 fine) const;
    bool hole_at(DVec2 fine) const;

    // On the samples of any level, at most a tile of them at a time.
    void sample_heights(int level, Block<Height> out) const { sample(heights_, level, out); }
    void sample_floor_depths(int level, Block<Height> out) const { sample(floor_depths_, level, out); }
    /// Gives `no_soil` in holes and off the map.
    void sample_soils(int level, Block<std::uint8_t> out) const;

    std::uint64_t hash() const { return hash_; }
    /// Of its soils and floor depths, which `hash` leaves out.
    std::uint64_t hash_of_layers() const;

    TileJournal hole_journal; ///< The tiles in which holes have been opened or closed.

private:
    static constexpr std::uint8_t hole_now = 1, hole_first = 2;

    /// A cell along one axis, and how far into it a point lies.
    struct Place {
        int cell;
        double within;
        int nearest() const { return cell + int{within >= 0.5}; }
    };
    static Place place(double coordinate, int samples);
    Place column_of(int x, int level) const;
    Place row_of(int z, int level) const;

    std::size_t index(int x, int z) const { return static_cast<std::size_t>(z) * columns_ + x; }
    Slope value_at(const std::vector<Height>& values, DVec2 fine) const;
    void sample(const std::vector<Height>& values, int level, Block<Height> out) const;

    Grid grid_;
    int columns_, rows_;
    std::vector<Height> heights_;
    // These three are empty where the definition gave none.
    std::vector<Height> floor_depths_;
    std::vector<std::uint8_t> soils_;
    std::vector<std::uint8_t> holes_;
    std::uint64_t hash_ = 0; // A sum over samples and holes, so that a change updates it in place.
};

} // namespace scree
