// What a vehicle of Scree's own is made of.
#pragma once

#include "jolt/access.h"
#include "jolt/vehicle_blade.h"
#include "jolt/vehicle_drive.h"

namespace scree::jolt {

struct Vehicle::State {
    /// All that changes as it drives, but for what Jolt's own vehicles have too.
    struct Memory {
        float steer = 0, last_brake = 0;
        std::optional<std::pair<float, int>> frozen_as{}; ///< Its engine's speed, and its gear.
        DriveMemory drive{};
        VehicleBlade::Memory blade{};

        friend void transfer(auto& io, Is<Memory> auto& m) {
            io(m.steer, m.last_brake, m.frozen_as, m.drive, m.blade);
            io.require(std::abs(m.steer) < 1.01f && (!m.frozen_as || m.frozen_as->second >= -1),
                       "a vehicle's controls are out of range");
        }
    };

    State(Adapter& owner, VehicleDef vehicle_def, JPH::Body& body);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State();

    Pose pose() const { return adapter->pose_of(chassis->GetID()); }
    void wake() const;
    Drag& drag() const;
    void add_resistance(float dt);
    void match(const VehicleState& state) const;
    bool frozen();

    Memory memory() const;
    void recall(const Memory& memory);

    Adapter* adapter;
    VehicleDef def;
    JPH::Body* chassis;
    JPH::Ref<JPH::VehicleConstraint> constraint;
    std::unique_ptr<Drive> drive;
    std::optional<VehicleBlade> blade;
    float steer = 0;
    float last_brake = 0;
    std::optional<VehicleState> frozen_as;
};

} // namespace scree::jolt
