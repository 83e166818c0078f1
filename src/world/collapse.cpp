// What follows a change to a solid: its anchors are reviewed, and all that nothing holds comes loose.
#include "core/trig.h"
#include "solid/hits.h"
#include "solid/shapes.h"
#include "world/solid_world.h"

namespace scree {
namespace {

/// About how many pieces a solid breaks up into, if it has the lumps for them.
constexpr double breakup_pieces = 64;

/// The velocity that this step's blasts give to a piece, in its own frame. One that is heavier than what a
/// blast could have thrown whole is slower in proportion.
Vec3 kick_of(const PlacedSolid& parent, const MassProperties& piece) {
    Vec3 kick{};
    for (const auto& [hit, through] : parent.blasts) {
        if (hit.pattern == Pattern::slice || hit.pattern == Pattern::crack) {
            // These only part it from the rest.
            const DVec3 away = piece.center - hit.position;
            const bool ahead = dot(away, to_double(hit.direction)) > 0;
            if (hit.pattern == Pattern::slice && length(away) < 2 * hit.radius)
                kick = kick + hit.direction * (hit.kick * (ahead ? 0.1f : -0.1f));
            continue;
        }
        const double nearness = std::clamp(2 - distance_from_path(hit, piece.center) / hit.radius, 0.0, 1.0);
        const double lightness =
            std::min(1.0, hit.radius * hit.radius * (hit.radius + hit.depth) / piece.volume);
        kick = kick + throw_from(hit, piece.center, through) * static_cast<float>(nearness * lightness);
    }
    return rotate(parent.state.pose.rotation, kick);
}

/// Tears out every anchor, and cracks the solid along a coarse grid.
void break_up(PlacedSolid& placed) {
    placed.first_mass = 0;
    if (placed.state.solid.empty())
        return;
    Structure& structure = placed.change_matter().structure;
    const double size = power(placed.state.solid.volume() / breakup_pieces, 1.0 / 3) * 1.5;
    const auto box_of = [&](LumpId lump) {
        const DVec3 place = structure.lump(lump).volume.centroid() / size;
        return DVec3{std::floor(place.x), std::floor(place.y), std::floor(place.z)};
    };
    for (BondId id = 0; id < structure.bond_end(); ++id)
        if (const Bond& bond = structure.bond(id);
            bond.first != no_lump && box_of(bond.first) != box_of(bond.second))
            structure.crack(id);
    for (const Anchor& anchor : placed.anchors.all())
        placed.torn.push_back(anchor.lump);
    placed.anchors = {};
}

void sort_unique(std::vector<LumpId>& lumps) {
    std::ranges::sort(lumps);
    lumps.erase(std::ranges::unique(lumps).begin(), lumps.end());
}

} // namespace

/// Settling one solid may disturb those that it holds up, which then follow in the same step.
void SolidWorld::settle_disturbed() {
    for (std::size_t i = 0; i < disturbed_.size(); ++i) // NOLINT(modernize-loop-convert): it grows.
        if (PlacedSolid* placed = table_.find(disturbed_[i]))
            settle(*placed);
    disturbed_.clear();
}

void SolidWorld::settle(PlacedSolid& placed) {
    const bool damaged = placed.struck || placed.debris;
    bool dropped = false;
    for (bool again = true; again; dropped |= again) {
        // A solid that nothing has changed stays shared with its copies.
        if (placed.struck)
            own_matter(placed.state.solid)->remesh(context());
        review_anchors(placed);
        if (placed.mass < (1 - placed.breakup) * placed.first_mass && placed.breakup < 1)
            break_up(placed);
        again = drop_loose_pieces(placed);
    }
    placed.disturbed = false;
    placed.blasts.clear();
    if (placed.first_mass == 0)
        placed.first_mass = placed.mass;

    const bool worn_away = damaged && placed.state.loose && placed.mass < budget_.critical_mass;
    if (placed.state.solid.empty()) {
        erase(placed);
    } else if (worn_away) {
        retire(placed.state.solid, placed.state.pose);
        erase(placed);
    } else if (dropped) {
        placed.bounds = placed.state.loose ? placed.state.solid.bounds() : placed.bounds;
        table_.place(placed);
    }
}

void SolidWorld::review_anchors(PlacedSolid& placed) {
    if (placed.state.loose)
        return;
    const Structure& structure = placed.matter().structure;
    lumps_.clear();
    if (placed.unexplored) {
        placed.anchors = {};
        survey_.measure_ground(placed);
        for (LumpId id = 0; id < structure.lump_end(); ++id)
            lumps_.push_back(id);
    } else {
        std::ranges::copy_if(structure.changed(), std::back_inserter(lumps_),
                             [&](LumpId id) { return structure.reshaped(id); });
    }
    if (placed.stress && (placed.unexplored || !structure.changed().empty() || !placed.torn.empty()))
        placed.stress->restart(lumps_);
    if (!placed.shaken.empty() && !placed.unexplored) {
        lumps_.insert(lumps_.end(), placed.shaken.begin(), placed.shaken.end());
        sort_unique(lumps_);
    }
    placed.shaken.clear();
    if (survey_.survey(placed, lumps_) && placed.stress)
        placed.stress->restart();
}

/// True if any came off, which may have changed the lumps that remain.
bool SolidWorld::drop_loose_pieces(PlacedSolid& placed) {
    const Structure& structure = placed.matter().structure;
    const auto anchored = [&](LumpId lump) { return placed.anchors.has(lump); };
    lumps_.assign(structure.changed().begin(), structure.changed().end());
    lumps_.insert(lumps_.end(), placed.torn.begin(), placed.torn.end());
    const bool was_new = std::exchange(placed.unexplored, false);
    const LumpGroups& loose =
        was_new ? connectivity_.find_all_loose(structure, anchored)
                : connectivity_.find_loose(structure, lumps_, anchored, !placed.torn.empty());
    placed.torn.clear();
    publish_changes(placed);

    // If all of it is loose, the largest piece goes on as the solid itself.
    std::size_t kept = loose.size();
    if (loose.size() > 0 && loose.lump_count() == placed.matter().structure.lump_count())
        kept = loose.largest(placed.matter().structure);
    if (kept < loose.size() && survey_.is_buried(placed, loose[kept]))
        kept = loose.size();
    const bool all_loose = kept < loose.size();
    for (std::size_t i = 0; i < loose.size(); ++i)
        if (i != kept)
            drop_piece(placed, loose[i]);
    if (all_loose && !placed.state.loose) {
        let_go(placed);
        placed.state.loose = true;
        placed.debris = !was_new;
        placed.first_mass = 0;
        ++totals_.loose;
        totals_.pieces_detached += was_new ? 0 : 1;
        table_.note_piece(
            {placed.id, placed.id, kick_of(placed, placed.state.solid.mass_properties(materials()))});
    }
    return loose.size() > (all_loose ? 1 : 0);
}

void SolidWorld::publish_changes(PlacedSolid& placed) {
    if (!std::exchange(placed.struck, false))
        return;
    const Matter& matter = placed.matter();
    for (const PartId part : matter.changed_parts())
        table_.note_part(placed.id, part);
    if (!placed.state.loose && !matter.changed_parts().empty())
        shake_anchors(table_.bounds(placed.id), placed.id);
    own_matter(placed.state.solid)->forget_changes();
}

void SolidWorld::drop_piece(PlacedSolid& parent, std::span<const LumpId> lumps) {
    const bool buried = survey_.is_buried(parent, lumps);
    Solid solid = as_solid(detach(parent.change_matter(), lumps, context()));
    const MassProperties mass = solid.mass_properties(materials());
    parent.mass -= mass.mass;
    if (solid.empty())
        return;
    if (buried || mass.mass < budget_.critical_mass) {
        const std::size_t crumb = crumbs_.size();
        retire(solid, parent.state.pose);
        if (crumb < crumbs_.size())
            crumbs_[crumb].velocity = kick_of(parent, mass);
        return;
    }
    PlacedSolid& piece = table_.add(std::move(solid), parent.state.pose, parent.state.user_data, materials());
    piece.state.loose = piece.debris = true;
    piece.unexplored = false;
    piece.breakup = parent.breakup;
    ++totals_.loose;
    ++totals_.pieces_detached;
    table_.note_piece({piece.id, parent.id, kick_of(parent, mass)});
    queue_.inherit(parent.id, piece);
    debris_queue_.inherit(parent.id, piece);
}

/// The solid stops being anchored, and so stops holding or burdening any other.
void SolidWorld::let_go(PlacedSolid& placed) {
    std::erase(anchored_, placed.id);
    shake_anchors(table_.bounds(placed.id), placed.id);
    for (const SolidId id : placed.supports.solids)
        if (PlacedSolid* below = table_.find(id))
            std::erase_if(below->burdens, [&](const Burden& burden) { return burden.from == placed.id; });
    placed.supports = {};
    placed.anchors = {};
    placed.stress.reset();
    placed.state.stress = {};
}

} // namespace scree
