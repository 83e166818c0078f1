// The models of one vehicle, generated or read from its glTF file, and how they are posed.
#pragma once

#include "render/frame.h"

#include <scree/vehicle.h>

namespace scree {

/// The body of `Appearance::style`, in the vehicle's frame.
Model generated_body(const VehicleDef& vehicle);

class VehicleLook {
public:
    static Result<VehicleLook> create(const VehicleDef& vehicle);

    /// `wheels` are in the order of `VehicleState::wheels`.
    void place(const Pose& body, std::span<const Pose> wheels, const Dirt& dirt,
               std::vector<Instance>& instances) const;

private:
    Instance body_;
    std::vector<Instance> wheels_;
    std::vector<Instance> axles_; ///< None for a glTF model.
};

} // namespace scree
