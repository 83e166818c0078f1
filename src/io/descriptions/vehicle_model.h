// A vehicle's glTF model, ready to draw. docs/vehicles.md says what the file must hold.
#pragma once

#include "io/maps/png_image.h"
#include "io/meshes/model.h"

#include <scree/vehicle.h>

#include <string>
#include <vector>

namespace scree {

struct ModelWheel {
    std::vector<ModelPart> parts{}; ///< Centred on the hub, with the axle along X.
    Vec3 center{};                  ///< Where the model has the hub.
    Wheel size{};
};

/// Scaled by `Appearance::model_scale`, and in the vehicle's frame.
struct VehicleModel {
    std::vector<ModelPart> body{};
    std::vector<ModelWheel> wheels{}; ///< Axle a, from the front, has its left at 2a and its right at 2a + 1.
    std::vector<Image> textures{};
    std::vector<std::string> warnings{}; ///< Textures that could not be read. Their parts keep their colour.
};

/// A vehicle that was read from a file has as many wheels as its model.
Result<VehicleModel> read_vehicle_model(const Appearance& appearance);

/// Takes the axles' places, the wheels' sizes and the chassis box from the vehicle's model. The centre of
/// mass keeps its place relative to the axles and the roof.
Result<> fit_to_model(VehicleDef& vehicle);

} // namespace scree
