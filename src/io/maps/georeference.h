// Where a grid lies in a coordinate system, and what that system's units are.
#pragma once

#include <scree/height_map.h>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace scree {

/// A point or a step in a coordinate system's own units.
struct MapPoint {
    double east = 0, north = 0;

    friend constexpr MapPoint operator+(MapPoint a, MapPoint b) {
        return {a.east + b.east, a.north + b.north};
    }
    friend constexpr MapPoint operator*(MapPoint a, double s) { return {a.east * s, a.north * s}; }
};

/// The centre of sample (column, row) is at first + column * column_step + row * row_step.
struct Placement {
    MapPoint first{};
    MapPoint column_step{1, 0}, row_step{0, -1};

    constexpr MapPoint at(double column, double row) const {
        return first + column_step * column + row_step * row;
    }
    constexpr bool is_rotated() const { return column_step.north != 0 || row_step.east != 0; }
};

/// A GeoTIFF's description of its coordinate system, by key number.
using GeoKeys = std::map<int, std::variant<std::uint16_t, std::vector<double>, std::string>>;

enum class Coordinates : std::uint8_t { unknown, lengths, angles };

struct CoordinateSystem {
    Coordinates coordinates = Coordinates::unknown;
    double unit = 1;                       ///< m or rad
    std::optional<double> height_unit{};   ///< m
    double equator_radius = 6378137;       ///< m. The default body is WGS 84's Earth.
    double flattening = 1 / 298.257223563; ///< 0 for a sphere.
    bool web_mercator = false;

    // As the source gave it, for exports to pass on.
    GeoKeys keys{};
    std::string prj{};
};

struct Georeference {
    Placement placement{};
    CoordinateSystem system{};
};

/// The m on the ground from one column to the next (x) and from one row to the next (z). Angles convert
/// at the latitude of the grid's centre.
DVec2 cell_size(const Georeference& georeference, int columns, int rows);

} // namespace scree
