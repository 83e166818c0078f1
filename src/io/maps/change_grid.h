// Exporting what has been done to the ground as a grid that a GIS can lay over the source map.
#pragma once

#include <scree/ground.h>
#include <scree/height_map.h>

#include <filesystem>

namespace scree {

/// Fails unless the extension is one that `write_change_grid` writes: .asc, .tif or .tiff.
Result<> check_change_grid_name(const std::filesystem::path& file);

/// Writes the height now less the height at first, in m, at the soil's cell size, over the changed area.
/// `ground` has its origin at the first sample of `map`, of which only the georeference and the cell size
/// are read: for generated terrain, pass an empty map.
Result<> write_change_grid(const std::filesystem::path& file, const Ground& ground, const HeightMap& map);

} // namespace scree
