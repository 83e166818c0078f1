// A height map as its file holds it, and the reader of each format. Messages here leave out the file's name.
#pragma once

#include "io/maps/georeference.h"

#include <cmath>
#include <limits>
#include <string_view>

namespace scree {

inline constexpr float void_sample = std::numeric_limits<float>::quiet_NaN();

/// Beyond any height lie the largest floats, which many programs write for "no data".
inline float to_sample(double value) {
    return std::abs(value) < 1e19 ? static_cast<float>(value) : void_sample;
}

struct Raster {
    int columns = 0, rows = 0;
    std::vector<float> samples{}; ///< In the file's order. NaN is a void.
    double scale = 1, offset = 0; ///< A value is sample * scale + offset.

    std::optional<Placement> placement{};
    CoordinateSystem system{};
    std::optional<DVec2> cell{}; ///< m, for a file that has a cell size but no placement.
    std::vector<std::string> warnings{};
};

/// Fails for a grid that is empty or has more than `max_height_map_samples`.
Result<> check_raster_size(std::uint64_t columns, std::uint64_t rows);

Result<Raster> read_geotiff(const std::filesystem::path& path, std::uintmax_t file_bytes);
Result<Raster> read_png_heights(std::string_view bytes);
Result<Raster> read_esri_ascii(std::string_view text);
Result<Raster> read_raw(const std::filesystem::path& file, std::uintmax_t file_bytes, RawType type,
                        int columns, int rows);
Result<Raster> read_srtm(const std::filesystem::path& file, std::uintmax_t file_bytes, RawType type);

/// An Esri ASCII grid's header must start within this many bytes.
inline constexpr std::size_t esri_header_bytes = 4096;
/// Fails only if the start of a grid claims too many samples.
Result<> check_esri_ascii_size(std::string_view start);
/// Whether text that starts like this is an Esri ASCII grid.
bool starts_esri_ascii(std::string_view text);

} // namespace scree
