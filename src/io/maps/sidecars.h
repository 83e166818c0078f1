// The small files beside a map that say where it lies: a world file and a .prj.
#pragma once

#include "io/maps/raster.h"

namespace scree {

/// Fills in the placement and the coordinate system where the map's own file gave none.
Result<> read_sidecars(const std::filesystem::path& file, Raster& raster);

} // namespace scree
