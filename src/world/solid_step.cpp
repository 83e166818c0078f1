// The order of a step for solids, the landing of hits, and the budget for debris.
#include "solid/hits.h"
#include "solid/recast.h"
#include "solid/shapes.h"
#include "world/solid_world.h"

namespace scree {
namespace {

/// In the solid's frame, and without its volumes.
Impact impact_of(const QueuedHit::Target& target) {
    if (const Hit* hit = std::get_if<Hit>(&target.change))
        return {target.solid, hit->position, hit->direction, hit->radius};
    const DVec3 side = target.reach.max - target.reach.min;
    return {
        target.solid, target.reach.min + side / 2, {}, static_cast<float>((side.x + side.y + side.z) / 6)};
}

} // namespace

void SolidWorld::step(Events& events) {
    impacts_.clear();
    crumbs_.clear();
    refusals_.clear();
    for (const GroundChange& change : events.ground_changes)
        shake_anchors(change.bounds, {});
    // Hits are the costly part of a step. What can wait gives way to them, though never twice running.
    const int landed = land_hits(queue_, budget_.hits_per_step);
    debris_rested_ = landed > 0 && !debris_rested_;
    land_hits(debris_queue_, debris_rested_ ? 0 : std::max(budget_.hits_per_step / 16, 1));
    stress_rested_ = (!impacts_.empty() || table_.has_additions()) && !stress_rested_;
    settle_disturbed();
    solve_stress(stress_rested_ ? 0 : budget_.stress_per_step);
    settle_disturbed();
    keep_debris_in_budget();

    table_.publish(events);
    events.impacts = impacts_;
    events.crumbs = crumbs_;
    events.refusals = refusals_;
    events.edit_count += hit_count_;
}

/// Each solid that a hit reaches counts against the budget, but one hit is never spread over two steps.
int SolidWorld::land_hits(HitQueue& queue, int budget) {
    queue.begin_step();
    int landed = 0;
    while (landed < budget && !queue.empty()) {
        const QueuedHit queued = queue.pop();
        for (const QueuedHit::Target& target : queued.targets) {
            if (PlacedSolid* placed = table_.find(target.solid)) {
                land(*placed, target);
                ++landed;
            }
        }
    }
    return landed;
}

void SolidWorld::land(PlacedSolid& placed, const QueuedHit::Target& target) {
    Damage shift;
    if (const auto renewed = std::visit(
            [&](const auto& change) { return recast(placed.state.solid, change, context(), shift); },
            target.change)) {
        const double first_mass = placed.first_mass;
        std::ignore = replace(placed.id, *renewed); // It fails only if nothing is left.
        placed.first_mass = first_mass;
        totals_.removed += shift.volumes[0].removed;
        totals_.added += shift.volumes[0].added;
    }
    Matter& matter = placed.change_matter();
    const Hit* hit = std::get_if<Hit>(&target.change);
    Impact impact = impact_of(target);

    damage_.volumes.clear();
    damage_.crumbs.clear();
    const std::size_t changed_before = matter.structure.changed().size();
    const Result<> done = std::visit(
        [&](const auto& change) { return strike(matter, change, context(), damage_); }, target.change);
    if (!done)
        refusals_.push_back(done.error());
    disturb(placed);
    if (damage_.volumes.empty() && matter.structure.changed().size() == changed_before)
        return;

    // A hit that moves nothing shows what it struck. That search can visit every lump, so no other makes it.
    if (hit != nullptr && damage_.volumes.empty())
        if (const LumpId struck = lump_near(matter, hit->position, hit->direction); struck != no_lump)
            impact.material = matter.structure.lump(struck).material;
    double most = 0;
    for (const MaterialVolume& moved : damage_.volumes) {
        impact.removed += moved.removed;
        impact.added += moved.added;
        placed.mass += (moved.added - moved.removed) * materials()[moved.material].density;
        if (moved.removed + moved.added > most) {
            most = moved.removed + moved.added;
            impact.material = moved.material;
        }
    }
    totals_.removed += impact.removed;
    totals_.added += impact.added;
    if (impact.added > impact.removed) {
        placed.bounds = merged(placed.bounds, target.reach);
        table_.place(placed);
        survey_.measure_ground(placed);
    }
    if (hit)
        placed.blasts.push_back({*hit, !placed.state.solid.contains(
                                           hit->position + to_double(hit->direction) * (hit->depth * 1.05))});

    const Pose& pose = placed.state.pose;
    impact.position = from_local(pose, impact.position);
    impact.direction = rotate(pose.rotation, impact.direction);
    impacts_.push_back(impact);
    for (Crumb crumb : damage_.crumbs) {
        crumb.position = from_local(pose, crumb.position);
        crumb.velocity = rotate(pose.rotation, crumb.velocity);
        crumbs_.push_back(crumb);
    }
}

/// Something that may hold solids up has changed within a box: a solid, or else the ground.
void SolidWorld::shake_anchors(const Box& box, SolidId changed) {
    const Box near = expanded(box, 0.05);
    for (const SolidId id : anchored_) {
        if (!overlaps(table_.bounds(id), near))
            continue;
        PlacedSolid& placed = *table_.find(id);
        if (changed ? std::ranges::count(placed.supports.solids, changed) == 0 : !placed.supports.ground)
            continue;
        if (placed.unexplored)
            continue;
        const Box local = bounds_of(near, to_local(placed.state.pose, Pose{}));
        for (const Anchor& anchor : placed.anchors.all()) {
            const Structure& structure = placed.matter().structure;
            if (structure.alive(anchor.lump) && overlaps(structure.lump(anchor.lump).bounds, local)) {
                placed.shaken.push_back(anchor.lump);
                disturb(placed);
            }
        }
    }
}

/// Counts a piece that is taken out of the world, and leaves a crumb to show where it went.
void SolidWorld::retire(const Solid& solid, const Pose& pose) {
    const MassProperties mass = solid.mass_properties(materials());
    totals_.retired += mass.volume;
    ++totals_.pieces_retired;
    const Box bounds = solid.bounds();
    const DVec3 side = bounds.max - bounds.min;
    const double size = std::min(std::sqrt(mass.volume / std::max({side.x, side.y, side.z})), 0.25);
    if (const LumpId lump = lump_near(*matter_of(solid), mass.center, {}); lump != no_lump && size > 0.01)
        crumbs_.push_back({.position = from_local(pose, mass.center),
                           .size = static_cast<float>(size),
                           .material = matter_of(solid)->structure.lump(lump).material});
}

void SolidWorld::keep_debris_in_budget() {
    if (totals_.loose <= budget_.max_pieces)
        return;
    std::vector<std::pair<double, SolidId>> debris;
    for (const SolidId id : table_.ids())
        if (const PlacedSolid& placed = *table_.find(id); placed.debris)
            debris.emplace_back(placed.mass, id);
    const auto excess = std::min<std::ptrdiff_t>(totals_.loose - budget_.max_pieces, std::ssize(debris));
    std::ranges::partial_sort(debris, debris.begin() + excess);
    for (const auto& [mass, id] : std::span(debris).first(excess)) {
        PlacedSolid& placed = *table_.find(id);
        retire(placed.state.solid, placed.state.pose);
        erase(placed);
    }
}

} // namespace scree
