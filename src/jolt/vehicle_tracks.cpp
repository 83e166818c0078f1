// Two tracks, steered by running one faster than the other.
#include "jolt/vehicle_drive.h"

namespace scree::jolt {
namespace {

/// The share of their top speed at which the tracks turn the vehicle on the spot.
constexpr float pivot_speed = 0.5f;

class TrackDrive final : public Drive {
public:
    TrackDrive(const VehicleDef& vehicle, JPH::VehicleConstraint& jolt_vehicle)
        : Drive(vehicle, jolt_vehicle), controller_(&MotorTracks::of(jolt_vehicle)) {}

    bool drive(const DriverInput& input, float dt) override {
        const MotorDef& motor = def().motor;
        const float brake = std::max(input.brake, input.handbrake);
        const bool on_the_spot = input.throttle == 0 && brake == 0 && travel_ == 0;
        travel_ = motor_speed(travel_, input.throttle, brake, motor, dt);
        pivot_ = motor_speed(pivot_, on_the_spot ? pivot_speed * input.steer : 0, 0, motor, dt);

        const float difference = pivot_ + travel_ * input.steer * skid();
        const float excess = std::max((std::abs(travel_) + std::abs(difference)) / motor.max_speed, 1.0f);
        controller_->motors[0].aim((travel_ + difference) / excess, motor.max_torque);
        controller_->motors[1].aim((travel_ - difference) / excess, motor.max_torque);
        return travel_ != 0 || pivot_ != 0;
    }

    /// Each track obeys the command of its first road wheel.
    void command(std::span<const WheelCommand> wheels, float /*dt*/) override {
        travel_ = speed() / radius();
        pivot_ = 0;
        controller_->motors[0].obey(wheels[0], def().motor);
        controller_->motors[1].obey(wheels[1], def().motor);
    }

    void read_state(VehicleState& state) const override { state.track_travel = controller_->travel; }

    void match(const VehicleState& state) override {
        travel_ = state.speed / radius();
        pivot_ = 0;
        controller_->motors = {};
        for (JPH::VehicleTrack& track : controller_->GetTracks())
            track.mAngularVelocity = travel_;
    }

    DriveMemory memory() const override {
        return {.travel = travel_,
                .pivot = pivot_,
                .track_motors = controller_->motors,
                .track_travel = controller_->travel};
    }

    void recall(const DriveMemory& memory) override {
        travel_ = memory.travel;
        pivot_ = memory.pivot;
        controller_->motors = memory.track_motors;
        controller_->travel = memory.track_travel;
    }

private:
    float radius() const { return def().axles.front().wheel.radius; }

    /// At full lock, how much faster than the middle the outer track runs, as a share. It aims at the circle
    /// of a wheeled vehicle with the same lock. Tracks that are long for their gauge slip more as they turn.
    float skid() const {
        const AxleDef& front = def().axles.front();
        const float length = front.position - def().axles.back().position;
        const float gauge = front.track + 0.25f * length * length / front.track;
        return JPH::Tan(std::abs(front.max_steer)) / length * gauge / 2;
    }

    MotorTracks* controller_;
    float travel_ = 0; ///< rad/s asked of both motors alike.
    float pivot_ = 0;  ///< rad/s asked of the left motor, and the opposite of the right.
};

} // namespace

std::unique_ptr<Drive> make_track_drive(const VehicleDef& def, JPH::VehicleConstraint& constraint) {
    return std::make_unique<TrackDrive>(def, constraint);
}

} // namespace scree::jolt
