// GeoTIFF's keys, which describe a coordinate system (OGC 19-008r4).
#pragma once

#include "io/maps/georeference.h"

namespace scree {

/// The three TIFF tags that hold the keys.
struct PackedGeoKeys {
    std::vector<std::uint16_t> directory{};
    std::vector<double> numbers{};
    std::string text{};
};

Result<GeoKeys> unpack_geo_keys(const PackedGeoKeys& packed);
PackedGeoKeys pack_geo_keys(const GeoKeys& keys);

Result<CoordinateSystem> system_from_geo_keys(GeoKeys keys);
/// Longitude and latitude in degrees, as satellites give them.
CoordinateSystem wgs84();

/// Whether tie points name the centre of a sample, and not its corner.
bool pixel_is_point(const GeoKeys& keys);
bool has_vertical_system(const GeoKeys& keys);

/// The keys for a grid of differences over the same ground: tied at a corner, and with no vertical datum.
GeoKeys keys_for_export(const CoordinateSystem& system);

} // namespace scree
