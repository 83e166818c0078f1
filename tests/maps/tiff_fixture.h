// TIFF files for the tests, written with libtiff alone.
#pragma once

#include <tiffio.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace scree::test {

struct TiffImage {
    int columns = 3, rows = 2;
    std::vector<double> values{1, 2, 3, 4, 5, 6}; ///< Of the first band.
    std::vector<double> other_bands{};            ///< Empty: zeros.
    int bits = 32, format = SAMPLEFORMAT_IEEEFP;  ///< 16-bit floats are given as their bits.
    int bands = 1;
    bool planar = false, alpha = false;
    int tile = 0;           ///< 0: strips of 7 rows.
    int missing_block = -1; ///< Left out, as in a sparse file.
    int compression = COMPRESSION_NONE, predictor = PREDICTOR_NONE;
    int kind = 0; ///< The subfile type.

    std::vector<double> pixel_scale{}, tie_points{}, transformation{}, geo_numbers{};
    std::vector<std::uint16_t> geo_keys{}; ///< Four values a key, without the directory's header.
    std::string no_data{}, metadata{};
};

/// `mode` is as for TIFFOpen.
void write_tiff(const std::filesystem::path& file, const std::vector<TiffImage>& images,
                const char* mode = "w");

} // namespace scree::test
