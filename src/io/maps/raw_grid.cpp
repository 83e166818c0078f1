// Grids with no header: terrain editors' raw files, and SRTM tiles.
#include "io/maps/raster.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/geo_keys.h"
#include "io/maps/words.h"

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>

namespace scree {
namespace {

struct Encoding {
    std::string_view name;
    int bytes = 2;
    bool is_signed = false, big_endian = false;

    float decode(const char* at) const {
        std::uint32_t bits = 0;
        for (int i = 0; i < bytes; ++i)
            bits = bits << 8 | static_cast<unsigned char>(at[big_endian ? i : bytes - 1 - i]);
        if (bytes == 4)
            return std::bit_cast<float>(bits);
        return is_signed ? static_cast<float>(static_cast<std::int16_t>(bits)) : static_cast<float>(bits);
    }
};

Encoding encoding_of(RawType type) {
    switch (type) {
    case RawType::u16be: return {"u16be", 2, false, true};
    case RawType::i16le: return {"i16le", 2, true, false};
    case RawType::i16be: return {"i16be", 2, true, true};
    case RawType::f32le: return {"f32le", 4, true, false};
    case RawType::u16le: break;
    }
    return {"u16le"};
}

/// Counts the samples that make more sense in each byte order.
class ByteOrderVote {
public:
    explicit ByteOrderVote(const Encoding& encoding) : own_(encoding), swapped_(encoding) {
        swapped_.big_endian = !encoding.big_endian;
    }

    void add_row(std::string_view row) {
        for (std::size_t at = own_.bytes; at < row.size(); at += own_.bytes) {
            const float own = oddness(own_, &row[at]);
            const float swapped = oddness(swapped_, &row[at]);
            for_own_ += own < swapped ? 1 : 0;
            for_swapped_ += swapped < own ? 1 : 0;
        }
    }

    bool looks_swapped() const { return for_swapped_ > 2 * for_own_ + 4; }

private:
    /// The wrong order makes integers jump from one to the next, and gives floats wild exponents.
    static float oddness(const Encoding& encoding, const char* at) {
        const float value = encoding.decode(at);
        if (encoding.bytes == 2)
            return std::abs(value - encoding.decode(at - 2));
        return value != 0 && (std::abs(value) < 1e-9f || (std::abs(value) > 1e9f && std::abs(value) < 3e38f))
                   ? 1
                   : 0;
    }

