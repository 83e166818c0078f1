// What a world keeps for the sake of snapshots. Nothing that a step does depends on it.
#pragma once

#include <scree/world.h>

namespace scree {

class SolidTable;

class History {
public:
    /// `flat` is as it was made.
    History(const WorldDef& def, const HeightField& flat);
    ~History();

    /// Adds what restoring has changed since the last call. It comes after the step's work, which would
    /// otherwise answer those changes.
    void add_news(const SolidTable& table, Events& events);

    struct State;
    const std::unique_ptr<State> state;
};

} // namespace scree
