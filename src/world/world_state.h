// What a world is made of.
#pragma once

#include "core/fail.h"
#include "world/globe.h"
#include "world/solid_world.h"
#include "world/stream/journal.h"

namespace scree {

struct World::State {
    State(const WorldDef& def, TractSettings shared, std::unique_ptr<HeightField> field)
        : settings(std::move(shared)), flat(std::move(field)),
          globe(def.planet ? std::make_unique<Globe>(def, settings, flat.field().scalar) : nullptr),
          ground(flat.field(), globe.get()), solids(def, ground, flat.field().scalar),
          quantizer(flat.field().grid.origin(), def.ground.soil_cell) {}

    template <class Work>
    Result<> add(const Work& work) {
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
    SolidWorld solids;
    Quantizer quantizer;
    std::weak_ptr<Journal> journal;
};

/// For the files that save, send and inspect a world.
struct WorldAccess {
    using State = World::State;
    static State& state(const World& world) { return *world.state_; }
};

} // namespace scree
