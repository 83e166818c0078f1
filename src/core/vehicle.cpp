#include <scree/vehicle.h>

#include "core/field_checker.h"

#include <fmt/format.h>

namespace scree {
namespace {

void check_chassis(FieldChecker& check, const ChassisDef& chassis) {
    check.set_prefix("chassis.");
    for (const float size : {chassis.size.x, chassis.size.y, chassis.size.z})
        check.range("size", size, 0.02, 50, "m");
    check.range("clearance", chassis.clearance, 0, 10, "m");
    check.range("center_of_mass[0]", chassis.center_of_mass.x, -chassis.size.x / 2, chassis.size.x / 2, "m");
    check.range("center_of_mass[1]", chassis.center_of_mass.y, 0, chassis.clearance + chassis.size.y, "m");
    check.range("center_of_mass[2]", chassis.center_of_mass.z, -chassis.size.z / 2, chassis.size.z / 2, "m");
    check.range("drag_area", chassis.drag_area, 0, 100, "m²");
}

void check_drivetrain(FieldChecker& check, const EngineDef& engine, const GearboxDef& gearbox) {
    check.set_prefix("engine.");
    check.range("max_torque", engine.max_torque, 0.001, 1e6, "N m");
    check.range("min_rpm", engine.min_rpm, 1, 1e5);
    check.range("max_rpm", engine.max_rpm, engine.min_rpm + 1, 1e5);
    check.range("inertia", engine.inertia, 1e-6, 1000, "kg m²");
    check.graph("torque_curve", engine.torque_curve, 1, 2);

    check.set_prefix("gearbox.");
    check.count("ratios", gearbox.ratios.size(), 1, 24);
    for (const float ratio : gearbox.ratios)
        check.range("ratios", ratio, 0.05, 500);
    check.range("reverse_ratio", gearbox.reverse_ratio, 0.05, 500);
    check.range("final_ratio", gearbox.final_ratio, 0.05, 500);
    check.range("shift_up_rpm", gearbox.shift_up_rpm, engine.min_rpm, engine.max_rpm - 1);
    check.range("shift_down_rpm", gearbox.shift_down_rpm, 1, gearbox.shift_up_rpm - 1);
    check.range("shift_time", gearbox.shift_time, 0, 5, "s");
    check.range("clutch_strength", gearbox.clutch_strength, 1e-5, 1e5);
    check.range("limited_slip", gearbox.limited_slip, 1.01, 1e9);
}

void check_axle(FieldChecker& check, const AxleDef& axle) {
    check.range("position", axle.position, -25, 25, "m");
    check.range("track", axle.track, 0.02, 20, "m");
    check.range("wheel.radius", axle.wheel.radius, 0.01, 4, "m");
    check.range("wheel.width", axle.wheel.width, 0.005, 4, "m");
    check.range("wheel_mass", axle.wheel_mass, 0.001, 1e4, "kg");
    check.range("max_steer", axle.max_steer / radians(1.0), -80, 80, "degrees");
    check.range("brake_torque", axle.brake_torque, 0, 1e7, "N m");
    check.range("handbrake_torque", axle.handbrake_torque, 0, 1e7, "N m");
    check.range("drive_share", axle.drive_share, 0, 100);
    check.range("limited_slip", axle.limited_slip, 1.01, 1e9);
    check.range("suspension.travel", axle.suspension.travel, 0.001, 3, "m");
    check.range("suspension.frequency", axle.suspension.frequency, 0.2, 20, "Hz");
    check.range("suspension.damping", axle.suspension.damping, 0, 5);
    check.range("suspension.anti_roll", axle.suspension.anti_roll, 0, 1e7, "N/m");
}

void check_motor(FieldChecker& check, const MotorDef& motor) {
    check.set_prefix("motor.");
    check.range("max_torque", motor.max_torque, 0.001, 1e7, "N m");
    check.range("max_speed", motor.max_speed, 0.001, 1000, "rad/s");
    check.range("acceleration", motor.acceleration, 0.001, 1e4, "rad/s²");
}

void check_blade(FieldChecker& check, const BladeDef& blade) {
    check.set_prefix("blade.");
    check.range("width", blade.width, 0.05, 12, "m");
    check.range("height", blade.height, 0.02, 4, "m");
    check.range("position", blade.position, 0, 30, "m");
    check.range("max_lift", blade.max_lift, 0, 5, "m");
    check.range("max_depth", blade.max_depth, 0, 2, "m");
    check.range("speed", blade.speed, 0.001, 10, "m/s");
}

/// A pivot that is not between what it carries would fold the linkage up.
void check_rocker_bogie(FieldChecker& check, const VehicleDef& vehicle) {
    check.set_prefix("");
    check.require(vehicle.axles.size() == 3, "axles", "must be three for a rocker-bogie");
    if (!check.result())
        return;
    const auto [rocker, bogie] = vehicle.rocker_bogie;
    const float front = vehicle.axles[0].position;
    check.require(vehicle.chassis.center_of_mass.z > bogie.position, "chassis.center_of_mass",
                  "must be ahead of the bogies' pivot");
    check.set_prefix("rocker_bogie.");
    check.require(bogie.position < vehicle.axles[1].position && bogie.position > vehicle.axles[2].position,
                  "bogie.position", "must lie between the second axle and the third");
    check.require(rocker.position < front && rocker.position > bogie.position, "rocker.position",
                  "must lie between the first axle and the bogies' pivot");
    check.range("rocker.height", rocker.height, 0, 10, "m");
    check.range("bogie.height", bogie.height, 0, 10, "m");
}

} // namespace

Result<> validate(const VehicleDef& vehicle) {
    FieldChecker check;
    check.range("mass", vehicle.mass, 0.1, 1e6, "kg");
    check.range("tire_grip", vehicle.tire_grip, 0, 10);
    check.range("steer_time", vehicle.steer_time, 0, 10, "s");
    check.count("axles", vehicle.axles.size(), 2, VehicleDef::max_axles);
    check_chassis(check, vehicle.chassis);
    check_drivetrain(check, vehicle.engine, vehicle.gearbox);
    check_motor(check, vehicle.motor);
    if (vehicle.blade)
        check_blade(check, *vehicle.blade);

    bool driven = false;
    for (std::size_t i = 0; i < vehicle.axles.size(); ++i) {
        const AxleDef& axle = vehicle.axles[i];
        check.set_prefix(fmt::format("axles[{}].", i));
        check_axle(check, axle);
        check.require(i == 0 || axle.position < vehicle.axles[i - 1].position, "position",
                      "must be behind the axle before it");
        driven = driven || axle.drive_share > 0;
    }

    check.set_prefix("");
    check.require(driven, "axles", "must include one with a drive_share above 0");
    if (check.result()) {
        const float balance = vehicle.chassis.center_of_mass.z;
        check.require(balance < vehicle.axles.front().position && balance > vehicle.axles.back().position,
                      "chassis.center_of_mass", "must lie between the first axle and the last");
    }
    if (vehicle.running_gear == RunningGear::rocker_bogie)
        check_rocker_bogie(check, vehicle);
    check.set_prefix("");
    check.color("appearance.color", vehicle.appearance.color);
    check.range("appearance.model_scale", vehicle.appearance.model_scale, 1e-4, 1e4);
    return check.result();
}

} // namespace scree
