// One step of a scene.
#include "scene/scene_state.h"

#include "core/fail.h"
#include "scene/placement.h"

namespace scree {
namespace {

template <class T>
void append_to(std::vector<T>& all, std::span<const T> more) {
    all.insert(all.end(), more.begin(), more.end());
}

} // namespace

/// For `take_changes`.
void Scene::State::keep(const Events& events) {
    if (!keep_changes)
        return;
    append_to(changes.ground, events.ground_changes);
    append_to(changes.tiles, events.tiles);
    append_to(changes.patch_tiles, events.patch_tiles);
    append_to(changes.caves, events.caves);
    append_to(changes.solids, events.solids_added);
    append_to(changes.solids, events.solids_removed);
    for (const PartChange& change : events.parts)
        if (changes.solids.empty() || changes.solids.back() != change.solid)
            changes.solids.push_back(change.solid);
}

Result<> Scene::State::step_physics(double dt) {
    // First, so that the pieces which it removes lose their bodies before anyone can take a snapshot.
    if (!def.sky.space)
        SCREE_TRY(pieces.update(*adapter));
    const auto short_dt = static_cast<float>(dt);
    for (DrivenVehicle& v : vehicles) {
        if (v.wheel_commands)
            v.vehicle.drive(*v.wheel_commands, short_dt);
        else if (!adapter->frozen(v.vehicle.body()))
            v.vehicle.drive(v.driver.input(ground(), v.state, time, dt), short_dt);
        else
            v.vehicle.drive(DriverInput{}, short_dt);
    }
    for (GuidedWalker& w : walkers)
        w.walker.walk(w.plan.velocity(horizontal(stage().from_world(w.walker.pose().position)), time, dt),
                      short_dt);
    SCREE_TRY(physics.update(short_dt));
    for (GuidedWalker& w : walkers)
        SCREE_TRY(w.walker.tread(short_dt));
    SCREE_TRY(solids->animate(time + dt));
    SCREE_TRY(edit_script.play(*world, *solids, time, dt));
    solids->remember(edit_script.take_hits());
    SCREE_TRY(step_world(dt));

    SCREE_TRY(follow_player());
    watch_bodies();
    pose_figures();
    time += dt;
    return {};
}

Result<> Scene::State::step_world(double dt) {
    const auto events = adapter->step(static_cast<float>(dt));
    SCREE_TRY(events);
    edits = events->edit_count;
    impacts.add(events->impacts, time);
    crumbs.add(events->crumbs, time);
    keep(*events);
    return {};
}

/// Nothing falls for ever: a vehicle or a walker comes back to the map, and a loose body is stopped.
void Scene::State::watch_bodies() {
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
        DrivenVehicle& v = vehicles[i];
        const DVec3 before = v.state.pose.position;
        v.vehicle.read_state(v.state);
        const DVec3 moved = v.state.pose.position - before;
        v.distance += length(moved - ground().up(before) * dot(moved, ground().up(before)));
        if (adapter->frozen(v.vehicle.body()))
            continue;
        if (v.watch.update(ground(), v.state.pose.position) || v.driver.needs_recovery()) {
            ++v.recoveries;
            recover(i);
        }
    }
    for (GuidedWalker& w : walkers)
        if (!adapter->frozen(w.walker.body()) && w.watch.update(ground(), w.walker.pose().position))
            w.walker.place(nearest_on_map(stage(), horizontal(w.walker.carriage().position), 1));
    JPH::BodyInterface& bodies = physics.system().GetBodyInterfaceNoLock();
    for (LooseBody& loose : loose_bodies)
        if (bodies.IsActive(loose.body) &&
            loose.watch.update(ground(), adapter->to_world(bodies.GetPosition(loose.body)).position))
            bodies.DeactivateBody(loose.body);
}

void Scene::State::recover(std::size_t vehicle) {
    DrivenVehicle& v = vehicles[vehicle];
    if (world->planet()) {
        const Berth here{v.state.pose.position, rotate(v.state.pose.rotation, DVec3{0, 0, 1})};
        std::ignore = stand(vehicle, v.driver.rescue().value_or(here)); // It fails only for NaN.
        return;
    }
    const VehicleDef& model = def.vehicles[vehicle].def;
    const DVec2 here = horizontal(v.state.pose.position);
    const DVec2 place = nearest_on_map(ground(), here, 1.5 * model.chassis.size.z);
    // From the edge it faces inward, so that it does not drive straight off again.
    DVec2 way = place != here ? place - here : horizontal(rotate(v.state.pose.rotation, DVec3{0, 0, 1}));
    way = length(way) > 1e-6 ? way * (1 / length(way)) : heading_vector(0);
    if (v.vehicle.place(standing_pose(ground(), model, place, way)))
        v.vehicle.read_state(v.state);
}

void Scene::State::pose_figures() {
    figures.clear();
    for (const GuidedWalker& w : walkers)
        figures.push_back(w.walker.figure());
    for (const jolt::Ragdoll& ragdoll : ragdolls)
        figures.push_back(ragdoll.figure());
}

} // namespace scree
