// A world's solids, and the hits that wait for them, as a snapshot holds them.
#pragma once

#include "world/hit_queue.h"

namespace scree {

struct SolidImage {
    SolidRecord record; ///< Without `state.stress`, which would point into the world.
    std::shared_ptr<const StressProgress> stress{};
    bool shows_stress = false; ///< The solver's shares are in `state.stress`.
    bool announced = true;     ///< The events have told of its id.
};

struct SlotImage {
    std::uint32_t generation = 0; ///< Of the last solid that it held. 0 if there has been none.
    std::optional<SolidImage> solid{};
};

/// Each slot may have come from another world than these did. So they only give an order to what the slots
/// say: what they list wrongly is ignored, and what they leave out comes last.
struct SolidBooks {
    std::vector<std::uint32_t> free, freed;
    std::vector<SolidId> added, removed; ///< Since the last events.
    std::vector<SolidId> anchored, disturbed;

    HitQueue queue, debris_queue;
    bool debris_rested = false, stress_rested = false;
    std::uint64_t next_to_solve = 0;
    float least_toughness = Material{}.toughness;
    SolidTotals totals; ///< Only those that run on.
    std::uint64_t hit_count = 0;
};

struct SolidsImage {
    std::vector<SlotImage> slots;
    SolidBooks books;
};

} // namespace scree
