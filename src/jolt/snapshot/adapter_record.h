// All that an adapter keeps from one step to the next, in Scree's own format.
#pragma once

#include "jolt/adapter_state.h"
#include "jolt/snapshot/body_record.h"
#include "jolt/snapshot/drivetrain.h"
#include "jolt/vehicle_state.h"

namespace scree::jolt {

struct VehicleRecord {
    Drivetrain drivetrain{};
    WheelRig::Memory rig{};
    std::optional<VehicleAccess::State::Memory> own{}; ///< Unless it is the game's.
};

void transfer(auto& io, Is<VehicleRecord> auto& vehicle) {
    io(vehicle.drivetrain, vehicle.rig, vehicle.own);
}

struct AdapterRecord {
    Pose frame{};
    Vec3 gravity{}; ///< In that frame.
    bool gravity_bent = false;
    Box ground_bounds{};
    /// The ground, each vehicle's chassis, the game's other bodies, and each solid that has one.
    std::vector<BodyRecord> bodies{};
    std::vector<VehicleRecord> vehicles{};
    SolidsMemory solids{};
    BodyIds::Memory ids{};
    std::vector<RestingLoads::Rest> rests{};
    int rests_countdown = 0;
    std::uint32_t damage_seed = 0;
};

void transfer(auto& io, Is<AdapterRecord> auto& r) {
    io(r.frame, r.gravity, r.gravity_bent, r.ground_bounds, r.bodies, r.vehicles, r.solids, r.ids, r.rests,
       r.rests_countdown, r.damage_seed);
}

std::vector<std::byte> to_bytes(const AdapterRecord& record);
Result<AdapterRecord> read_adapter_record(std::span<const std::byte> bytes);

/// Whether it can be restored to this adapter, which has `body_count` bodies to restore besides its solids'.
Result<> check_fit(const AdapterRecord& record, const AdapterAccess::State& adapter, std::size_t body_count);

} // namespace scree::jolt
