#include "cli/readings.h"

#include <fmt/format.h>

namespace scree {
namespace {

constexpr int world_digits = 12;
/// m/s. Below it a wheel is at rest, and ratios of its speeds are only noise.
constexpr double resting_speed = 1e-3;

double slip_ratio(double tread_speed, double ground_speed) {
    const double faster = std::abs(tread_speed) >= std::abs(ground_speed) ? tread_speed : ground_speed;
    return std::abs(faster) < resting_speed ? 0 : (tread_speed - ground_speed) / faster;
}

double slip_angle(double leftward, double forward) {
    return std::hypot(leftward, forward) < resting_speed ? 0 : std::atan2(leftward, std::abs(forward));
}

double flag(bool value) {
    return value ? 1 : 0;
}

} // namespace

std::string Reading::text() const {
    return fmt::format("{:.{}g}", value + 0.0, digits); // The sum drops the sign of a zero.
}

std::vector<Reading> chassis_readings(const Scene& scene) {
    const VehicleState& state = scene.vehicle(0);
    const auto [position, rotation] = state.pose;
    return {{"time_s", std::round(scene.time() * 1e9) / 1e9, world_digits},
            {"x_m", position.x, world_digits},
            {"y_m", position.y, world_digits},
            {"z_m", position.z, world_digits},
            {"qx", rotation.x},
            {"qy", rotation.y},
            {"qz", rotation.z},
            {"qw", rotation.w},
            {"vx_m_s", state.velocity.x},
            {"vy_m_s", state.velocity.y},
            {"vz_m_s", state.velocity.z},
            {"wx_rad_s", state.angular_velocity.x},
            {"wy_rad_s", state.angular_velocity.y},
            {"wz_rad_s", state.angular_velocity.z},
            {"speed_m_s", state.speed}};
}

std::vector<Reading> wheel_readings(const Scene& scene, std::size_t wheel) {
    const WheelState& state = scene.vehicle(0).wheels[wheel];
    const double tread_speed = state.spin * scene.def().vehicles[0].def.axles[wheel / 2].wheel.radius;
    const double ground_speed = tread_speed - state.longitudinal_slip;
    return {{"load_n", state.load},
            {"slip", slip_ratio(tread_speed, ground_speed)},
            {"slip_angle_rad", slip_angle(state.lateral_slip, ground_speed)},
            {"sinkage_m", state.sinkage},
            {"longitudinal_force_n", state.longitudinal_force},
            {"lateral_force_n", state.lateral_force},
            {"torque_nm", state.torque},
            {"spin_rad_s", state.spin},
            {"steer_angle_rad", state.steer_angle},
            {"on_ground", flag(state.on_ground)},
            {"on_firm_base", flag(state.on_firm_base)}};
}

} // namespace scree
