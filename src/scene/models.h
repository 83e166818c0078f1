// Model files as the makings of solids, with a scene's materials.
#pragma once

#include "scene/material_shelf.h"

#include <scree/voxel.h>

namespace scree {

bool is_vox_file(const std::filesystem::path& file);

/// `SolidSource::model`, scaled and repaired. Its origin is zero, and its facets have the world's materials.
Result<Mesh> load_mesh(const SolidSource& source, MaterialShelf& materials,
                       std::vector<std::string>& warnings);
/// The same for a .vox file, whose voxels keep the colours of its palette.
Result<std::vector<Voxel>> load_voxels(const SolidSource& source, MaterialShelf& materials);

/// For solids that have no UVs. Each vertex takes the colour of its material's image as its tint.
Result<> bake_images(Mesh& mesh, MaterialShelf& materials);
/// The material that covers the most of a baked mesh, in its mean tint.
Result<MaterialId> main_material(const Mesh& mesh, MaterialShelf& materials);

} // namespace scree
