// Reading what solids are made of. docs/scene-solids.md describes the file.
#pragma once

#include "io/solids_def.h"

namespace scree {

/// A built-in material, such as "brick", or a JSON file.
Result<SceneMaterial> read_material(const std::filesystem::path& name_or_file);

/// Names the first field that is impossible, by its path in a file.
Result<> validate(const SceneMaterial& material);

} // namespace scree
