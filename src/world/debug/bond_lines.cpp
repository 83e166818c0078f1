// The structure of standing solids: bonds in the colours of their stress, anchors, and loads.
#include "world/debug/pen.h"
#include "world/world_state.h"

namespace scree {
namespace {

Color stress_color(float share) {
    constexpr std::size_t last = stress_colors.size() - 1;
    const float place = std::sqrt(std::clamp(share, 0.0f, 1.0f)) * last;
    const std::size_t below = std::min(static_cast<std::size_t>(place), last - 1);
    const Color a = stress_colors[below];
    const Color b = stress_colors[below + 1];
    const float t = place - static_cast<float>(below);
    return {std::lerp(a.r, b.r, t), std::lerp(a.g, b.g, t), std::lerp(a.b, b.b, t)};
}

/// As of the last solve. While the next is under way, the bond is taken to carry all that it could have.
std::optional<float> stress_in(const Bond& bond, const PlacedSolid& placed, Materials materials) {
    const std::span<const float> lumps = placed.state.stress;
    if (!placed.stress || std::max(bond.first, bond.second) >= lumps.size())
        return std::nullopt;
    const float most = std::min(lumps[bond.first], lumps[bond.second]);
    return std::min(most, placed.stress->share(placed.matter().structure, materials, bond).value_or(most));
}

void draw_structure(const PlacedSolid& placed, Materials materials, DebugPen& pen) {
    const Structure& structure = placed.matter().structure;
    const auto draw = [&](DebugKind kind, Color color, LumpId lump, const Joint& joint) {
        pen.line(kind, from_local(placed.state.pose, structure.lump(lump).volume.centroid()),
                 from_local(placed.state.pose, to_double(joint.center)), color);
    };
    for (const Anchor& anchor : placed.anchors.all())
        if (structure.alive(anchor.lump))
            draw(DebugKind::anchor, key_of(DebugKind::anchor).color, anchor.lump, anchor.joint);
    for (BondId id = 0; id < structure.bond_end() && !pen.full(); ++id) {
        const Bond& bond = structure.bond(id);
        if (bond.first == no_lump)
            continue;
        const auto share = bond.cracked ? std::nullopt : stress_in(bond, placed, materials);
        const DebugKind unloaded = bond.cracked ? DebugKind::cracked_bond : DebugKind::idle_bond;
        for (const LumpId lump : {bond.first, bond.second})
            draw(share ? DebugKind::bond : unloaded, share ? stress_color(*share) : key_of(unloaded).color,
                 lump, bond.joint);
    }
}

template <class Visit>
void for_each_standing(const World& world, const Box& box, const Visit& visit) {
    const SolidTable& table = WorldAccess::state(world).solids.table();
    for (const SolidId id : table.ids())
        if (const PlacedSolid& placed = *table.find(id);
            !placed.state.loose && overlaps(table.bounds(id), box))
            visit(placed);
}

} // namespace

void draw_bonds(const World& world, DebugPen& pen) {
    for_each_standing(world, pen.box(),
                      [&](const PlacedSolid& placed) { draw_structure(placed, world.materials(), pen); });
}

void draw_burdens(const World& world, DebugPen& pen) {
    for_each_standing(world, pen.box(), [&](const PlacedSolid& placed) {
        const Pose& pose = placed.state.pose;
        for (const Burden& burden : placed.burdens)
            pen.force(DebugKind::solid_load, from_local(pose, burden.load.point),
                      rotate(pose.rotation, burden.load.force));
    });
}

} // namespace scree
