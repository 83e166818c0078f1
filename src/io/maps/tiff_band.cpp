#include "io/maps/tiff_band.h"

#include "core/fail.h"
#include "io/maps/raster.h"

#include <tiffio.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace scree {
namespace {

/// Gives sample `index` of a decoded row.
using Decoder = double (*)(const std::uint8_t* row, std::size_t index, int bits);

template <class T>
double whole_bytes(const std::uint8_t* row, std::size_t index, int /*bits*/) {
    T value{};
    std::memcpy(&value, row + index * sizeof(T), sizeof(T));
    return static_cast<double>(value);
}

double half_float(const std::uint8_t* row, std::size_t index, int bits) {
    const auto half = static_cast<int>(whole_bytes<std::uint16_t>(row, index, bits));
    const int exponent = half >> 10 & 0x1f;
    const int fraction = half & 0x3ff;
    if (exponent == 0x1f)
        return void_sample;
    const double size =
        exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(0x400 + fraction, exponent - 25);
    return half >= 0x8000 ? -size : size;
}

template <bool is_signed>
double packed_bits(const std::uint8_t* row, std::size_t index, int bits) {
    std::int64_t value = 0;
    for (std::size_t bit = index * bits; bit < (index + 1) * bits; ++bit)
        value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);
    if (is_signed && value >> (bits - 1) != 0)
        value -= std::int64_t{1} << bits;
    return static_cast<double>(value);
}

/// Null for a type that is not supported.
Decoder decoder_for(int format, int bits) {
    if (format == SAMPLEFORMAT_IEEEFP) {
        switch (bits) {
        case 16: return half_float;
        case 32: return whole_bytes<float>;
        case 64: return whole_bytes<double>;
        default: return nullptr;
        }
    }
    const bool is_signed = format == SAMPLEFORMAT_INT;
    if (!is_signed && format != SAMPLEFORMAT_UINT && format != SAMPLEFORMAT_VOID)
        return nullptr;
    switch (bits) {
    case 8: return is_signed ? whole_bytes<std::int8_t> : whole_bytes<std::uint8_t>;
    case 16: return is_signed ? whole_bytes<std::int16_t> : whole_bytes<std::uint16_t>;
    case 32: return is_signed ? whole_bytes<std::int32_t> : whole_bytes<std::uint32_t>;
    case 64: return is_signed ? whole_bytes<std::int64_t> : whole_bytes<std::uint64_t>;
    default: break;
    }
    if (bits < 1 || bits > 32)
        return nullptr;
    return is_signed ? packed_bits<true> : packed_bits<false>;
}

/// A strip or a tile, and the part of the image that it covers.
struct Block {
    std::uint32_t index = 0;
    std::uint32_t x = 0, z = 0, columns = 0, rows = 0;
};

struct Layout {
    explicit Layout(TIFF* tiff) : tiled(TIFFIsTiled(tiff) != 0) {
        TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &columns);
        TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &rows);
        TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &bits);
        TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &format);
        TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &bands);
        TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &planar);
        TIFFGetFieldDefaulted(tiff, TIFFTAG_COMPRESSION, &compression);
        if (tiled) {
            TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &block_columns);
            TIFFGetField(tiff, TIFFTAG_TILELENGTH, &block_rows);
        } else {
            TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &block_rows);
            block_columns = columns;
            block_rows = std::min(block_rows, rows);
        }
        row_bytes = tiled ? TIFFTileRowSize64(tiff) : TIFFScanlineSize64(tiff);
    }

    std::uint32_t across() const { return (columns - 1) / block_columns + 1; }
    std::uint32_t blocks() const { return across() * ((rows - 1) / block_rows + 1); }
    bool interleaved() const { return planar == PLANARCONFIG_CONTIG; }

    Block block(std::uint32_t number, int band) const {
        const std::uint32_t x = number % across() * block_columns;
        const std::uint32_t z = number / across() * block_rows;
        return {interleaved() ? number : band * blocks() + number, x, z, std::min(block_columns, columns - x),
                std::min(block_rows, rows - z)};
    }

    bool tiled;
    std::uint32_t columns = 0, rows = 0, block_columns = 0, block_rows = 0;
    std::uint16_t bits = 0, format = 0, bands = 1, planar = 0, compression = 0;
    std::uint64_t row_bytes = 0;
};

/// The most that a compression can shrink data by. The newer ones store a level block in a few bytes.
std::uint64_t best_ratio(int compression) {
    switch (compression) {
    case COMPRESSION_NONE: return 1;
    case COMPRESSION_PACKBITS:
    case COMPRESSION_LZW:
    case COMPRESSION_DEFLATE:
    case COMPRESSION_ADOBE_DEFLATE: return 4096;
    default: return std::uint64_t{1} << 32;
    }
}

