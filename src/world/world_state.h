// What a world is made of.
#pragma once

#include "cave/cave_world.h"
#include "core/fail.h"
#include "ground/ground_access.h"
#include "world/globe.h"
#include "world/snapshot/history.h"
#include "world/solid_world.h"
#include "world/stream/journal.h"

namespace scree {

struct World::State {
    State(const WorldDef& def, TractSettings shared, std::unique_ptr<HeightField> field)
        : settings(std::move(shared)), flat(std::move(field)),
          globe(def.planet ? std::make_unique<Globe>(def, settings, flat.field().scalar) : nullptr),
          ground(ground_of(flat.field(), globe.get())), caves(&ground, def.ground.cave_cell),
          solids(def, ground, flat.field().scalar),
          quantizer(flat.field().grid.origin(), def.ground.soil_cell), history(def, flat.field()) {
        flat.field().caves = settings.caves = &caves;
    }

    template <class Work>
    Result<> add(const Work& work) {
        if constexpr (std::is_same_v<Work, Edit> || std::is_same_v<Work, Crater>) {
            const Result<bool> claimed =
                caves.claim(work, globe ? globe->edits_queued() : flat.edits_queued());
            SCREE_TRY(claimed);
            if (*claimed) {
                globe ? globe->skip_edit() : flat.skip_edit();
                return {};
            }
        } else if (caves.claim(work)) {
            return {};
        }
        return globe ? globe->add(work) : flat.add(work);
    }

    Result<> check_flat() const {
        if (globe)
            return fail(ErrorCode::invalid_value, "a planet has no one lattice for a region to lie on");
        return {};
    }

    /// Tells the journal of a call that has succeeded. `make()` is called only if there is one.
    template <class Make>
    void note(const Make& make) const {
        if (const auto reader = journal.lock())
            reader->note(make());
    }

    TractSettings settings;
    Tract flat;
    std::unique_ptr<Globe> globe;
    Ground ground;
    CaveWorld caves;
    SolidWorld solids;
    Quantizer quantizer;
    std::weak_ptr<Journal> journal;
    History history;
};

/// For the files that save, send and inspect a world.
struct WorldAccess {
    using State = World::State;
    static State& state(const World& world) { return *world.state_; }
};

} // namespace scree
