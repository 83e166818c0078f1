// Reading scenes, and overriding their fields. docs/scenes.md describes both.
#pragma once

#include "io/scene_def.h"

#include <filesystem>
#include <span>
#include <string>

namespace scree {

inline constexpr int max_scene_vehicles = 256, max_paint_rules = 64, max_soil_patches = 1024;

/// A built-in scene, such as "mud", or a JSON file, with the soils and vehicles that it names.
Result<SceneDef> read_scene(const std::filesystem::path& name_or_file);

/// The scene with each "path=value" applied in turn, as `--set` gives them. Only the outcome must be valid.
Result<SceneDef> with_overrides(SceneDef scene, std::span<const std::string> overrides);

/// Names the first field that is impossible, by its path in a scene file.
Result<> validate(const SceneDef& scene);

class FieldChecker;
void check_weapon(FieldChecker& check, const Weapon& weapon);

} // namespace scree
