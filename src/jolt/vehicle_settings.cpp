#include "jolt/vehicle_settings.h"

#include "jolt/frame.h"
#include "jolt/vehicle_motors.h"

#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

namespace scree::jolt {
namespace {

constexpr float earth_gravity = 9.81f;

/// The chassis box with its overhangs cut up toward the bumpers, as any off-road vehicle's are, so that it
/// climbs out of a ditch and does not dig its nose in.
JPH::Array<JPH::Vec3> hull_points(const VehicleDef& def) {
    const ChassisDef& chassis = def.chassis;
    const float nose = chassis.size.z / 2;
    const float bottom = chassis.clearance;
    JPH::Array<JPH::Vec3> points;
    for (const float x : {-chassis.size.x / 2, chassis.size.x / 2}) {
        for (const float end : {-1.0f, 1.0f}) {
            const AxleDef& axle = end > 0 ? def.axles.front() : def.axles.back();
            const float knee = std::clamp(axle.position * end + axle.wheel.radius / 2, 0.0f, nose);
            points.emplace_back(x, bottom, end * knee);
            points.emplace_back(x, bottom + std::min((nose - knee) / 3, chassis.size.y / 3), end * nose);
            points.emplace_back(x, bottom + chassis.size.y, end * nose);
        }
    }
    return points;
}

/// The share of the weight on an axle, as if all the springs were alike.
float weight_share(const VehicleDef& def, const AxleDef& axle) {
    const auto count = static_cast<float>(def.axles.size());
    float mean = 0;
    for (const AxleDef& other : def.axles)
        mean += other.position / count;
    float spread = 0;
    for (const AxleDef& other : def.axles)
        spread += (other.position - mean) * (other.position - mean);
    return std::max(1 / count + (def.chassis.center_of_mass.z - mean) * (axle.position - mean) / spread,
                    0.1f / count);
}

/// Most of a wheel's mass is in its tyre.
float inertia_of(const AxleDef& axle, float radius) {
    return 0.7f * axle.wheel_mass * radius * radius;
}

void mount(JPH::WheelSettings& wheel, const VehicleDef& def, const AxleDef& axle, float side) {
    const SuspensionDef& suspension = axle.suspension;
    const float mass = def.mass * weight_share(def, axle) / 2;
    const float rate = 2 * JPH::JPH_PI * suspension.frequency;
    const float sag = earth_gravity / (rate * rate);
    // A linkage's wheels reach past their springs, to keep hold of ground that the joints are following.
    const bool linked = def.running_gear == RunningGear::rocker_bogie;
    const float droop = linked ? suspension.travel / 2 : std::min(sag, suspension.travel / 2);

    wheel.mRadius = axle.wheel.radius;
    wheel.mWidth = axle.wheel.width;
    // The room above the bump stop is how Jolt learns that it has been hit.
    wheel.mSuspensionMinLength = axle.wheel.radius / 2;
    wheel.mSuspensionMaxLength = wheel.mSuspensionMinLength + suspension.travel;
    wheel.mSuspensionPreloadLength = sag - droop;
    wheel.mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping, mass * rate * rate,
                               2 * mass * rate * suspension.damping};
    wheel.mPosition = {side * axle.track / 2, axle.wheel.radius + wheel.mSuspensionMaxLength - droop,
                       axle.position};
}

JPH::Ref<JPH::WheelSettings> road_wheel_settings(const VehicleDef& def) {
    auto* wheel = new JPH::WheelSettingsTV;
    // Grousers bite along the track, and slide across it.
    wheel->mLongitudinalFriction = 1.2f * def.tire_grip;
    wheel->mLateralFriction = 0.8f * def.tire_grip;
    return wheel;
}

JPH::Ref<JPH::WheelSettings> tire_settings(const VehicleDef& def, const AxleDef& axle) {
    auto* wheel = new JPH::WheelSettingsWV;
    wheel->mInertia = inertia_of(axle, axle.wheel.radius);
    wheel->mAngularDamping = 0.05f;
    wheel->mMaxSteerAngle = 0; // Set for each step.
    wheel->mMaxBrakeTorque = axle.brake_torque;
    wheel->mMaxHandBrakeTorque = axle.handbrake_torque;

    // Off-road tyres: grip that holds up as they spin, and builds gently with the slip angle, in degrees.
    wheel->mLongitudinalFriction.Clear();
    wheel->mLongitudinalFriction.AddPoint(0.15f, 1.1f * def.tire_grip);
    wheel->mLongitudinalFriction.AddPoint(0.6f, def.tire_grip);
    wheel->mLateralFriction.Clear();
    wheel->mLateralFriction.AddPoint(0, 0);
    wheel->mLateralFriction.AddPoint(7, 0.95f * def.tire_grip);
    wheel->mLateralFriction.AddPoint(25, 0.85f * def.tire_grip);
    return wheel;
}

JPH::Ref<JPH::VehicleControllerSettings> drivetrain_settings(const VehicleDef& def) {
    auto* drivetrain = new MotorWheels::Settings;
    JPH::VehicleEngineSettings& engine = drivetrain->mEngine;
    engine.mMaxTorque = def.engine.max_torque;
    engine.mMinRPM = def.engine.min_rpm;
    engine.mMaxRPM = def.engine.max_rpm;
    engine.mInertia = def.engine.inertia;
    engine.mNormalizedTorque.Clear();
    for (const Graph::Point point : def.engine.torque_curve.points)
        engine.mNormalizedTorque.AddPoint(point.x, point.y);

    JPH::VehicleTransmissionSettings& gearbox = drivetrain->mTransmission;
    gearbox.mGearRatios.assign(def.gearbox.ratios.begin(), def.gearbox.ratios.end());
    gearbox.mReverseGearRatios = {-def.gearbox.reverse_ratio};
    gearbox.mShiftUpRPM = def.gearbox.shift_up_rpm;
    gearbox.mShiftDownRPM = def.gearbox.shift_down_rpm;
    gearbox.mSwitchTime = def.gearbox.shift_time;
    gearbox.mClutchReleaseTime = std::max(def.gearbox.shift_time, 0.01f);
    gearbox.mClutchStrength = def.gearbox.clutch_strength;
    drivetrain->mDifferentialLimitedSlipRatio = def.gearbox.limited_slip;

    float total_share = 0;
    for (const AxleDef& axle : def.axles)
        total_share += axle.drive_share;
    for (int i = 0; const AxleDef& axle : def.axles) {
        JPH::VehicleDifferentialSettings differential;
        differential.mLeftWheel = i++;
        differential.mRightWheel = i++;
        differential.mDifferentialRatio = def.gearbox.final_ratio;
        differential.mLimitedSlipRatio = axle.limited_slip;
        differential.mEngineTorqueRatio = axle.drive_share / total_share;
        if (axle.drive_share > 0)
            drivetrain->mDifferentials.push_back(differential);
    }
    return drivetrain;
}

JPH::Ref<JPH::VehicleControllerSettings> track_settings(const VehicleDef& def) {
    auto* tracks = new MotorTracks::Settings;
    for (JPH::uint side = 0; side < 2; ++side) {
        JPH::VehicleTrackSettings& track = tracks->mTracks[side];
        track.mDrivenWheel = side;
        track.mAngularDamping = 0.05f;
        track.mInertia = 0;
        for (JPH::uint i = 0; i < def.axles.size(); ++i) {
            track.mWheels.push_back(2 * i + side);
            track.mInertia += inertia_of(def.axles[i], def.axles.front().wheel.radius);
        }
    }
    return tracks;
}

} // namespace

