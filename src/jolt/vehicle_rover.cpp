// Six motors on a rocker-bogie, steered at the corners.
#include "jolt/frame.h"
#include "jolt/vehicle_drive.h"
#include "jolt/vehicle_linkage.h"

namespace scree::jolt {
namespace {

class RoverDrive final : public Drive {
public:
    RoverDrive(const VehicleDef& vehicle, JPH::VehicleConstraint& jolt_vehicle)
        : Drive(vehicle, jolt_vehicle), controller_(&MotorWheels::of(jolt_vehicle)),
          linkage_(vehicle, *controller_) {
        controller_->SetDriverInput(0, 1, 0, 0);
        controller_->before_solving = [this](float dt) { linkage_.step(dt); };
    }

    /// Every wheel rolls round one centre, level with the axles that do not steer.
    bool drive(const DriverInput& input, float dt) override {
        const MotorDef& motor = def().motor;
        travel_ = motor_speed(travel_, input.throttle, std::max(input.brake, input.handbrake), motor, dt);
        const float curvature = -input.steer / turning_radius(); // Positive to the left.

        std::array<float, Linkage::wheel_count> spins{};
        float excess = 1;
        for (std::size_t i = 0; i < spins.size(); ++i) {
            const AxleDef& axle = def().axles[i / 2];
            const float forward = 1 - curvature * side_of(i) * axle.track / 2;
            const float leftward = axle.max_steer == 0 ? 0 : curvature * (axle.position - pivot_of(def()));
            controller_->wheel(i).steer(JPH::ATan2(leftward, std::max(forward, 1e-3f)));
            spins[i] =
                travel_ * radius() * std::sqrt(forward * forward + leftward * leftward) / axle.wheel.radius;
            excess = std::max(excess, std::abs(spins[i]) / motor.max_speed);
        }
        for (std::size_t i = 0; i < spins.size(); ++i)
            controller_->wheel(i).motor.aim(spins[i] / excess, limits(i).max_torque);
        return travel_ != 0;
    }

    void command(std::span<const WheelCommand> wheels, float dt) override {
        travel_ = speed() / radius();
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            MotorWheel& wheel = controller_->wheel(i);
            wheel.motor.obey(wheels[i], limits(i));
            wheel.steer_toward(wheels[i].steer_angle, def().axles[i / 2], def().steer_time, dt);
        }
    }

    void read_state(VehicleState& state) const override { linkage_.read_state(state); }

    void match(const VehicleState& state) override {
        travel_ = state.speed / radius();
        linkage_.set_joints(JPH::Vec3::sZero(), JPH::Vec3::sZero());
        for (std::size_t i = 0; i < Linkage::wheel_count; ++i)
            controller_->wheel(i).motor = {};
    }

    DriveMemory memory() const override {
        return {.wheels = controller_->memory(),
                .travel = travel_,
                .joint_angles = from_jolt(linkage_.angles()),
                .joint_speeds = from_jolt(linkage_.speeds())};
    }

    void recall(const DriveMemory& memory) override {
        controller_->recall(memory.wheels);
        travel_ = memory.travel;
        linkage_.set_joints(to_jolt(memory.joint_angles), to_jolt(memory.joint_speeds));
    }

private:
    float radius() const { return def().axles.front().wheel.radius; }

    MotorDef limits(std::size_t wheel) const {
        return def().axles[wheel / 2].drive_share > 0 ? def().motor : MotorDef{.max_torque = 0};
    }

    /// At full lock, which the inner wheel of some axle has then reached.
    float turning_radius() const {
        float least = 0;
        for (const AxleDef& axle : def().axles)
            if (axle.max_steer != 0)
                least = std::max(least, axle.track / 2 + std::abs((axle.position - pivot_of(def())) /
                                                                  JPH::Tan(axle.max_steer)));
        return least > 0 ? least : def().axles.front().track; // With no steering it skids.
    }

    MotorWheels* controller_;
    Linkage linkage_;
    float travel_ = 0; ///< rad/s asked of a front wheel, driving straight.
};

} // namespace

std::unique_ptr<Drive> make_rover_drive(const VehicleDef& def, JPH::VehicleConstraint& constraint) {
    return std::make_unique<RoverDrive>(def, constraint);
}

} // namespace scree::jolt