    Encoding own_, swapped_;
    std::size_t for_own_ = 0, for_swapped_ = 0;
};

std::string advice_if_swapped(const Encoding& encoding) {
    if (encoding.bytes == 4)
        return "Export it again as little-endian";
    return fmt::format("Try --raw-type {}{}", encoding.name.substr(0, 3), encoding.big_endian ? "le" : "be");
}

Result<Raster> read_grid(const std::filesystem::path& file, const Encoding& encoding, int columns, int rows) {
    Raster raster{.columns = columns, .rows = rows};
    raster.samples.reserve(static_cast<std::size_t>(columns) * rows);
    ByteOrderVote vote(encoding);
    std::ifstream stream(file, std::ios::binary);
    std::string row(static_cast<std::size_t>(columns) * encoding.bytes, '\0');
    for (int z = 0; z < rows; ++z) {
        if (!stream.read(row.data(), static_cast<std::streamsize>(row.size())))
            return fail(ErrorCode::system, "cannot be read at row {}", z);
        for (std::size_t at = 0; at < row.size(); at += encoding.bytes)
            raster.samples.push_back(to_sample(encoding.decode(&row[at])));
        if (z % (1 + rows / 256) == 0)
            vote.add_row(row);
    }
    if (vote.looks_swapped())
        raster.warnings.push_back(fmt::format("looks byte-swapped: read as {} it is noise, and in the other "
                                              "byte order it is smooth. {}",
                                              encoding.name, advice_if_swapped(encoding)));
    return raster;
}

std::uintmax_t nearest_side(std::uintmax_t file_bytes, int sample_bytes) {
    const double side = std::round(std::sqrt(static_cast<double>(file_bytes) / sample_bytes));
    return std::max<std::uintmax_t>(1, static_cast<std::uintmax_t>(side));
}

/// Points out another type under which the file would be a square.
std::string square_as_other_type(std::uintmax_t file_bytes, const Encoding& encoding) {
    const int other_bytes = encoding.bytes == 2 ? 4 : 2;
    const std::uintmax_t side = nearest_side(file_bytes, other_bytes);
    if (side * side * other_bytes != file_bytes)
        return "";
    return fmt::format(". With --raw-type {1} it would be {0} x {0}", side,
                       other_bytes == 4 ? "f32le" : "u16le");
}

/// The south-west corner in a name such as N27E088.hgt or n27_e088_1arc.hgt.
std::optional<MapPoint> corner_in_name(std::string name) {
    std::erase(name, '_');
    std::string shape = name;
    std::ranges::replace_if(shape, [](char c) { return c >= '0' && c <= '9'; }, '0');
    std::ranges::replace(shape, 's', 'n');
    std::ranges::replace(shape, 'w', 'e');
    const std::size_t at = shape.find("n00e000");
    if (at == std::string::npos)
        return std::nullopt;
    const double north = *to_number(name.substr(at + 1, 2)) * (name[at] == 's' ? -1 : 1);
    const double east = *to_number(name.substr(at + 4, 3)) * (name[at + 3] == 'w' ? -1 : 1);
    if (north < -90 || north > 89 || std::abs(east) > 180)
        return std::nullopt;
    return MapPoint{east, north};
}

} // namespace

Result<Raster> read_raw(const std::filesystem::path& file, std::uintmax_t file_bytes, RawType type,
                        int columns, int rows) {
    const Encoding encoding = encoding_of(type);
    const std::uintmax_t side = nearest_side(file_bytes, encoding.bytes);
    const std::uintmax_t width = columns > 0 ? columns : side;
    const std::uintmax_t height = columns > 0 ? rows : side;
    SCREE_TRY(check_raster_size(width, height));
    const std::uintmax_t expected = width * height * encoding.bytes;
    if (expected != file_bytes && columns > 0)
        return fail(ErrorCode::bad_format, "expected {} bytes for {} x {} samples of {}, but it has {} bytes",
                    expected, width, height, encoding.name, file_bytes);
    if (expected != file_bytes)
        return fail(
            ErrorCode::bad_format,
            "expected {0} bytes for the nearest square, {1} x {1} samples of {2}, but it has {3} bytes. "
            "It is truncated, or needs its size: --raw-size WxH{4}",
            expected, side, encoding.name, file_bytes, square_as_other_type(file_bytes, encoding));
    return read_grid(file, encoding, static_cast<int>(width), static_cast<int>(height));
}

Result<Raster> read_srtm(const std::filesystem::path& file, std::uintmax_t file_bytes, RawType type) {
    // Beyond 50 degrees of latitude, one-second tiles may have half the columns.
    constexpr auto sizes =
        std::to_array<std::array<int, 2>>({{1201, 1201}, {3601, 3601}, {1801, 3601}, {7201, 7201}});
    const auto index = static_cast<std::size_t>(
        std::ranges::find(sizes, file_bytes,
                          [](auto size) { return std::uintmax_t{2} * size[0] * size[1]; }) -
        sizes.begin());
    if (index == sizes.size())
        return fail(
            ErrorCode::bad_format,
            "expected {} bytes for an SRTM tile of 1201 x 1201 samples, or {} for 3601 x 3601, but it "
            "has {} bytes",
            2 * 1201 * 1201, 2 * 3601 * 3601, file_bytes);
    const auto [columns, rows] = sizes[index];
    auto raster = read_grid(file, encoding_of(type), columns, rows);
    SCREE_TRY(raster);
    std::ranges::replace(raster->samples, -32768.0f, void_sample);

    // Samples lie on the whole degrees at all four edges.
    const auto corner = corner_in_name(lower_case(display(file.filename())));
    const Placement placement{
        corner.value_or(MapPoint{}) + MapPoint{0, 1}, {1.0 / (columns - 1), 0}, {0, -1.0 / (rows - 1)}};
    if (corner) {
        raster->placement = placement;
        raster->system = wgs84();
    } else {
        raster->cell = cell_size({placement, wgs84()}, columns, rows);
        raster->warnings.emplace_back("an SRTM tile's position is in its name, as in N27E088.hgt, and this "
                                      "name has none, so its cells are as wide as at the equator. Rename it");
    }
    return raster;
}

} // namespace scree
