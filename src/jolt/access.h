// For the files that save and inspect an adapter and its vehicles.
#pragma once

#include <scree/jolt_vehicle.h>

namespace scree::jolt {

/// See adapter_state.h.
struct AdapterAccess {
    using State = Adapter::State;
    static State& state(const Adapter& adapter) { return *adapter.state_; }
};

/// See vehicle_state.h.
struct VehicleAccess {
    using State = Vehicle::State;
    static State& state(const Vehicle& vehicle) { return *vehicle.state_; }
};

} // namespace scree::jolt
