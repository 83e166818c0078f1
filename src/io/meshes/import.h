// From a file to Assimp's scene.
#pragma once

#include "io/meshes/vetted.h"

#include <assimp/Importer.hpp>
#include <assimp/scene.h>

#include <memory>

namespace scree::meshes {

struct Import {
    std::shared_ptr<Assimp::Importer> owner{};
    const aiScene* scene = nullptr; ///< Its polygons are as the file has them.
    Vetted vetted{};                ///< Without its bytes.
    bool is_gltf = false;
};

/// Errors name the file.
Result<Import> import_scene(const std::filesystem::path& file);

} // namespace scree::meshes
