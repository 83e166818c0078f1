// All that a world knows of one of its solids.
#pragma once

#include "solid/stress.h"

#include <scree/world.h>

namespace scree {

/// What holds a solid up, as its definition gave it.
struct Supports {
    bool ground = false;
    std::vector<Box> boxes;
    std::vector<SolidId> solids;
    DVec3 up{};            ///< In the solid's frame.
    double ground_top = 0; ///< No ground under the solid lies further that way than this.
};

/// A hit of this step, in the solid's frame.
struct LandedHit {
    Hit hit;
    bool through; ///< Nothing stands behind it, so what it breaks off leaves by the far side.
};

/// It pushes some way, and not without limit.
inline bool is_possible(const Load& load) {
    return length(load.force) > 0 && std::isfinite(length(load.force));
}

/// What a solid above puts on this one.
struct Burden {
    SolidId from;
    Load load;
};

/// All of it but its solver. A copy costs little.
struct SolidRecord {
    const Matter& matter() const { return *matter_of(state.solid); }
    Matter& change_matter() {
        struck = true;
        matter_hash = nullptr;
        return *own_matter(state.solid);
    }

    SolidId id;
    SolidState state;
    Box bounds; ///< In its own frame. They may be too large.
    double mass = 0;
    double first_mass = 0; ///< When it was placed, came loose or broke up. 0 until that step has settled.
    float breakup = 1;
    bool debris = false; ///< It came off another solid.

    Supports supports;
    Anchors anchors;

    // What the next step must look into.
    bool disturbed = false;
    bool struck = false;        ///< Its matter is its own, and has changes that have not been published.
    bool unexplored = true;     ///< Nothing is known of its anchors or its pieces.
    std::vector<LumpId> shaken; ///< Whatever held these has changed.
    std::vector<LumpId> torn;   ///< These have lost their anchors.
    std::vector<LandedHit> blasts;

    std::vector<Load> loads; ///< Those of this step.
    std::vector<Burden> burdens;

    std::shared_ptr<const HashMemo> matter_hash; ///< Shared by the snapshots that have this same matter.
};

struct PlacedSolid : SolidRecord {
    std::optional<StressSolver> stress; ///< Unset if it is loose, or if its definition asked for none.
};

} // namespace scree
