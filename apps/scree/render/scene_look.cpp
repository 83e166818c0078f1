#include "render/scene_look.h"

#include "core/fail.h"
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

void blend(std::vector<Pose>& poses, const std::vector<Pose>& others, float share) {
    if (poses.size() == others.size())
        for (std::size_t i = 0; i < poses.size(); ++i)
            blend(poses[i], others[i], share);
}

} // namespace

ScenePoses::ScenePoses(const Scene& scene) {
    for (int i = 0; std::cmp_less(i, scene.def().vehicles.size()); ++i) {
        Vehicle& vehicle = vehicles.emplace_back(Vehicle{scene.vehicle(i).pose});
        for (const WheelState& wheel : scene.vehicle(i).wheels)
            vehicle.wheels.push_back(wheel.pose);
    }
    for (int i = 0; std::cmp_less(i, scene.def().props.size()); ++i)
        props.push_back(scene.prop_pose(i));
}

void ScenePoses::blend_toward(const ScenePoses& earlier, float share) {
    for (std::size_t i = 0; i < vehicles.size(); ++i) {
        blend(vehicles[i].body, earlier.vehicles[i].body, share);
        blend(vehicles[i].wheels, earlier.vehicles[i].wheels, share);
    }
    blend(props, earlier.props, share);
}

Result<SceneLook> SceneLook::create(const SceneDef& def) {
    SceneLook look;
    for (const SceneVehicle& vehicle : def.vehicles) {
        auto made = VehicleLook::create(vehicle.def);
        SCREE_TRY(made);
        look.vehicles_.push_back(std::move(*made));
    }
    look.soiling_.resize(def.vehicles.size());
    for (const PropDef& prop : def.props)
        look.props_.push_back({.model = std::make_shared<const Model>(prop_model(prop)),
                               .dirt = {churned(def.soils, 0).color, 0.8f}});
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
        dirt.color = {std::lerp(dirt.color.r, soil.color.r, tint),
                      std::lerp(dirt.color.g, soil.color.g, tint),
                      std::lerp(dirt.color.b, soil.color.b, tint)};
        dirt.wetness = std::lerp(dirt.wetness, soil.wetness, tint);
        dirt.amount = std::lerp(dirt.amount, std::min(1.0f, 0.6f + 0.5f * soil.wetness), share);
        distance = scene.distance(i);
    }
}

std::vector<Instance> SceneLook::instances(const ScenePoses& poses) const {
    std::vector<Instance> instances = props_;
    for (std::size_t i = 0; i < props_.size(); ++i)
        instances[i].pose = poses.props[i];
    for (std::size_t i = 0; i < vehicles_.size(); ++i)
        vehicles_[i].place(poses.vehicles[i].body, poses.vehicles[i].wheels, soiling_[i].dirt, instances);
    return instances;
}

} // namespace scree
