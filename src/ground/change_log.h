// Gathers changes until a step hands them out as events.
#pragma once

#include "ground/rect.h"

#include <vector>

namespace scree {

class ChangeLog {
public:
    struct Lists {
        std::vector<GroundChange> changes;
        std::vector<TileId> tiles;
    };

    Lists& pending() { return pending_; }
    void add(const GroundChange& change) { pending_.changes.push_back(change); }

    /// Notes every tile whose mesh depends on `samples`: a mesh includes the first row and column of the
    /// next tile, and its normals look one sample further.
    void add_tiles(int level, Rect samples, Rect extent) {
        const Rect reach{samples.x0 - 2, samples.z0 - 2, samples.x1 + 1, samples.z1 + 1};
        for_each((reach & extent).blocks(tile_shift),
                 [&](int x, int z) { pending_.tiles.push_back({level, x, z}); });
    }

    /// The events stay valid until the next call, whatever is added meanwhile.
    Events publish() {
        std::swap(pending_, published_);
        pending_.changes.clear();
        pending_.tiles.clear();
        auto& tiles = published_.tiles;
        std::ranges::sort(tiles);
        tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
        return {published_.changes, tiles};
    }

private:
    Lists pending_, published_;
};

} // namespace scree
