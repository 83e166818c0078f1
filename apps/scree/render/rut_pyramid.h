// Filtered pictures of the ruts at every level. `Ground` gives point samples, in which a rut narrower than a
// cell breaks into dots; here each texel is the mean of four from the level below.
#pragma once

#include <scree/ground.h>
#include <scree/soil.h>

#include <glm/vec4.hpp>

#include <array>
#include <deque>
#include <map>
#include <memory>
#include <set>

namespace scree {

/// The texels over one tile's position. Untouched ground is all zero.
struct RutPage {
    using Texels = std::array<glm::vec4, tile_cells * tile_cells>;

    Texels shape{}; ///< The change in height, its slopes in x and z, and the depth of the cut alone.
    Texels paint{}; ///< The exposed colour and wetness, each times the share that is churned.
    Texels
        grain{}; ///< The structure tensor of the slopes (xx, zz, and along the diagonal); the churned share.
};

/// The pages of `level`, which is no coarser than the tile's, whose filter reaches into a tile.
constexpr Region reach_of(TileId tile, int level) {
    const int side = 1 << (tile.level - level);
    return {level, tile.x * side - 1, tile.z * side - 1, side + 2, side + 2};
}

class RutPyramid {
public:
    /// Both must outlive it.
    RutPyramid(const Ground& ground, std::span<const Soil> soils, int levels);

    /// Takes note of changed tiles, and returns the pages that they alter, apart from those within the
    /// `reach_of` a coarse one.
    std::vector<TileId> invalidate(std::span<const TileId> tiles);
    bool has_page(TileId id) const { return nodes_.contains(id) || under_coarse_tile(id); }
    /// m: no page so far has had a greater change in height, up or down.
    float greatest_change() const { return greatest_change_; }
    /// Brings a page up to date. Its cost follows what has changed under it.
    std::shared_ptr<const RutPage> page(TileId id);

private:
    struct Node {
        std::shared_ptr<RutPage> page; ///< Null if it is not cached.
        unsigned stale_quarters = 0;   ///< A bit for each child.
    };

    void mark_stale(TileId id, std::vector<TileId>& altered);
    void mark_stale_within(Region pages, std::vector<TileId>& altered);
    void prune(TileId id);
    bool under_coarse_tile(TileId id) const;
    void sample(TileId id, RutPage& page);
    void trim_cache();

    const Ground* ground_;
    int levels_;
    std::vector<glm::vec4> paints_; ///< By `MaterialId`.
    std::map<TileId, Node> nodes_;  ///< Every tile, and its ancestors.
    std::set<TileId> coarse_tiles_;
    std::deque<TileId> cached_; ///< Fine pages, oldest first.
    float greatest_change_ = 0;
};

} // namespace scree
