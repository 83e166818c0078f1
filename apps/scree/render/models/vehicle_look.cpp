#include "render/models/vehicle_look.h"

#include "core/fail.h"
#include "io/descriptions/vehicle_model.h"
#include "render/models/coachwork.h"
#include "render/models/running_gear.h"

namespace scree {
namespace {

std::shared_ptr<const Model> shared(Model model) {
    return std::make_shared<const Model>(std::move(model));
}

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
    case BodyStyle::dozer:
    case BodyStyle::rover:
    case BodyStyle::truck: break;
    }
    return truck_body(vehicle);
}

Result<VehicleLook> VehicleLook::create(const VehicleDef& vehicle) {
    VehicleLook look;
    look.body_.shade = {vehicle.chassis.size.x, vehicle.chassis.size.z};
    if (vehicle.appearance.model.empty()) {
        look.body_.model = shared(generated_body(vehicle));
        for (const AxleDef& axle : vehicle.axles) {
            look.wheels_.insert(look.wheels_.end(), 2,
                                {shared(wheel_model(axle.wheel, vehicle.appearance.style))});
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

void VehicleLook::place(const Pose& body, std::span<const Pose> wheels, const Dirt& dirt,
                        std::vector<Instance>& instances) const {
    const auto add = [&](Instance instance, const Pose& pose) {
        instance.pose = pose;
        instance.dirt = dirt;
        instances.push_back(std::move(instance));
    };
    add(body_, body);
    for (std::size_t i = 0; i < std::min(wheels_.size(), wheels.size()); ++i)
        add(wheels_[i], wheels[i]);
    for (std::size_t i = 0; i < std::min(axles_.size(), wheels.size() / 2); ++i) {
        const DVec3 left = wheels[2 * i].position;
        const DVec3 right = wheels[2 * i + 1].position;
        const DVec3 across = rotate(inverse(body.rotation), left - right);
        add(axles_[i],
            {(left + right) / 2, body.rotation * axis_angle({0, 0, 1}, std::atan2(across.y, across.x))});
    }
}

} // namespace scree
