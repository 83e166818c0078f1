#include "render/scene_look.h"

#include "core/fail.h"
#include "render/models/figure_model.h"
#include "render/models/prop_model.h"
#include "render/soil_colors.h"

namespace scree {
namespace {

/// A normalized straight line between rotations, which is close enough for the turn of one step.
void blend(Pose& pose, const Pose& other, float share) {
    pose.position = pose.position + (other.position - pose.position) * share;
    const Quat a = pose.rotation;
    const Quat b = other.rotation;
    const float s = std::copysign(share, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    const float r = 1 - share;
    const Quat sum{a.x * r + b.x * s, a.y * r + b.y * s, a.z * r + b.z * s, a.w * r + b.w * s};
    const float size = std::hypot(std::hypot(sum.x, sum.y), std::hypot(sum.z, sum.w));
    pose.rotation = {sum.x / size, sum.y / size, sum.z / size, sum.w / size};
}

void blend(std::span<Pose> poses, std::span<const Pose> others, float share) {
    for (std::size_t i = 0; i < std::min(poses.size(), others.size()); ++i)
        blend(poses[i], others[i], share);
}

void blend(VehicleState& vehicle, const VehicleState& other, float share) {
    blend(vehicle.pose, other.pose, share);
    for (std::size_t i = 0; i < std::min(vehicle.wheels.size(), other.wheels.size()); ++i)
        blend(vehicle.wheels[i].pose, other.wheels[i].pose, share);
    if (vehicle.blade && other.blade)
        blend(*vehicle.blade, *other.blade, share);
    blend(vehicle.rockers, other.rockers, share);
    blend(vehicle.bogies, other.bogies, share);
    for (const int side : {0, 1})
        vehicle.track_travel[side] = std::lerp(vehicle.track_travel[side], other.track_travel[side], share);
}

} // namespace

ScenePoses::ScenePoses(const Scene& scene) {
    for (int i = 0; std::cmp_less(i, scene.def().vehicles.size()); ++i)
        vehicles.push_back(scene.vehicle(i));
    for (const Figure& figure : scene.figures())
        for (const Limb& limb : figure)
            limbs.push_back(limb.pose);
    for (int i = 0; std::cmp_less(i, scene.def().walkers.size()); ++i)
        walkers.push_back(scene.walker(i).pose);
    for (int i = 0; std::cmp_less(i, scene.def().props.size()); ++i)
        props.push_back(scene.prop_pose(i));
    for (const SolidId id : scene.world().solids())
        solids.push_back({id, scene.world().solid(id)->pose});
}

void ScenePoses::blend_toward(const ScenePoses& earlier, float share) {
    for (std::size_t i = 0; i < vehicles.size(); ++i)
        blend(vehicles[i], earlier.vehicles[i], share);
    blend(limbs, earlier.limbs, share);
    blend(walkers, earlier.walkers, share);
    blend(props, earlier.props, share);
    for (SolidPose& solid : solids) {
        const auto before = std::ranges::lower_bound(earlier.solids, solid.id, {}, &SolidPose::id);
        if (before != earlier.solids.end() && before->id == solid.id)
            blend(solid.pose, before->pose, share);
    }
}

Scenery scenery_of(const Scene& scene) {
    const SceneDef& def = scene.def();
    return {.by_height = def.coloring.by_height,
            .water_level = def.coloring.water_level,
            .overlay = scene.overlay().rgba.empty() ? nullptr : &scene.overlay(),
            .tread_marks = !def.vehicles.empty(),
            .image_named = [&scene](const std::string& name) { return scene.image(name); },
            .start = def.terrain.planet.start};
}

Result<SceneLook> SceneLook::create(const Scene& scene) {
    const SceneDef& def = scene.def();
    SceneLook look;
    for (const SceneVehicle& vehicle : def.vehicles) {
        auto made = VehicleLook::create(vehicle.def);
        SCREE_TRY(made);
        look.vehicles_.push_back(std::move(*made));
    }
    look.soiling_.resize(def.vehicles.size());
    for (const PropDef& prop : def.props)
        look.props_.push_back(
            {.model = shared(prop_model(prop)), .dirt = {churned(def.soils, 0).color, 0.8f}});
    for (int number = 0; const Figure& figure : scene.figures()) {
        for (const Limb& limb : figure)
            look.limbs_.push_back({.model = shared(limb_model(limb, number))});
        ++number;
    }
    return look;
}

void SceneLook::gather_dirt(const Scene& scene) {
    constexpr double soiling_distance = 8; // m in which a vehicle takes on most of a soil's look.
    for (int i = 0; std::cmp_less(i, soiling_.size()); ++i) {
        auto& [dirt, distance] = soiling_[i];
        const auto& wheels = scene.vehicle(i).wheels;
        const auto grounded = std::ranges::find_if(wheels, &WheelState::on_ground);
        if (grounded == wheels.end())
            continue;
        const Material soil = churned(scene.world().soils(), grounded->material);
        const auto share =
            static_cast<float>(1 - std::exp(-std::abs(scene.distance(i) - distance) / soiling_distance));
        const float tint = dirt.amount > 0 ? share : 1;
        dirt.color = mixed(dirt.color, soil.color, tint);
        dirt.wetness = std::lerp(dirt.wetness, soil.wetness, tint);
        dirt.amount = std::lerp(dirt.amount, std::min(1.0f, 0.6f + 0.5f * soil.wetness), share);
        distance = scene.distance(i);
    }
}

std::vector<Instance> SceneLook::instances(const ScenePoses& poses, bool first_person) const {
    std::vector<Instance> instances = props_;
    for (std::size_t i = 0; i < props_.size(); ++i)
        instances[i].pose = poses.props[i];
    for (std::size_t i = first_person ? std::tuple_size_v<Figure> : 0; i < limbs_.size(); ++i)
        instances.push_back({limbs_[i].model, poses.limbs[i]});
    for (std::size_t i = 0; i < vehicles_.size(); ++i)
        vehicles_[i].place(poses.vehicles[i], soiling_[i].dirt, instances);
    return instances;
}

} // namespace scree
