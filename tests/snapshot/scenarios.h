// Short, busy runs of a world, whose inputs follow from a seed, the step and what the world holds.
#pragma once

#include <scree/world.h>

#include <functional>
#include <ostream>

namespace scree::test {

inline constexpr double scenario_dt = 1.0 / 60;

struct Scenario {
    std::string name;
    std::function<WorldDef()> def;
    /// Makes one step's calls, without stepping. With another `seed` they are other calls.
    std::function<void(World&, int step, int seed)> queue;
    int steps = 0;
    int busy_step = 0; ///< An early one, at which much is queued and under way.

    World make() const;
    /// Queues and steps from one step up to another.
    void play(World& world, int from, int to, int seed = 0) const;

    /// Of a new world that has played `count` steps, and has the calls of the next in its queues.
    Snapshot snapshot_after(int count) const;

    friend std::ostream& operator<<(std::ostream& out, const Scenario& scenario) {
        return out << scenario.name;
    }
};

/// Wheels in both soil models, bodies, a blade, digs, dumps, craters, replaced heights and holes, and
/// retuning.
Scenario earthworks_scenario();
/// Wheels that rut more ground than the memory cap holds.
Scenario memory_cap_scenario();
/// All of the first that a planet allows, where six patches meet, with room for two of their maps.
Scenario planet_scenario();
/// A tower and what rests on it, brought down with small budgets, so that hits wait and stress is
/// unconverged.
Scenario collapse_scenario();
/// Solids of all five methods, hit, cut, added to and painted, with a budget that makes most of that wait.
Scenario methods_scenario();
/// A tunnel that is dug into a hill, and filled, under a wall.
Scenario cave_scenario();

/// The order is that of the fuzz target's first byte, so add only at the end.
std::vector<Scenario> all_scenarios();

/// Changes if anything in the events does.
std::uint64_t digest_of(const Events& events);
/// Of all that a host can ask of the world: its hash, totals, bounds, poses, stress and what some rays meet.
std::uint64_t digest_of(const World& world);

/// Queues some of everything, steps and asks questions, on any world. Only a crash or a hang can fail.
void exercise(World& world);

} // namespace scree::test
