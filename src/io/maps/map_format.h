// Telling a height map's format, and handing it to that format's reader.
#pragma once

#include "io/maps/raster.h"

namespace scree {

/// Goes by the file's first bytes, and by its extension only for formats that have no header. Errors name
/// the file.
Result<Raster> read_raster(const std::filesystem::path& file, const HeightMapOptions& options);

} // namespace scree
