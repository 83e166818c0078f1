// From a scene's terrain, zones and roads to a planet.
#pragma once

#include "io/scene_def.h"

namespace scree {

/// What reading its map has to say is added to `warnings`.
Result<Planet> make_planet(const TerrainDef& terrain, std::vector<std::string>& warnings);

} // namespace scree