/// All that can be checked before allocating.
Result<> check_layout(TIFF* tiff, const Layout& layout, int band, std::uintmax_t file_bytes) {
    SCREE_TRY(check_raster_size(layout.columns, layout.rows));
    if (!decoder_for(layout.format, layout.bits))
        return fail(ErrorCode::bad_format, "has {}-bit samples of TIFF format {}, which cannot be heights",
                    layout.bits, layout.format);
    if (TIFFIsCODECConfigured(layout.compression) == 0)
        return fail(ErrorCode::bad_format, "uses TIFF compression {}, which this libtiff cannot decode",
                    layout.compression);
    const std::uint64_t max_block_bytes =
        std::max(std::uint64_t{1} << 27, std::uint64_t{layout.columns} * layout.rows * sizeof(double));
    if (layout.block_columns == 0 || layout.block_rows == 0 || layout.row_bytes == 0 ||
        layout.row_bytes > max_block_bytes / layout.block_rows)
        return fail(ErrorCode::over_limit,
                    "claims blocks of {} x {} samples in {} bands, and the limit is {} bytes",
                    layout.block_columns, layout.block_rows, layout.bands, max_block_bytes);

    for (std::uint32_t number = 0; number < layout.blocks(); ++number) {
        const Block block = layout.block(number, band);
        const std::uint64_t offset = TIFFGetStrileOffset(tiff, block.index);
        const std::uint64_t stored = TIFFGetStrileByteCount(tiff, block.index);
        if (offset == 0 && stored == 0)
            continue;
        const std::uint64_t needed =
            std::max(stored, block.rows * layout.row_bytes / best_ratio(layout.compression));
        if (offset > file_bytes || needed > file_bytes - offset)
            return fail(ErrorCode::bad_format,
                        "is truncated: row {} needs {} bytes from byte {}, and it has {} in all", block.z,
                        needed, offset, file_bytes);
    }
    return {};
}

/// YCbCr is stored in clumps of pixels, and only the JPEG codec can give it back as rows of RGB.
Result<> undo_colour_subsampling(TIFF* tiff) {
    std::uint16_t photometric = 0;
    std::uint16_t compression = 0;
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &compression);
    if (photometric != PHOTOMETRIC_YCBCR)
        return {};
    if (compression != COMPRESSION_JPEG || TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB) == 0)
        return fail(ErrorCode::bad_format, "is a picture in YCbCr colour, and not a height map");
    return {};
}

/// The tag holds decimal text, which is rounded to the samples' own precision.
double no_data_tolerance(const Layout& layout, double no_data) {
    if (layout.format != SAMPLEFORMAT_IEEEFP || layout.bits == 64 || !std::isfinite(no_data))
        return 0;
    return std::ldexp(std::abs(no_data), layout.bits == 16 ? -11 : -24);
}

} // namespace

Result<std::vector<float>> read_tiff_band(const TiffFile& file, std::uintmax_t file_bytes, int band,
                                          std::optional<double> no_data) {
    TIFF* tiff = file.handle();
    SCREE_TRY(undo_colour_subsampling(tiff));
    const Layout layout(tiff);
    SCREE_TRY(check_layout(tiff, layout, band, file_bytes));
    const Decoder decode = decoder_for(layout.format, layout.bits);
    const std::size_t stride = layout.interleaved() ? layout.bands : 1;
    const std::size_t first = layout.interleaved() ? band : 0;
    const double missing = no_data.value_or(void_sample);
    const double tolerance = no_data_tolerance(layout, missing);

    std::vector<float> samples(std::size_t{layout.columns} * layout.rows, no_data ? void_sample : 0);
    std::vector<std::uint8_t> bytes(layout.row_bytes * layout.block_rows);
    for (std::uint32_t number = 0; number < layout.blocks(); ++number) {
        const Block block = layout.block(number, band);
        if (TIFFGetStrileOffset(tiff, block.index) == 0 && TIFFGetStrileByteCount(tiff, block.index) == 0)
            continue;
        const auto size = static_cast<tmsize_t>(bytes.size());
        const tmsize_t decoded = layout.tiled ? TIFFReadEncodedTile(tiff, block.index, bytes.data(), size)
                                              : TIFFReadEncodedStrip(tiff, block.index, bytes.data(), size);
        if (std::cmp_less(decoded, block.rows * layout.row_bytes))
            return fail(ErrorCode::bad_format, "is damaged at row {}, column {}: {}", block.z, block.x,
                        file.problem());
        for (std::size_t z = 0; z < block.rows; ++z) {
            float* out = &samples[(block.z + z) * layout.columns + block.x];
            for (std::size_t x = 0; x < block.columns; ++x) {
                const double value = decode(&bytes[z * layout.row_bytes], first + x * stride, layout.bits);
                out[x] = std::abs(value - missing) <= tolerance ? void_sample : to_sample(value);
            }
        }
    }
    return samples;
}

} // namespace scree
