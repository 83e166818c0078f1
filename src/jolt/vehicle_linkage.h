// A rocker-bogie, as three joints that move the mounts of one body's six wheels.
//
// Real bodies on hinges would be light ones between a heavy chassis and the ground, which an iterative solver
// handles badly. Here the joints are solved directly: each step they turn at the speeds at which the moments
// of the wheels' forces about them balance, by implicit Euler.
#pragma once

#include "jolt/vehicle_motors.h"

namespace scree::jolt {

class Linkage {
public:
    static constexpr std::size_t wheel_count = 6;

    /// Both must outlive it.
    Linkage(const VehicleDef& def, MotorWheels& wheels);

    /// Between the wheels' collision tests and the solver.
    void step(float dt);
    /// At zero a joint is in the middle.
    void set_joints(JPH::Vec3Arg angles, JPH::Vec3Arg speeds);
    JPH::Vec3 angles() const { return angles_; }
    JPH::Vec3 speeds() const { return speeds_; }
    /// Sets the poses of the rockers and bogies from the chassis's.
    void read_state(VehicleState& state) const;

private:
    /// A rocker or a bogie, in the chassis's frame.
    struct Link {
        JPH::Vec3 pivot;
        JPH::Quat rotation;
    };
    /// How one wheel bears on the joints.
    struct Bearing {
        JPH::Vec3 lever = JPH::Vec3::sZero(); ///< m/s off the ground for each joint's rad/s.
        float force = 0;                      ///< N along the normal, if the joints stood still.
        float damping = 0;                    ///< N by which it falls for each m/s off the ground.
    };

    Link rocker(std::size_t side) const;
    Link bogie(std::size_t side) const;
    JPH::Vec3 hub(std::size_t wheel) const;
    JPH::Vec3 moments(std::size_t wheel, JPH::Vec3Arg point, JPH::Vec3Arg force) const;
    JPH::Vec3 solve(std::array<Bearing, wheel_count> bearings, JPH::Vec3Arg traction, float dt) const;
    void move_mounts() const;

    const VehicleDef* def_;
    MotorWheels* wheels_;
    std::array<float, wheel_count> mount_heights_{}; ///< m above the hubs.
    // The joints are the differential, the left bogie and the right bogie. Each turns about the chassis's +X,
    // and the differential turns the right rocker the other way.
    JPH::Vec3 inertia_ = JPH::Vec3::sZero(); ///< kg m²
    JPH::Vec3 angles_ = JPH::Vec3::sZero();  ///< rad
    JPH::Vec3 speeds_ = JPH::Vec3::sZero();  ///< rad/s
};

} // namespace scree::jolt
