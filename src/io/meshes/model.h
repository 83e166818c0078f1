// A modeller's file as a flat list of meshes. Vehicles and solids are both made from this.
#pragma once

#include <scree/image.h>
#include <scree/mesh.h>
#include <scree/result.h>

#include <filesystem>
#include <string>
#include <vector>

namespace scree {

/// The triangles of one material. UVs have (0, 0) at the image's top left, and repeat beyond 0 to 1.
struct ModelPart {
    Mesh mesh{};
    Color color{1, 1, 1}; ///< Multiplies the texture, if there is one.
    int texture = -1;     ///< Index into the model's `textures`, or -1.
    float metallic = 0;
    float roughness = 1;
};

struct ModelMesh {
    std::vector<std::string> nodes{}; ///< The names of the nodes that lead to it, outermost first.
    std::string name{};
    unsigned material = 0; ///< The same for parts that share one.
    std::string material_name{};
    ModelPart part{}; ///< With those nodes' transforms applied.
};

struct ModelFile {
    /// At least one. Each has some triangles and finite vertices, and all have the same origin.
    std::vector<ModelMesh> meshes{};
    std::vector<Image> textures{};
    std::vector<std::string> warnings{};
};

struct ModelOptions {
    bool textures = true;
    bool flat_normals = false; ///< Where the file has none. Otherwise they are zero.
};

Result<ModelFile> read_model(const std::filesystem::path& file, const ModelOptions& options);

} // namespace scree
