// A vehicle as plain data, for any physics engine. docs/vehicles.md describes its file.
//
// The vehicle's frame has +Z forward, +Y up and +X to the left. Its origin is on level ground under the
// middle of the chassis, as the vehicle stands under Earth's gravity.
#pragma once

#include <scree/graph.h>
#include <scree/material.h>
#include <scree/result.h>
#include <scree/wheel.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace scree {

struct ChassisDef {
    Vec3 size{1.85f, 1.35f, 4.7f};   ///< m: the box that collides.
    float clearance = 0.45f;         ///< m from the ground to the box.
    Vec3 center_of_mass{0, 0.6f, 0}; ///< m
    float drag_area = 1.6f;          ///< m²: frontal area times the coefficient of air drag.
};

struct EngineDef {
    float max_torque = 480; ///< N m
    float min_rpm = 900;
    float max_rpm = 5200;
    float inertia = 0.5f;                                 ///< kg m²
    Graph torque_curve{{0, 0.7f}, {0.5f, 1}, {1, 0.75f}}; ///< Share of `max_rpm` to share of `max_torque`.
};

/// An automatic gearbox.
struct GearboxDef {
    std::vector<float> ratios{3.8f, 2.3f, 1.5f, 1.05f, 0.8f};
    float reverse_ratio = 3.6f;
    float final_ratio = 4.1f; ///< In the differentials.
    float shift_up_rpm = 4000;
    float shift_down_rpm = 1800;
    float shift_time = 0.25f;   ///< s
    float clutch_strength = 12; ///< N m for each rad/s of slip.
    /// Between axles: the ratio of speeds at which all torque goes to the slower. Above 1; large is open.
    float limited_slip = 1.3f;
};

struct SuspensionDef {
    float travel = 0.34f;    ///< m from full droop to the bump stop.
    float frequency = 1.3f;  ///< Hz, under this axle's share of the mass.
    float damping = 0.55f;   ///< 1 is critical.
    float anti_roll = 12000; ///< N/m
};

/// Two wheels. In every list of wheels, axle a has its left at 2a and its right at 2a + 1.
struct AxleDef {
    float position = 0; ///< m forward of the origin.
    float track = 1.7f; ///< m between the middles of the tyres.
    Wheel wheel{0.43f, 0.32f};
    float wheel_mass = 40;      ///< kg each. Sets their inertia; `VehicleDef::mass` includes it.
    float max_steer = 0;        ///< rad. Negative steers against the driver, as a rear axle may.
    float brake_torque = 3500;  ///< N m on each wheel.
    float handbrake_torque = 0; ///< N m on each wheel.
    float drive_share = 1;      ///< Of the engine's torque, relative to the other axles. 0 is undriven.
    float limited_slip = 1.3f;  ///< As `GearboxDef::limited_slip`, between the two wheels.
    SuspensionDef suspension{};
};

/// How the axles' wheels are carried and driven.
enum class RunningGear : std::uint8_t {
    wheels, ///< On springs, driven by the engine through differentials.
    /// The wheels of each side are the road wheels of a track as wide as they are. It steers by skidding.
    tracks,
    /// Three axles, with a motor in each wheel. On each side the front wheel is on a rocker, and the other
    /// two are on a bogie that hangs from it. A differential keeps the chassis midway between the rockers.
    rocker_bogie,
};

/// A hinge of a rocker-bogie, as seen from the side.
struct Pivot {
    float position = 0; ///< m forward of the origin.
    float height = 0;   ///< m above it.
};

struct RockerBogieDef {
    Pivot rocker{0, 0.6f};      ///< On the chassis.
    Pivot bogie{-0.45f, 0.42f}; ///< On the rocker.
};

/// The motor in each wheel of a rocker-bogie, or at the first road wheel of each track, after its gearing.
struct MotorDef {
    float max_torque = 120; ///< N m
    float max_speed = 6;    ///< rad/s
    float acceleration = 3; ///< rad/s² at which it follows a driver's throttle. Wheel commands act at once.
};

