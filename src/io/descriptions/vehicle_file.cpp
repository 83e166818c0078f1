// The keys of a vehicle file.
#include <scree/descriptions.h>

#include "io/descriptions/description.h"
#include "io/descriptions/vehicle_model.h"

namespace scree {
namespace {

Fields chassis_fields(ChassisDef& chassis) {
    return {field("size", chassis.size), field("clearance", chassis.clearance),
            field("center_of_mass", chassis.center_of_mass), field("drag_area", chassis.drag_area)};
}

Fields engine_fields(EngineDef& engine) {
    return {field("max_torque", engine.max_torque), field("min_rpm", engine.min_rpm),
            field("max_rpm", engine.max_rpm), field("inertia", engine.inertia),
            field("torque_curve", engine.torque_curve.points)};
}

Fields gearbox_fields(GearboxDef& gearbox) {
    return {field("ratios", gearbox.ratios),
            field("reverse_ratio", gearbox.reverse_ratio),
            field("final_ratio", gearbox.final_ratio),
            field("shift_up_rpm", gearbox.shift_up_rpm),
            field("shift_down_rpm", gearbox.shift_down_rpm),
            field("shift_time", gearbox.shift_time),
            field("clutch_strength", gearbox.clutch_strength),
            field("limited_slip", gearbox.limited_slip)};
}

Fields suspension_fields(SuspensionDef& suspension) {
    return {field("travel", suspension.travel), field("frequency", suspension.frequency),
            field("damping", suspension.damping), field("anti_roll", suspension.anti_roll)};
}

Fields axle_fields(AxleDef& axle) {
    return {field("position", axle.position),
            field("track", axle.track),
            group("wheel", {field("radius", axle.wheel.radius), field("width", axle.wheel.width)}),
            field("wheel_mass", axle.wheel_mass),
            angle("max_steer", axle.max_steer),
            field("brake_torque", axle.brake_torque),
            field("handbrake_torque", axle.handbrake_torque),
            field("drive_share", axle.drive_share),
            field("limited_slip", axle.limited_slip),
            group("suspension", suspension_fields(axle.suspension))};
}

Fields motor_fields(MotorDef& motor) {
    return {field("max_torque", motor.max_torque), field("max_speed", motor.max_speed),
            field("acceleration", motor.acceleration)};
}

FieldRule pivot_field(std::string key, Pivot& pivot) {
    return group(std::move(key), {field("position", pivot.position), field("height", pivot.height)});
}

Fields blade_fields(BladeDef& blade) {
    return {field("width", blade.width),         field("height", blade.height),
            field("position", blade.position),   field("max_lift", blade.max_lift),
            field("max_depth", blade.max_depth), field("speed", blade.speed)};
}

/// An object fits a blade, and null takes it off.
FieldRule blade_field(std::optional<BladeDef>& blade) {
    BladeDef sample;
    const auto read_blade = [&blade](const Node& node) -> Result<> {
        if (!node.is(Json::Kind::null))
            return read_fields(node, blade_fields(blade ? *blade : blade.emplace()));
        blade.reset();
        return {};
    };
    return {"blade", read_blade, paths_of(blade_fields(sample), ".")};
}

Fields appearance_fields(Appearance& appearance) {
    return {choice<BodyStyle>("style", appearance.style, {"truck", "buggy", "lorry", "dozer", "rover"}),
            field("color", appearance.color), field("model", appearance.model),
            field("model_scale", appearance.model_scale)};
}

/// Naming a model, or scaling one, gives the vehicle the model's measurements.
FieldRule appearance_field(VehicleDef& vehicle) {
    FieldRule appearance = group("appearance", appearance_fields(vehicle.appearance));
    appearance.read = [&vehicle, read_keys = appearance.read](const Node& node) -> Result<> {
        SCREE_TRY(read_keys(node));
        if (vehicle.appearance.model.empty() || !(node.json.find("model") || node.json.find("model_scale")))
            return {};
        if (const auto scale = node.find("model_scale"); scale && vehicle.appearance.model_scale <= 0)
            return scale->must_be("above 0");
        if (const auto fitted = fit_to_model(vehicle); !fitted)
            return fail_in(node.path + ".model", fitted.error());
        return {};
    };
    return appearance;
}

FieldRule axles_field(VehicleDef& vehicle) {
    FieldRule axles = list("axles", vehicle.axles, Entries::inherited, axle_fields);
    axles.read = [&vehicle, read_entries = axles.read](const Node& node) -> Result<> {
        const std::size_t before = vehicle.axles.size();
        SCREE_TRY(read_entries(node));
        if (!vehicle.appearance.model.empty() && vehicle.axles.size() != before)
            return node.must_be(fmt::format("a list of {}, one for each of the model's axles", before));
        return {};
    };
    return axles;
}

Fields vehicle_fields(VehicleDef& vehicle) {
    // The appearance comes first, so that measurements given beside a model win over the model's own.
    return {appearance_field(vehicle),
            field("mass", vehicle.mass),
            field("tire_grip", vehicle.tire_grip),
            field("steer_time", vehicle.steer_time),
            choice<RunningGear>("running_gear", vehicle.running_gear, {"wheels", "tracks", "rocker_bogie"}),
            group("chassis", chassis_fields(vehicle.chassis)),
            group("engine", engine_fields(vehicle.engine)),
            group("gearbox", gearbox_fields(vehicle.gearbox)),
            group("motor", motor_fields(vehicle.motor)),
            group("rocker_bogie", {pivot_field("rocker", vehicle.rocker_bogie.rocker),
                                   pivot_field("bogie", vehicle.rocker_bogie.bogie)}),
            blade_field(vehicle.blade),
            axles_field(vehicle)};
}

} // namespace

const Format<VehicleDef> vehicle_format{"vehicle", vehicle_fields};

Result<VehicleDef> read_vehicle(const std::filesystem::path& name_or_file) {
    return load(vehicle_format, name_or_file);
}

} // namespace scree
