#include "render/models/vehicle_look.h"

#include "core/fail.h"
#include "io/descriptions/vehicle_model.h"
#include "render/models/coachwork.h"
#include "render/models/running_gear.h"

namespace scree {
namespace {

Model imported(std::span<const ModelPart> parts, const std::vector<Image>& textures, float grime) {
    Model model;
    std::vector<int> renumbered(textures.size(), -1);
    for (const ModelPart& source : parts) {
        Model::Part& part = model.parts.emplace_back();
        part.indices = source.mesh.indices;
        const Finish finish{source.color, source.roughness, source.metallic, 0, grime};
        for (const Vertex& vertex : source.mesh.vertices)
            part.vertices.push_back(
                {vertex.position + to_float(source.mesh.origin), vertex.normal, vertex.u, vertex.v, finish});
        if (source.texture < 0)
            continue;
        if (renumbered[source.texture] < 0) {
            renumbered[source.texture] = static_cast<int>(model.textures.size());
            model.textures.push_back(textures[source.texture]);
        }
        part.texture = renumbered[source.texture];
    }
    return model;
}

} // namespace

Model generated_body(const VehicleDef& vehicle) {
    switch (vehicle.appearance.style) {
    case BodyStyle::buggy: return buggy_body(vehicle);
    case BodyStyle::lorry: return lorry_body(vehicle);
    case BodyStyle::dozer: return dozer_body(vehicle);
    case BodyStyle::rover: return rover_body(vehicle);
    case BodyStyle::truck: break;
    }
    return truck_body(vehicle);
}

Result<VehicleLook> VehicleLook::create(const VehicleDef& vehicle) {
    VehicleLook look;
    look.body_.shade = {vehicle.chassis.size.x, vehicle.chassis.size.z};
    look.body_.headlights = {0, vehicle.chassis.clearance + 0.4f * vehicle.chassis.size.y,
                             vehicle.chassis.size.z / 2};
    if (vehicle.blade)
        look.blade_.emplace(vehicle, *vehicle.blade);
    if (vehicle.appearance.model.empty()) {
        look.body_.model = shared(generated_body(vehicle));
        if (vehicle.running_gear == RunningGear::tracks) {
            look.tracks_.emplace(vehicle);
            return look;
        }
        if (vehicle.running_gear == RunningGear::rocker_bogie)
            look.rocker_bogie_.emplace(vehicle);
        for (const AxleDef& axle : vehicle.axles) {
            look.wheels_.insert(look.wheels_.end(), 2,
                                {shared(wheel_model(axle.wheel, vehicle.appearance.style))});
            if (!look.rocker_bogie_)
                look.axles_.push_back({shared(axle_model(axle))});
        }
        return look;
    }

    const auto file = read_vehicle_model(vehicle.appearance);
    SCREE_TRY(file);
    Model body = imported(file->body, file->textures, 0);
    body.dirt_line = vehicle.chassis.clearance + 2 * vehicle.axles[0].wheel.radius;
    look.body_.model = shared(std::move(body));
    for (std::size_t i = 0; i < std::min(file->wheels.size(), 2 * vehicle.axles.size()); ++i) {
        const ModelWheel& wheel = file->wheels[i];
        look.wheels_.push_back({.model = shared(imported(wheel.parts, file->textures, 0.4f)),
                                .scale = vehicle.axles[i / 2].wheel.radius / wheel.size.radius});
    }
    return look;
}

void VehicleLook::place(const VehicleState& state, const Dirt& dirt, std::vector<Instance>& instances) const {
    const std::size_t first = instances.size();
    instances.emplace_back(body_).pose = state.pose;
    for (std::size_t i = 0; i < std::min(wheels_.size(), state.wheels.size()); ++i)
        instances.emplace_back(wheels_[i]).pose = state.wheels[i].pose;
    place_axles(state, instances);
    if (tracks_)
        tracks_->place(state, instances);
    if (rocker_bogie_)
        rocker_bogie_->place(state, instances);
    if (blade_ && state.blade)
        blade_->place(state.pose, *state.blade, instances);
    for (Instance& instance : std::span(instances).subspan(first))
        instance.dirt = dirt;
}

void VehicleLook::place_axles(const VehicleState& state, std::vector<Instance>& instances) const {
    const Quat body = state.pose.rotation;
    for (std::size_t i = 0; i < std::min(axles_.size(), state.wheels.size() / 2); ++i) {
        const DVec3 left = state.wheels[2 * i].pose.position;
        const DVec3 right = state.wheels[2 * i + 1].pose.position;
        const DVec3 across = rotate(inverse(body), left - right);
        instances.emplace_back(axles_[i]).pose = {
            (left + right) / 2, body * axis_angle({0, 0, 1}, std::atan2(across.y, across.x))};
    }
}

} // namespace scree
