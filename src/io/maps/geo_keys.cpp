#include "io/maps/geo_keys.h"

#include "core/fail.h"
#include "io/maps/epsg_units.h"
#include "io/maps/prj.h"
#include "io/maps/tiff_file.h"

#include <algorithm>

namespace scree {
namespace {

namespace key {
constexpr int model_type = 1024;
constexpr int raster_type = 1025;
constexpr int geographic_system = 2048;
constexpr int ellipsoid_unit = 2052;
constexpr int angle_unit = 2054;
constexpr int angle_unit_size = 2055;
constexpr int semi_major_axis = 2057;
constexpr int semi_minor_axis = 2058;
constexpr int inverse_flattening = 2059;
constexpr int projected_system = 3072;
constexpr int projected_citation = 3073;
constexpr int length_unit = 3076;
constexpr int length_unit_size = 3077;
constexpr int vertical_system = 4096;
constexpr int height_unit = 4099;
} // namespace key

constexpr std::uint16_t projected_model = 1;
constexpr std::uint16_t geographic_model = 2;
constexpr std::uint16_t area_raster = 1;
constexpr std::uint16_t point_raster = 2;
constexpr std::uint16_t user_defined = 32767;

/// How ArcGIS and GDAL store a system that the keys cannot express.
constexpr std::string_view esri_prefix = "ESRI PE String = ";

template <class T>
const T* find(const GeoKeys& keys, int id) {
    const auto entry = keys.find(id);
    return entry == keys.end() ? nullptr : std::get_if<T>(&entry->second);
}

/// 0, which means "undefined", if there is no such key.
std::uint16_t code(const GeoKeys& keys, int id) {
    const auto* value = find<std::uint16_t>(keys, id);
    return value ? *value : 0;
}

std::optional<double> positive_number(const GeoKeys& keys, int id) {
    const auto* values = find<std::vector<double>>(keys, id);
    if (values && !values->empty() && std::isfinite(values->front()) && values->front() > 0)
        return values->front();
    return std::nullopt;
}

/// A unit is given by its code, or by its size, or is left implied.
Result<double> unit(const GeoKeys& keys, int code_key, std::optional<double> size, double implied) {
    const std::uint16_t unit_code = code(keys, code_key);
    if (const auto known = epsg_unit(unit_code))
        return *known;
    if (size)
        return *size;
    if (unit_code == 0 || unit_code == user_defined)
        return implied;
    return fail(ErrorCode::bad_format, "GeoTIFF key {} names the unit EPSG:{}, which is not supported",
                code_key, unit_code);
}

void read_body(const GeoKeys& keys, CoordinateSystem& system) {
    const auto major = positive_number(keys, key::semi_major_axis);
    if (!major)
        return;
    system.equator_radius = *major * epsg_unit(code(keys, key::ellipsoid_unit)).value_or(1);
    if (const auto inverse = positive_number(keys, key::inverse_flattening))
        system.flattening = 1 / *inverse;
    else
        system.flattening = 1 - positive_number(keys, key::semi_minor_axis).value_or(*major) / *major;
}

Coordinates kind_of_coordinates(const GeoKeys& keys) {
    const std::uint16_t model = code(keys, key::model_type);
    if (model == geographic_model)
        return Coordinates::angles;
    if (model == projected_model || code(keys, key::projected_system) != 0 ||
        code(keys, key::length_unit) != 0)
        return Coordinates::lengths;
    return code(keys, key::geographic_system) != 0 ? Coordinates::angles : Coordinates::unknown;
}

} // namespace

Result<GeoKeys> unpack_geo_keys(const PackedGeoKeys& packed) {
    GeoKeys keys;
    const auto& directory = packed.directory;
    // A header and then each key take four values.
    const std::size_t end =
        directory.size() < 4 ? 0 : std::min<std::size_t>(directory.size(), 4 + 4 * directory[3]);
    for (std::size_t at = 4; at + 4 <= end; at += 4) {
        const int id = directory[at];
        const std::uint32_t location = directory[at + 1];
        const std::size_t count = directory[at + 2];
        const std::uint16_t value = directory[at + 3];
        if (location == 0 && id != 0) {
            keys[id] = value;
        } else if (location == tiff_tag::geo_keys && value < directory.size()) {
            keys[id] = directory[value];
        } else if (location == tiff_tag::geo_numbers) {
            if (value + count > packed.numbers.size())
                return fail(ErrorCode::bad_format, "GeoTIFF key {} points to numbers that are not there", id);
            const double* first = packed.numbers.data() + value;
            keys[id] = std::vector<double>(first, first + count);
        } else if (location == tiff_tag::geo_text && value < packed.text.size()) {
            std::string text = packed.text.substr(value, count);
            if (text.ends_with('|'))
                text.pop_back();
            keys[id] = std::move(text);
        }
    }
    return keys;
}

PackedGeoKeys pack_geo_keys(const GeoKeys& keys) {
    PackedGeoKeys packed{.directory = {1, 1, 0, static_cast<std::uint16_t>(keys.size())}};
    const auto add = [&](std::size_t id, std::size_t location, std::size_t count, std::size_t value) {
        for (const std::size_t field : {id, location, count, value})
            packed.directory.push_back(static_cast<std::uint16_t>(field));
    };
    for (const auto& [id, value] : keys) {
        if (const auto* number = std::get_if<std::uint16_t>(&value)) {
            add(id, 0, 1, *number);
        } else if (const auto* numbers = std::get_if<std::vector<double>>(&value)) {
            add(id, tiff_tag::geo_numbers, numbers->size(), packed.numbers.size());
            packed.numbers.insert(packed.numbers.end(), numbers->begin(), numbers->end());
        } else if (const auto* text = std::get_if<std::string>(&value)) {
            add(id, tiff_tag::geo_text, text->size() + 1, packed.text.size());
            packed.text += *text + '|';
        }
    }
    return packed;
}

Result<CoordinateSystem> system_from_geo_keys(GeoKeys keys) {
    CoordinateSystem system{.coordinates = kind_of_coordinates(keys)};
    const std::uint16_t projection = code(keys, key::projected_system);
    const auto horizontal =
        system.coordinates == Coordinates::angles
            ? unit(keys, key::angle_unit, positive_number(keys, key::angle_unit_size), degree)
            : unit(keys, key::length_unit, positive_number(keys, key::length_unit_size),
                   unit_of_epsg_system(projection));
    SCREE_TRY(horizontal);
    system.unit = *horizontal;
    system.web_mercator = projection == 3857;
    read_body(keys, system);

    if (const auto* citation = find<std::string>(keys, key::projected_citation);
        citation && citation->starts_with(esri_prefix) && code(keys, key::model_type) == user_defined)
        system = system_from_prj(citation->substr(esri_prefix.size())).value_or(system);

    const std::uint16_t vertical = code(keys, key::vertical_system);
    if (code(keys, key::height_unit) != 0 || (vertical != 0 && vertical != user_defined)) {
        const auto height = unit(keys, key::height_unit, std::nullopt, unit_of_epsg_system(vertical));
        SCREE_TRY(height);
        system.height_unit = *height;
    }
    system.keys = std::move(keys);
    return system;
}

CoordinateSystem wgs84() {
    return {.coordinates = Coordinates::angles,
            .unit = degree,
            .keys = {{key::model_type, geographic_model},
                     {key::geographic_system, std::uint16_t{4326}},
                     {key::angle_unit, std::uint16_t{9102}}}};
}

bool pixel_is_point(const GeoKeys& keys) {
    return code(keys, key::raster_type) == point_raster;
}

bool has_vertical_system(const GeoKeys& keys) {
    return code(keys, key::vertical_system) != 0;
}

GeoKeys keys_for_export(const CoordinateSystem& system) {
    GeoKeys keys = system.keys;
    keys.erase(keys.lower_bound(key::vertical_system), keys.upper_bound(key::height_unit));
    if (keys.empty() && is_well_known_text(system.prj)) {
        keys[key::model_type] = user_defined;
        keys[key::projected_citation] = std::string(esri_prefix) + system.prj;
    }
    if (!keys.empty())
        keys[key::raster_type] = area_raster;
    return keys;
}

} // namespace scree
