#include "io/maps/map_format.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/png_pixels.h"
#include "io/maps/words.h"

#include <algorithm>
#include <fstream>

namespace scree {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

enum class Format : std::uint8_t { tiff, png, esri_ascii, srtm, raw };

/// For the formats that are read into memory whole.
constexpr std::uintmax_t max_file_bytes = 4'000'000'000;

std::string first_bytes(const fs::path& file, std::size_t count = 256) {
    std::string bytes(count, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    bytes.resize(stream.gcount());
    return bytes;
}

std::optional<Format> format_by_content(std::string start) {
    for (const std::string_view signature : {"II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv})
        if (start.starts_with(signature))
            return Format::tiff;
    if (start.starts_with(png_signature))
        return Format::png;
    // Drops byte-order marks, and the zeros of UTF-16.
    std::erase_if(start, [](unsigned char c) { return c == 0 || c >= 0x80; });
    return starts_esri_ascii(start) ? std::optional(Format::esri_ascii) : std::nullopt;
}

/// What people have in hand when they think that they have a map. Empty if it is none of these.
std::string_view mistaken_content(std::string_view start) {
    if (start.starts_with("PK\x03\x04") || start.starts_with("\x1f\x8b\x08\x08") ||
        start.starts_with("\x1f\x8b\x08\0"sv))
        return "is a compressed archive: unpack it first";
    if (start.starts_with("\xff\xd8\xff\xe0") || start.starts_with("\xff\xd8\xff\xe1"))
        return "is a JPEG picture: save the height map as a 16-bit PNG or a GeoTIFF";
    if (start.starts_with("version https://git-lfs"))
        return "is a Git LFS pointer, and not the file that it stands for: run `git lfs pull`";
    if (const std::string lower = lower_case(start);
        lower.starts_with("<!doctype") || lower.starts_with("<html"))
        return "is a web page: the download may have failed";
    return start.empty() ? "is empty" : "";
}

Result<Format> detect_format(const fs::path& file, const std::string& extension, bool has_raw_options) {
    const std::string start = first_bytes(file);
    if (const auto format = format_by_content(start))
        return *format;
    if (const std::string_view mistake = mistaken_content(start); !mistake.empty())
        return fail(ErrorCode::bad_format, "{}", mistake);
    if (extension == ".asc")
        return Format::esri_ascii;
    if (extension == ".tif" || extension == ".tiff" || extension == ".png")
        return fail(ErrorCode::bad_format, "does not start as a {} file does",
                    extension == ".png" ? "PNG" : "TIFF");
    if (extension == ".hgt")
        return Format::srtm;
    if (extension == ".r16" || extension == ".raw" || extension == ".r32" || has_raw_options)
        return Format::raw;
    return fail(ErrorCode::bad_format,
                "is of an unknown format. A height map is a GeoTIFF, a PNG, an Esri .asc, "
                "an SRTM .hgt, or a raw .r16, .raw or .r32");
}

/// Fails if a header claims too many samples, so that the rest of the file need not be read.
Result<> check_claimed_size(const fs::path& file, Format format) {
    if (format == Format::esri_ascii)
        return check_esri_ascii_size(to_utf8(first_bytes(file, 4 * esri_header_bytes)));
    const std::string start = first_bytes(file);
    const auto side = [&](std::size_t at) {
        std::uint64_t value = 0;
        for (const unsigned char byte : start.substr(at, 4))
            value = value << 8 | byte;
        return value;
    };
    return start.find("IHDR") == 12 && start.size() >= 24 ? check_raster_size(side(16), side(20))
                                                          : Result<>();
}

} // namespace

Result<Raster> read_raster(const fs::path& file, const HeightMapOptions& options) {
    const auto size = readable_size(file);
    SCREE_TRY(size);
    const std::string extension = lower_case(display(file.extension()));
    const bool has_raw_options = options.raw_type || options.raw_columns > 0;
    const auto format = detect_format(file, extension, has_raw_options);
    if (!format)
        return fail_in(display(file), format.error());

    Result<Raster> raster;
    if (*format == Format::tiff) {
        raster = read_geotiff(file, *size);
    } else if (*format == Format::srtm && options.raw_columns == 0) {
        raster = read_srtm(file, *size, options.raw_type.value_or(RawType::i16be));
    } else if (*format == Format::srtm || *format == Format::raw) {
        const RawType editors = extension == ".r32" ? RawType::f32le : RawType::u16le;
        const RawType usual = *format == Format::srtm ? RawType::i16be : editors;
        raster =
            read_raw(file, *size, options.raw_type.value_or(usual), options.raw_columns, options.raw_rows);
    } else {
        if (const auto fits = check_claimed_size(file, *format); !fits)
            return fail_in(display(file), fits.error());
        auto whole =
            *format == Format::png ? read_bytes(file, max_file_bytes) : read_text(file, max_file_bytes);
        SCREE_TRY(whole);
        raster = *format == Format::png ? read_png_heights(*whole)
                                        : read_esri_ascii(plain_text(std::move(*whole)));
    }
    if (!raster)
        return fail_in(display(file), raster.error());
    if (has_raw_options && *format != Format::srtm && *format != Format::raw)
        raster->warnings.emplace_back("has a header of its own, so the raw size and type were ignored");
    return raster;
}

} // namespace scree
