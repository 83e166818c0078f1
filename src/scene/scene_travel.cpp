// Keeping the physics with the player, and setting vehicles down on a planet.
#include "scene/scene_state.h"

#include "core/fail.h"
#include "scene/placement.h"
#include "scene/recording/scene_input.h"

namespace scree {

Result<> Scene::State::follow(DVec3 position, Vec3 velocity) {
    const auto moved = adapter->follow(position);
    SCREE_TRY(moved);
    origin_shifts += int{*moved};
    if (preparer)
        preparer->look_ahead(position, velocity);
    return {};
}

Result<> Scene::State::follow_player() {
    if (player_of(def) == Player::walker)
        return follow(adapter->pose_of(walkers[0].walker.body()).position, walkers[0].walker.velocity());
    if (!vehicles.empty())
        return follow(adapter->pose_of(vehicles[0].vehicle.body()).position, vehicles[0].state.velocity);
    return {};
}

Result<> Scene::State::stand(std::size_t vehicle, const Berth& berth) {
    const Stage there = stage().around(berth.position);
    const DVec2 way = horizontal(rotate(inverse(there.frame_at({}).rotation), berth.forward));
    const Pose pose = standing_pose(there, def.vehicles[vehicle].def, {},
                                    length(way) > 1e-6 ? way * (1 / length(way)) : heading_vector(0));
    if (vehicle == 0 && player_of(def) != Player::walker)
        SCREE_TRY(follow(pose.position, {}));
    DrivenVehicle& v = vehicles[vehicle];
    SCREE_TRY(v.vehicle.place(pose));
    v.vehicle.read_state(v.state);
    return {};
}

Result<> Scene::teleport(int vehicle, LatLon place) {
    if (!world().planet())
        return fail(ErrorCode::invalid_value, "only a planet has latitudes and longitudes to teleport to");
    if (vehicle < 0 || std::cmp_greater_equal(vehicle, state_->vehicles.size()))
        return fail(ErrorCode::not_found, "the scene has no vehicle {}", vehicle);
    if (!(std::abs(place.latitude) <= radians(90.0)) || !std::isfinite(place.longitude))
        return fail(ErrorCode::invalid_value,
                    "a latitude must be from -90 to 90 degrees and a longitude finite, not {:g},{:g}",
                    place.latitude / radians(1.0), place.longitude / radians(1.0));
    place.longitude = std::remainder(place.longitude, radians(360.0));

    DrivenVehicle& v = state_->vehicles[vehicle];
    const Quat on_the_map = state_->stage().around(v.state.pose.position).from_world(v.state.pose).rotation;
    const DVec3 forward = rotate(on_the_map, DVec3{0, 0, 1});
    const Berth berth{world().planet()->ground_at(direction_of(place)),
                      heading_at(place, 0) * -forward.z + heading_at(place, radians(90.0)) * forward.x};
    SCREE_TRY(state_->stand(vehicle, berth));
    v.driver.restart({berth.position, rotate(v.state.pose.rotation, DVec3{0, 0, 1})});
    record({input::Teleport{vehicle, place}});
    return {};
}

Pose Scene::to_world(DVec3 point) const {
    return state_->stage().to_world(point);
}

const Pose& Scene::physics_frame() const {
    return state_->adapter->frame();
}

PatchId Scene::focus_patch() const {
    const Planet* planet = world().planet();
    return planet ? patch_at(physics_frame().position, planet->physics_level()) : PatchId{};
}

int Scene::origin_shifts() const {
    return state_->origin_shifts;
}

int Scene::recoveries(int vehicle) const {
    return state_->vehicles[vehicle].recoveries;
}

} // namespace scree
