// The ground's state: surface = map + the sum of the tile levels. This file reads it. Edits are in
// region_edits.h, kernels work through window.h, and each kind of query has a file of its own.
#pragma once

#include "ground/base_map.h"
#include "ground/change_log.h"
#include "ground/height_bounds.h"
#include "ground/hot_tiles.h"
#include "ground/ledger.h"
#include "ground/strata.h"
#include "ground/tile_level.h"

namespace scree {

class Caves;
struct PageList;

/// The surface at one point.
struct Probe {
    Slope surface;
    double map = 0;  ///< Without any tile.
    double rest = 0; ///< Without level 0.
};

class HeightField {
public:
    /// Checks the definition. There is one `Strata` for each soil.
    static Result<std::unique_ptr<HeightField>> create(const GroundDef& def, std::vector<Strata> strata,
                                                       bool scalar);
    HeightField(const GroundDef& def, double datum, std::vector<Strata> soil_strata, bool use_scalar);
    /// One that has yet to take its map.
    HeightField(const Grid& lattices, std::vector<Strata> soil_strata, bool use_scalar);

    // At a point in the coordinates of level 0. Off the map, the edge carries on.
    Probe probe(DVec2 fine) const;
    Height floor(DVec2 fine, const Probe& at) const;
    MaterialId material(DVec2 fine, const Probe& at) const;
    Surface surface(DVec2 fine) const { return surface(fine, probe(fine)); }
    Surface surface(DVec2 fine, const Probe& at) const;

    // On the samples of any level.
    void sample_surface(int level, Block<Height> out) const;
    /// The surface now less the surface at first.
    void sample_change(int level, Block<Height> out) const;
    /// What lies under level 0, for at most a tile of samples.
    void sample_column(int level, Block<Height> rest, Block<Height> floor, Block<std::uint8_t> soils) const;

    /// The finest level that has a tile where it shapes `area`, or `map_level`.
    int finest_level(const Area& area) const;
    Rect leaves_of(const Area& area) const { return bounds.leaves_of(grid.samples_around(area, map_level)); }
    /// Measures a rectangle of leaves again. Unless `shrink`, they only grow.
    void refit_bounds(Rect leaves, bool shrink);

    /// Frees the map and the bounds. Until it takes them back from a field that was made from the same
    /// definition, only its tiles and its ledger may be used. No tile may be hot.
    void drop_map();
    void take_map(HeightField& untouched);

    std::size_t bytes() const;
    std::uint64_t hash() const;

    const Grid grid;
    const bool scalar; ///< Kernels use no SIMD.
    BaseMap map;
    std::vector<Strata> strata;
    std::array<TileLevel, max_tile_level + 1> levels;
    /// How much of the top of each level was heaped there and may slump. Level 0 keeps no such record.
    std::array<TileLevel, max_tile_level + 1> loose;
    int level_count = 1; ///< The levels from here up have never been written.
    /// How far the map's own samples have been moved. Already part of `map`; kept to report and undo it.
    TileLevel map_change;
    HotTiles hot_tiles{*this};
    HeightBounds bounds;
    Ledger ledger;
    ChangeLog changes;
    bool has_map = true;
    std::shared_ptr<const PageList> pages; ///< Its tiles when a snapshot last looked: see field_pages.h.
    const Caves* caves = nullptr;          ///< The world's, which cut mouths in the surface.
    Pose frame{}; ///< Where the field lies among them: on a planet, its patch's frame.

private:
    /// Adds the levels from `first` up to at most a tile of samples.
    void add_levels(int first, int level, Block<Height> out) const;
};

} // namespace scree
