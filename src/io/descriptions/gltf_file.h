// A glTF file as a flat list of meshes.
#pragma once

#include "io/descriptions/vehicle_model.h"

namespace scree {

struct GltfMesh {
    std::vector<std::string> nodes{}; ///< The names of the nodes that lead to it, outermost first.
    ModelPart part{};                 ///< With those nodes' transforms applied.
};

struct GltfFile {
    std::vector<GltfMesh> meshes{};
    std::vector<Image> textures{};
    std::vector<std::string> warnings{};
};

enum class Textures : std::uint8_t { skip, read };

/// Every mesh has at least one triangle, and finite vertices.
Result<GltfFile> read_gltf(const std::filesystem::path& file, Textures textures);

} // namespace scree