/// An upright plate across the front, which the driver raises and lowers.
struct BladeDef {
    float width = 3;         ///< m
    float height = 1.1f;     ///< m
    float position = 2.7f;   ///< m forward of the origin.
    float max_lift = 0.8f;   ///< m that its edge rises above the origin. It starts there.
    float max_depth = 0.25f; ///< m that its edge drops below the origin.
    float speed = 0.5f;      ///< m/s at which it rises and drops.
};

enum class BodyStyle : std::uint8_t { truck, buggy, lorry, dozer, rover };

/// For renderers only.
struct Appearance {
    BodyStyle style = BodyStyle::truck; ///< The body to generate, if there is no model.
    Color color{0.78f, 0.33f, 0.1f};
    std::filesystem::path model{}; ///< A glTF file whose wheels are nodes with "wheel" in their names.
    float model_scale = 1;
};

struct VehicleDef {
    static constexpr int max_axles = 8;

    std::string name = "vehicle";
    float mass = 2400;       ///< kg
    float tire_grip = 1;     ///< Multiplies the ground's grip.
    float steer_time = 0.4f; ///< s from straight ahead to full lock.
    RunningGear running_gear = RunningGear::wheels;
    ChassisDef chassis{};
    EngineDef engine{};            ///< Only for plain wheels.
    GearboxDef gearbox{};          ///< Only for plain wheels.
    RockerBogieDef rocker_bogie{}; ///< Only for a rocker-bogie.
    MotorDef motor{};              ///< For tracks and a rocker-bogie.
    std::optional<BladeDef> blade{};
    /// At least two, front first.
    std::vector<AxleDef> axles{{.position = 1.45f, .max_steer = radians(34.0f)},
                               {.position = -1.45f, .handbrake_torque = 6000}};
    Appearance appearance{};
};

/// Names the first field that is impossible, by its path in a vehicle file.
Result<> validate(const VehicleDef& vehicle);

struct DriverInput {
    float throttle = 0;  ///< -1 to 1. Against the direction of travel it brakes first, then reverses.
    float steer = 0;     ///< -1 (left) to 1 (right).
    float brake = 0;     ///< 0 to 1
    float handbrake = 0; ///< 0 to 1
    float blade = 0;     ///< -1 lowers it and 1 raises it. At 0 it stays.
};

/// What a robot's controller asks of one wheel.
struct WheelCommand {
    std::optional<float> speed{}; ///< rad/s to hold, positive forward.
    float torque = 0;             ///< N m, positive forward, if there is no `speed`.
    float steer_angle = 0;        ///< rad about the vehicle's +Y: positive is to the left.
};

struct WheelState {
    Pose pose{};                  ///< In the world, with steering and spin. Local +X is the vehicle's left.
    bool on_ground = false;       ///< On Scree's ground, not in the air or on a body.
    float load = 0;               ///< N
    float spin = 0;               ///< rad/s, positive forward.
    float longitudinal_slip = 0;  ///< m/s, as in `WheelImprint`.
    float lateral_slip = 0;       ///< m/s
    float sinkage = 0;            ///< m
    MaterialId material = 0;      ///< If `on_ground`.
    float forward_speed = 0;      ///< m/s of the hub along the wheel's heading.
    float longitudinal_force = 0; ///< N from the ground, forward: traction less resistance.
    float lateral_force = 0;      ///< N from the ground, to the left.
    float torque = 0;             ///< N m with which the ground resists the wheel's spin.
    bool on_firm_base = false;    ///< Bekker soil could not carry the load.
    float steer_angle = 0;        ///< rad, as in `WheelCommand`. Only in a `VehicleState`.
};

struct VehicleState {
    Pose pose{};
    Vec3 velocity{}; ///< m/s in the world.
    float speed = 0; ///< m/s, positive forward.
    float rpm = 0;
    int gear = 0; ///< -1 is reverse and 0 neutral.
    std::vector<WheelState> wheels{};
    /// The middle of the blade's cutting edge, in the world, with the vehicle's axes.
    std::optional<Pose> blade{};
    /// m that the left and the right track have run, positive forward.
    std::array<double, 2> track_travel{};
    /// Of a rocker-bogie, left then right, in the world. Each is at its pivot, in the plane of the wheels
    /// that it carries, and has the vehicle's axes on level ground.
    std::array<Pose, 2> rockers{}, bogies{};
    Vec3 angular_velocity{}; ///< rad/s in the world.
};

} // namespace scree
