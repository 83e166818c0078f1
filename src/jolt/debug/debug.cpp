#include <scree/jolt_debug.h>

#include "jolt/debug/layers.h"

namespace scree::jolt {

std::vector<const JPH::Body*> bodies_in_view(const Adapter& adapter, const DebugPen& pen) {
    JPH::BodyIDVector ids;
    adapter.physics().GetBodies(ids);
    std::vector<std::pair<double, const JPH::Body*>> found;
    for (const JPH::BodyID id : ids) {
        const JPH::Body& body = *adapter.physics().GetBodyLockInterfaceNoLock().TryGetBody(id);
        if (id == adapter.ground_body() || !body.IsRigidBody() || !body.IsInBroadPhase())
            continue;
        const DVec3 center = to_local(center_of_mass_of(adapter, body), pen.view().center);
        const double distance =
            std::sqrt(body.GetShape()->GetLocalBounds().GetSqDistanceTo(to_jolt(to_float(center))));
        if (distance <= pen.view().radius)
            found.emplace_back(distance, &body);
    }
    std::ranges::stable_sort(found, {}, [](const auto& entry) { return entry.first; });
    std::vector<const JPH::Body*> bodies;
    bodies.reserve(found.size());
    for (const auto& [distance, body] : found)
        bodies.push_back(body);
    return bodies;
}

void add_debug_lines(const Adapter& adapter, const DebugView& view, std::vector<DebugLine>& lines) {
    DebugPen pen(view, lines);
    const DebugLayers layers = pen.view().layers;
    const auto bodies =
        layers.contacts || layers.colliders ? bodies_in_view(adapter, pen) : std::vector<const JPH::Body*>();
    draw_vehicles(adapter, pen);
    if (layers.contacts)
        draw_contacts(adapter, bodies, pen);
    scree::add_debug_lines(adapter.world(), view, lines);
    if (layers.colliders)
        draw_colliders(adapter, bodies, pen);
}

} // namespace scree::jolt
