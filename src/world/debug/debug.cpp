#include "world/debug/pen.h"

namespace scree {

DebugKey key_of(DebugKind kind) {
    switch (kind) {
    case DebugKind::ground: return {"ground", {0.8f, 0.9f, 1}};
    case DebugKind::cave_wall: return {"cave wall", {0.78f, 0.66f, 1}};
    case DebugKind::static_body: return {"static body", {1, 1, 1}};
    case DebugKind::awake_body: return {"awake body", {0.3f, 1, 0.35f}};
    case DebugKind::sleeping_body: return {"sleeping body", {0.35f, 0.55f, 1}};
    case DebugKind::frozen_body: return {"frozen body", {0.55f, 0.85f, 0.8f}};
    case DebugKind::contact: return {"contact", {1, 0.85f, 0.1f}, true};
    case DebugKind::near_contact: return {"near contact", {0.8f, 0.78f, 0.6f}, true};
    case DebugKind::penetration: return {"penetration", {1, 0.1f, 0.1f}};
    case DebugKind::wheel_cast: return {"wheel cast", {1, 1, 0.75f}, true};
    case DebugKind::wheel_on_ground: return {"wheel on ground", {0.1f, 0.95f, 0.95f}};
    case DebugKind::wheel_on_body: return {"wheel on a body", {1, 0.6f, 0.85f}};
    case DebugKind::wheel_in_air: return {"wheel in the air", {0.65f, 0.65f, 0.65f}};
    case DebugKind::weight: return {"weight", {1, 1, 1}, true};
    case DebugKind::wheel_load: return {"wheel load", {0.25f, 0.65f, 1}, true};
    case DebugKind::grip: return {"grip", {0.7f, 1, 0.1f}, true};
    case DebugKind::resistance: return {"soil resistance", {1, 0.25f, 0.2f}, true};
    case DebugKind::blade: return {"soil on blade", {1, 0.3f, 0.9f}, true};
    case DebugKind::solid_load: return {"load on a solid", {0.75f, 0.45f, 1}, true};
    case DebugKind::hot_tile: return {"hot tile", {1, 0.55f, 0.1f}};
    case DebugKind::slumping_tile: return {"slumping soil", {1, 0.35f, 0.7f}};
    case DebugKind::bond: return {"bond", stress_colors[1]};
    case DebugKind::idle_bond: return {"bond, stress unknown", {0.7f, 0.7f, 0.7f}};
    case DebugKind::cracked_bond: return {"cracked bond", {0.45f, 0.08f, 0.3f}};
    case DebugKind::anchor: return {"anchor", {1, 0.3f, 1}, true};
    }
    return {};
}

void add_debug_lines(const World& world, const DebugView& view, std::vector<DebugLine>& lines) {
    DebugPen pen(view, lines);
    if (pen.view().layers.forces)
        draw_burdens(world, pen);
    if (pen.view().layers.tiles)
        draw_active_tiles(world, pen);
    if (pen.view().layers.bonds)
        draw_bonds(world, pen);
}

} // namespace scree
