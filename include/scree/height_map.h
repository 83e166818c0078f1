// Reading terrain from the files that surveys and terrain editors write. See docs/height-maps.md.
#pragma once

#include <scree/ground.h>
#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace scree {

enum class RawType : std::uint8_t { u16le, u16be, i16le, i16be, f32le };

/// A file that claims more is refused before anything is allocated. 16,385 x 16,385 fits.
inline constexpr std::uint64_t max_height_map_samples = 300'000'000;

struct HeightMapOptions {
    std::optional<double> cell{};      ///< m between samples. Unset: the file's own, or else 1.
    double height_scale = 1;           ///< Multiplies the file's values.
    int raw_columns = 0, raw_rows = 0; ///< For raw files. 0: square, by the file's length.
    std::optional<RawType> raw_type{}; ///< For raw files. Unset: by the extension.
};

/// Where a map lies on its planet, kept so that exports line up with it.
struct Georeference;

struct HeightMap {
    int columns = 0, rows = 0;
    double cell_x = 1, cell_z = 1; ///< m
    std::vector<float> heights{};  ///< m, north row first, with the voids filled.

    /// Of the samples that were not voids: the file's own values, with its scale and offset, times
    /// `height_scale`.
    double min = 0, max = 0, mean = 0;
    std::size_t voids = 0;

    std::vector<std::string> warnings{};
    std::shared_ptr<const Georeference> georeference{}; ///< Null if the file has none.

    /// Refers to `heights`, so the map must live until the world is created.
    GroundDef ground_def() const {
        return {.columns = columns,
                .rows = rows,
                .heights = heights,
                .column_step = {cell_x, 0},
                .row_step = {0, cell_z}};
    }
};

/// Reads GeoTIFF, PNG, Esri .asc, SRTM .hgt, and raw .r16, .raw and .r32. Errors and warnings name the file.
Result<HeightMap> read_height_map(const std::filesystem::path& file, const HeightMapOptions& options = {});

} // namespace scree
