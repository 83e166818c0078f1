// The models of one vehicle, generated or read from its glTF file, and how they are posed.
#pragma once

#include "render/models/blade_look.h"
#include "render/models/rocker_bogie_look.h"
#include "render/models/track_look.h"

#include <scree/vehicle.h>

namespace scree {

/// The body of `Appearance::style`, in the vehicle's frame.
Model generated_body(const VehicleDef& vehicle);

class VehicleLook {
public:
    static Result<VehicleLook> create(const VehicleDef& vehicle);

    void place(const VehicleState& state, const Dirt& dirt, std::vector<Instance>& instances) const;

private:
    void place_axles(const VehicleState& state, std::vector<Instance>& instances) const;

    Instance body_;
    std::vector<Instance> wheels_;
    std::vector<Instance> axles_;
    std::optional<TrackLook> tracks_;
    std::optional<RockerBogieLook> rocker_bogie_;
    std::optional<BladeLook> blade_;
};

} // namespace scree
