// The samples of one band of a TIFF image, from strips or tiles of any integer or floating-point type.
#pragma once

#include "io/maps/tiff_file.h"

#include <scree/result.h>

#include <optional>

namespace scree {

/// Reads from the current directory, row after row. Samples that equal `no_data` become voids, as do the
/// blocks that a sparse file leaves out; without `no_data` those are 0.
Result<std::vector<float>> read_tiff_band(const TiffFile& file, std::uintmax_t file_bytes, int band,
                                          std::optional<double> no_data);

} // namespace scree
