// Height maps in TIFF files, with GeoTIFF's tags (OGC 19-008r4) and GDAL's where there are any.
#include "io/maps/raster.h"

#include "core/fail.h"
#include "io/maps/epsg_units.h"
#include "io/maps/geo_keys.h"
#include "io/maps/tiff_band.h"
#include "io/maps/words.h"

#include <tiffio.h>

namespace scree {
namespace {

template <class T>
T field(const TiffFile& file, std::uint32_t tag, T missing = 0) {
    TIFFGetField(file.handle(), tag, &missing);
    return missing;
}

/// Moves on to the first image of a kind, starting with the current one. Overviews are never wanted.
bool seek_image(const TiffFile& file, std::uint32_t kind) {
    while ((field<std::uint32_t>(file, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) !=
           kind)
        if (TIFFReadDirectory(file.handle()) == 0)
            return false;
    return true;
}

/// The text of <Item sample="0" role="ROLE">text</Item>, in GDAL's metadata.
std::string_view first_band_item(std::string_view xml, std::string_view role) {
    const std::string attribute = fmt::format("role=\"{}\"", role);
    while (!xml.empty()) {
        std::string_view element = take_word(xml, "<");
        const std::string_view tag = take_word(element, ">");
        if (tag.find(attribute) != std::string_view::npos &&
            tag.find("sample=\"0\"") != std::string_view::npos)
            return take_word(element, ">");
    }
    return {};
}

/// The m in a unit that is named in free text.
std::optional<double> named_unit(std::string_view name) {
    const std::string lower = lower_case(name);
    const auto has = [&](std::string_view part) { return lower.find(part) != std::string::npos; };
    if (has("foot") || has("feet") || lower.starts_with("ft") || lower.ends_with("ft"))
        return has("us") || has("survey") ? survey_foot : foot;
    const auto is = [&](std::string_view symbol, std::string_view start) {
        return lower == symbol || lower.starts_with(start);
    };
    if (is("m", "met"))
        return 1;
    if (is("km", "kilomet"))
        return 1000;
    if (is("dm", "decimet"))
        return 0.1;
    if (is("cm", "centimet"))
        return 0.01;
    return is("mm", "millimet") ? std::optional(0.001) : std::nullopt;
}

Result<std::optional<double>> optional_number(std::string_view text, std::string_view name) {
    const std::string_view word = take_word(text);
    const auto number = to_number(word);
    // Old Windows builds of GDAL wrote NaN and infinity as 1.#QNAN and 1.#INF.
    if (word.find(".#") != std::string_view::npos)
        return void_sample;
    if (!word.empty() && !number)
        return fail(ErrorCode::bad_format, "its {}, {}, is not a number", name, quoted_word(word));
    return number;
}

Result<> read_height_scale(const TiffFile& file, Raster& raster) {
    const std::vector<double> scale = file.numbers(tiff_tag::pixel_scale);
    const std::vector<double> tie = file.numbers(tiff_tag::tie_points);
    if (has_vertical_system(raster.system.keys) && scale.size() >= 3 && scale[2] != 0 && tie.size() >= 6) {
        raster.scale = scale[2];
        raster.offset = tie[5] - tie[2] * scale[2];
    }

    const std::string metadata = file.text(tiff_tag::gdal_metadata);
    const auto factor = optional_number(first_band_item(metadata, "scale"), "scale");
    SCREE_TRY(factor);
    const auto offset = optional_number(first_band_item(metadata, "offset"), "offset");
    SCREE_TRY(offset);
    raster.scale = factor->value_or(raster.scale);
    raster.offset = offset->value_or(raster.offset);
    if (const auto unit = named_unit(first_band_item(metadata, "unittype")))
        raster.system.height_unit = unit;
    return {};
}

void read_placement(const TiffFile& file, Raster& raster) {
    const std::vector<double> matrix = file.numbers(tiff_tag::transformation);
    const std::vector<double> scale = file.numbers(tiff_tag::pixel_scale);
    const std::vector<double> tie = file.numbers(tiff_tag::tie_points);
    Placement placement;
    if (scale.size() >= 2 && scale[0] != 0 && scale[1] != 0) {
        if (scale[1] < 0)
            raster.warnings.emplace_back(
                "its pixel scale has a negative y, which is nearly always a writer's "
                "mistake: the first row was taken to be the north, as GDAL takes it");
        placement = {{}, {scale[0], 0}, {0, -std::abs(scale[1])}};
        if (tie.size() >= 6)
            placement.first = MapPoint{tie[3], tie[4]} + placement.at(-tie[0], -tie[1]);
    } else if (matrix.size() == 16) {
        placement = {{matrix[3], matrix[7]}, {matrix[0], matrix[4]}, {matrix[1], matrix[5]}};
    } else {
        if (!tie.empty())
            raster.warnings.emplace_back("has control points but no cell size. Give one with --cell");
        return;
    }
    if (!pixel_is_point(raster.system.keys))
        placement.first = placement.at(0.5, 0.5);
    raster.placement = placement;
}

std::optional<int> alpha_band(const TiffFile& file) {
    std::uint16_t count = 0;
    std::uint16_t* kinds = nullptr;
    if (TIFFGetField(file.handle(), TIFFTAG_EXTRASAMPLES, &count, &kinds) == 0 || count == 0)
        return std::nullopt;
    const bool is_alpha =
        kinds[count - 1] == EXTRASAMPLE_ASSOCALPHA || kinds[count - 1] == EXTRASAMPLE_UNASSALPHA;
    const int last = field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL, 1) - 1;
    return is_alpha && last > 0 ? std::optional(last) : std::nullopt;
}

/// An alpha band, or else a mask image, marks voids with 0. May leave the file at another image.
Result<> apply_mask(const TiffFile& file, std::uintmax_t file_bytes, Raster& raster) {
    const auto alpha = alpha_band(file);
    if (!alpha && (!seek_image(file, FILETYPE_MASK) ||
                   std::cmp_not_equal(field<std::uint32_t>(file, TIFFTAG_IMAGEWIDTH), raster.columns) ||
                   std::cmp_not_equal(field<std::uint32_t>(file, TIFFTAG_IMAGELENGTH), raster.rows)))
        return {};
    const auto mask = read_tiff_band(file, file_bytes, alpha.value_or(0), std::nullopt);
    SCREE_TRY(mask);
    for (std::size_t i = 0; i < mask->size(); ++i)
        if ((*mask)[i] == 0)
            raster.samples[i] = void_sample;
    return {};
}

void warn_of_what_is_ignored(const TiffFile& file, Raster& raster) {
    const int bands = field<std::uint16_t>(file, TIFFTAG_SAMPLESPERPIXEL, 1) - (alpha_band(file) ? 1 : 0);
    if (bands > 1)
        raster.warnings.push_back(fmt::format("has {} bands, and only the first was read", bands));
    if (field<std::uint16_t>(file, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT) != ORIENTATION_TOPLEFT)
        raster.warnings.emplace_back("its orientation tag was ignored, as GDAL ignores it");
}

} // namespace

Result<Raster> read_geotiff(const std::filesystem::path& path, std::uintmax_t file_bytes) {
    // Not mapped into memory, where a file that shrank would end the process.
    const TiffFile file(path, "rm");
    if (!file.handle() || !seek_image(file, 0) || file.lost_a_tag())
        return fail(ErrorCode::bad_format, "is a truncated or damaged TIFF file: {}",
                    file.problem().empty() ? "it holds only overviews" : file.problem());
    const auto columns = field<std::uint32_t>(file, TIFFTAG_IMAGEWIDTH);
    const auto rows = field<std::uint32_t>(file, TIFFTAG_IMAGELENGTH);
    SCREE_TRY(check_raster_size(columns, rows));

    auto system = unpack_geo_keys({file.shorts(tiff_tag::geo_keys), file.numbers(tiff_tag::geo_numbers),
                                   file.text(tiff_tag::geo_text)})
                      .and_then(system_from_geo_keys);
    SCREE_TRY(system);
    Raster raster{
        .columns = static_cast<int>(columns), .rows = static_cast<int>(rows), .system = std::move(*system)};
    read_placement(file, raster);
    SCREE_TRY(read_height_scale(file, raster));
    warn_of_what_is_ignored(file, raster);

    const auto no_data = optional_number(file.text(tiff_tag::gdal_no_data), "no-data value");
    SCREE_TRY(no_data);
    auto samples = read_tiff_band(file, file_bytes, 0, *no_data);
    SCREE_TRY(samples);
    raster.samples = std::move(*samples);
    SCREE_TRY(apply_mask(file, file_bytes, raster));
    return raster;
}

} // namespace scree
