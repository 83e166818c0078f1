// Shares the stress solver's budget among the solids that need it, and breaks what it finds overloaded.
#include "world/solid_world.h"

namespace scree {
namespace {

Screw sum_of(std::span<const Load> loads) {
    Screw sum;
    for (const Load& load : loads)
        sum = sum + Screw::force_at(load.point, load.force);
    return sum;
}

/// By a tenth, or as much as by moving a quarter of a metre. Less is the jitter of a physics engine.
bool differs_much(const Screw& now, const Screw& then, DVec3 middle) {
    const double force = std::max(length(now.linear), length(then.linear));
    const Screw change = now - then;
    const double moment = length(then.angular - cross(middle, then.linear));
    return length(change.linear) > 0.1 * force ||
           length(change.angular - cross(middle, change.linear)) > 0.25 * force + 0.02 * moment;
}

} // namespace

/// The solids take turns, so that one which is never left in peace does not starve the rest.
void SolidWorld::solve_stress(std::ptrdiff_t budget) {
    const std::size_t first = next_to_solve_;
    for (std::size_t i = 0; i < anchored_.size(); ++i) {
        const std::size_t turn = (first + i) % anchored_.size();
        PlacedSolid& placed = *table_.find(anchored_[turn]);
        if (!placed.stress)
            continue;
        loads_.assign(placed.loads.begin(), placed.loads.end());
        placed.loads.clear();
        for (const Burden& burden : placed.burdens)
            loads_.push_back(burden.load);
        StressSolver& solver = *placed.stress;
        if (solver.settled() &&
            differs_much(sum_of(loads_), solver.solved_load(), (placed.bounds.min + placed.bounds.max) / 2))
            solver.reload();
        if (solver.settled() || budget <= 0)
            continue;

        const LoadedSolid loaded{&placed.matter(), &placed.anchors, materials(),
                                 on_planet_ ? placed.supports.up * -length(gravity_)
                                            : rotate(inverse(placed.state.pose.rotation), gravity_),
                                 loads_};
        // It stops where another bit of work like the last would overrun.
        for (std::ptrdiff_t work = 0; !solver.settled() && budget > work; budget -= work)
            work = static_cast<std::ptrdiff_t>(solver.advance(loaded));
        if (!solver.settled())
            budget = 0;
        if (solver.settled())
            apply_verdict(placed, loaded);
        next_to_solve_ = turn + 1;
    }
}

void SolidWorld::apply_verdict(PlacedSolid& placed, const LoadedSolid& loaded) {
    const StressSolver& solver = *placed.stress;
    placed.state.stress = solver.shares();
    for (const SolidId id : placed.supports.solids) {
        PlacedSolid* below = table_.find(id);
        if (below == nullptr || !below->stress)
            continue;
        std::erase_if(below->burdens, [&](const Burden& burden) { return burden.from == placed.id; });
        const Pose relative = to_local(below->state.pose, placed.state.pose);
        for (const Anchor& anchor : placed.anchors.all())
            if (const Load load = solver.reaction(loaded, anchor); anchor.on == id && is_possible(load))
                below->burdens.push_back(
                    {placed.id, {from_local(relative, load.point), rotate(relative.rotation, load.force)}});
    }

    const Failures& failures = solver.failures();
    for (const BondId bond : failures.bonds)
        placed.change_matter().structure.crack(bond);
    for (const LumpId lump : failures.anchors) {
        placed.anchors.drop(lump);
        placed.torn.push_back(lump);
    }
    totals_.bonds_broken += failures.bonds.size() + failures.anchors.size();
    if (!failures.bonds.empty() || !failures.anchors.empty())
        disturb(placed);
}

} // namespace scree
