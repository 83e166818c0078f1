// The keys and the ranges of a scene on a planet.
#pragma once

#include "io/descriptions/fields.h"
#include "io/scene_def.h"

namespace scree {

class FieldChecker;

/// Gives a scene whose terrain has become a planet what belongs to one: its soils and their zones, and the
/// moon's gravity.
Result<> furnish_planet(SceneDef& scene);

/// The key "terrain": the keys of any terrain, and a planet's.
FieldRule terrain_field(SceneDef& scene, Fields common);
/// The keys "zones" and "roads".
Fields planet_scene_fields(SceneDef& scene);

void check_planet(FieldChecker& check, const SceneDef& scene);

// These are in scene_file.cpp.

/// Where `soil` is in the scene's list, to which it is added if need be.
int enlist(SceneDef& scene, const Soil& soil);
/// The soil that a rule, a patch, a zone or a road lays.
Result<> read_laid_soil(const Node& node, SceneDef& scene, int& index);

} // namespace scree
