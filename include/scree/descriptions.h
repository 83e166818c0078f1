// Reading soils and vehicles from JSON. See docs/soil-files.md and docs/vehicles.md.
#pragma once

#include <scree/result.h>
#include <scree/soil.h>
#include <scree/vehicle.h>

#include <filesystem>

namespace scree {

/// A built-in soil, such as "mud", "dry-sand" or "snow", or a JSON file. The result passes `validate`.
Result<Soil> read_soil(const std::filesystem::path& name_or_file);

/// A built-in vehicle, such as "truck", "buggy" or "lorry", or a JSON file. The result passes `validate`.
Result<VehicleDef> read_vehicle(const std::filesystem::path& name_or_file);

} // namespace scree