JPH::BodyCreationSettings chassis_settings(const VehicleDef& def) {
    const Vec3 size = def.chassis.size;
    const float rounding = std::min({0.05f, size.x / 8, size.y / 8, size.z / 8});
    const JPH::Ref<JPH::Shape> hull = JPH::ConvexHullShapeSettings(hull_points(def), rounding).Create().Get();

    JPH::BodyCreationSettings body;
    body.SetShape(new JPH::OffsetCenterOfMassShape(hull, to_jolt(def.chassis.center_of_mass) -
                                                             hull->GetCenterOfMass()));
    body.mMotionType = JPH::EMotionType::Dynamic;
    body.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
    body.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(to_jolt(size), 1);
    body.mMassPropertiesOverride.ScaleToMass(def.mass);
    body.mLinearDamping = 0; // Air drag takes its place.
    body.mFriction = 0.3f;
    return body;
}

JPH::VehicleConstraintSettings constraint_settings(const VehicleDef& def) {
    const bool tracked = def.running_gear == RunningGear::tracks;
    JPH::VehicleConstraintSettings settings;
    for (const AxleDef& axle : def.axles) {
        if (def.running_gear == RunningGear::wheels) {
            JPH::VehicleAntiRollBar& bar = settings.mAntiRollBars.emplace_back();
            bar.mLeftWheel = static_cast<int>(settings.mWheels.size());
            bar.mRightWheel = bar.mLeftWheel + 1;
            bar.mStiffness = 0; // Set for each step, as it depends on the step's length.
        }
        for (const float side : {1.0f, -1.0f}) {
            settings.mWheels.push_back(tracked ? road_wheel_settings(def) : tire_settings(def, axle));
            mount(*settings.mWheels.back(), def, axle, side);
        }
    }
    settings.mController = tracked ? track_settings(def) : drivetrain_settings(def);
    if (def.running_gear == RunningGear::rocker_bogie)
        settings.mNumVelocityStepsOverride = 20; // A motor reaches the chassis only through its light wheel.
    return settings;
}

} // namespace scree::jolt
