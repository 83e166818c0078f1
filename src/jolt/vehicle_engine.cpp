// Wheels on springs, driven by Jolt's engine, gearbox and differentials.
#include "jolt/vehicle_drive.h"

namespace scree::jolt {
namespace {

/// m/s. Rolling the other way faster than this, the throttle works the brakes.
constexpr float reversing_speed = 0.8f;

class EngineDrive final : public Drive {
public:
    EngineDrive(const VehicleDef& vehicle, JPH::VehicleConstraint& jolt_vehicle)
        : Drive(vehicle, jolt_vehicle), controller_(&MotorWheels::of(jolt_vehicle)) {
        controller_->SetTireMaxImpulseCallback([this](JPH::uint index, float& longitudinal, float& lateral,
                                                      float suspension, float longitudinal_friction,
                                                      float lateral_friction, float, float, float) {
            longitudinal = suspension * longitudinal_friction;
            lateral = suspension * lateral_friction *
                      side_grip(controller_->wheel(index).GetLongitudinalLambda(), longitudinal);
        });
    }

    bool drive(const DriverInput& input, float dt) override {
        float throttle = input.throttle;
        float brake = input.brake;
        if (throttle != 0 && speed() * std::copysign(1.0f, throttle) < -reversing_speed)
            brake = std::max(brake, std::abs(std::exchange(throttle, 0)));
        for (std::size_t i = 0; i < 2 * def().axles.size(); ++i)
            controller_->wheel(i).motor.aim(0, 0);
        steer_wheels(input.steer);
        slip_clutch(throttle);
        ease_differentials(throttle, dt);
        set_anti_roll(dt);
        controller_->SetDriverInput(throttle, 1, brake, input.handbrake);
        return throttle != 0;
    }

    void command(std::span<const WheelCommand> wheels, float dt) override {
        for (std::size_t i = 0; i < wheels.size(); ++i) {
            const AxleDef& axle = def().axles[i / 2];
            MotorWheel& wheel = controller_->wheel(i);
            wheel.motor.obey(wheels[i], motor_limits(axle));
            wheel.steer_toward(wheels[i].steer_angle, axle, def().steer_time, dt);
        }
        set_anti_roll(dt);
        controller_->GetTransmission().Set(0, 1);
        controller_->SetDriverInput(0, 1, 0, 0);
    }

    void read_state(VehicleState& state) const override {
        state.rpm = controller_->GetEngine().GetCurrentRPM();
        state.gear = controller_->GetTransmission().GetCurrentGear();
    }

    void match(const VehicleState& state) override {
        const int gears = static_cast<int>(def().gearbox.ratios.size());
        controller_->GetTransmission().Set(std::min(state.gear, gears), 1);
        controller_->GetEngine().SetCurrentRPM(state.rpm);
    }

    DriveMemory memory() const override {
        return {.wheels = controller_->memory(),
                .clutch_strength = controller_->GetTransmission().mClutchStrength,
                .least_slip = least_slip_,
                .dt = dt_};
    }

    void recall(const DriveMemory& memory) override {
        controller_->recall(memory.wheels);
        set_clutch(memory.clutch_strength);
        limit_slip(memory.least_slip);
        dt_ = 0;
        if (memory.dt > 1e-9f)
            set_anti_roll(memory.dt);
    }

private:
    /// What the engine could give a wheel of this axle: its torque in first gear, and its speed in top.
    MotorDef motor_limits(const AxleDef& axle) const {
        const GearboxDef& gearbox = def().gearbox;
        float shares = 0;
        for (const AxleDef& other : def().axles)
            shares += 2 * other.drive_share;
        return {.max_torque = def().engine.max_torque * gearbox.ratios.front() * gearbox.final_ratio *
                              axle.drive_share / shares,
                .max_speed = def().engine.max_rpm / JPH::VehicleEngine::cAngularVelocityToRPM /
                             (gearbox.ratios.back() * gearbox.final_ratio)};
    }

    /// Ackermann steering: the inner wheel turns further, so that neither scrubs.
    void steer_wheels(float steer) const {
        const float pivot = pivot_of(def());
        for (std::size_t i = 0; i < 2 * def().axles.size(); ++i) {
            const AxleDef& axle = def().axles[i / 2];
            if (axle.max_steer == 0)
                continue;
            const float tangent = JPH::Tan(steer * axle.max_steer);
            const float arm = axle.position - pivot;
            const float outward = std::abs(arm) < 1e-3f ? 0 : tangent * (side_of(i) * axle.track / 2) / arm;
            controller_->wheel(i).steer(-JPH::ATan(tangent / std::max(1 + outward, 0.3f)));
        }
    }

    /// Jolt's engine cannot stall, so against a full clutch its idle would launch the vehicle at any
    /// throttle. Below idle speed the clutch slips, and passes on only what the engine makes.
    void slip_clutch(float throttle) const {
        const JPH::VehicleEngine& engine = controller_->GetEngine();
        const float shortfall = (engine.mMinRPM - controller_->GetWheelSpeedAtClutch()) /
                                JPH::VehicleEngine::cAngularVelocityToRPM;
        set_clutch(shortfall > 0 ? engine.GetTorque(std::abs(throttle)) / shortfall
                                 : def().gearbox.clutch_strength);
    }

    void set_clutch(float strength) const {
        controller_->GetTransmission().mClutchStrength =
            std::clamp(strength, 1e-6f, def().gearbox.clutch_strength);
    }

    /// Jolt's differentials go by the ratio of speeds, so at a crawl they throw all the torque from wheel to
    /// wheel each step, and each digs in by turns. Here the limit is never less than one step's torque can
    /// cause.
    void ease_differentials(float throttle, float dt) {
        const float torque = std::abs(controller_->GetEngine().GetTorque(throttle) *
                                      controller_->GetTransmission().GetCurrentRatio()) *
                             def().gearbox.final_ratio;
        float slowest = std::numeric_limits<float>::max();
        for (const JPH::Wheel* wheel : constraint().GetWheels())
            slowest = std::min(slowest, std::abs(wheel->GetAngularVelocity()));
        limit_slip(1 +
                   torque * dt / controller_->wheel(0).GetSettings()->mInertia / std::max(slowest, 1e-3f));
    }

    void limit_slip(float least) {
        least_slip_ = least;
        controller_->SetDifferentialLimitedSlipRatio(std::max(def().gearbox.limited_slip, least));
        for (JPH::VehicleDifferentialSettings& differential : controller_->GetDifferentials())
            differential.mLimitedSlipRatio =
                std::max(def().axles[differential.mLeftWheel / 2].limited_slip, least);
    }

    /// Jolt feeds a bar's stiffness x travel x dt to the spring as a velocity. This makes it N/m at any rate.
    void set_anti_roll(float dt) {
        dt_ = dt;
        for (std::size_t i = 0; i < def().axles.size(); ++i) {
            const JPH::SpringSettings& spring = controller_->wheel(2 * i).GetSettings()->mSuspensionSpring;
            constraint().GetAntiRollBars()[i].mStiffness =
                def().axles[i].suspension.anti_roll / (dt * (spring.mDamping + spring.mStiffness * dt));
        }
    }

    MotorWheels* controller_;
    float least_slip_ = 1; ///< The ratio of speeds that every differential now allows.
    float dt_ = 0;         ///< s, for which the anti-roll bars are set.
};

} // namespace

std::unique_ptr<Drive> make_engine_drive(const VehicleDef& def, JPH::VehicleConstraint& constraint) {
    return std::make_unique<EngineDrive>(def, constraint);
}

} // namespace scree::jolt
