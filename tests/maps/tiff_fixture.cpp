#include "tiff_fixture.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>

namespace scree::test {
namespace {

void put_sample(const TiffImage& image, double value, std::uint8_t* row, int index) {
    std::uint64_t bits = 0;
    if (image.format == SAMPLEFORMAT_IEEEFP && image.bits == 64)
        bits = std::bit_cast<std::uint64_t>(value);
    else if (image.format == SAMPLEFORMAT_IEEEFP && image.bits == 32)
        bits = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    else
        bits = static_cast<std::int64_t>(value);

    static_assert(std::endian::native == std::endian::little);
    if (image.bits % 8 == 0) {
        std::memcpy(row + index * image.bits / 8, &bits, image.bits / 8);
        return;
    }
    for (int i = 0; i < image.bits; ++i) {
        const int at = index * image.bits + i;
        row[at / 8] |= static_cast<std::uint8_t>((bits >> (image.bits - 1 - i) & 1) << (7 - at % 8));
    }
}

template <class Values>
void set_tag(TIFF* tiff, std::uint32_t tag, TIFFDataType type, const Values& values) {
    if (values.empty())
        return;
    const TIFFFieldInfo info{tag, TIFF_VARIABLE,        TIFF_VARIABLE, type, FIELD_CUSTOM, 1,
                             1,   const_cast<char*>("")};
    TIFFMergeFieldInfo(tiff, &info, 1);
    if (TIFFFieldPassCount(TIFFFindField(tiff, tag, type)) != 0)
        TIFFSetField(tiff, tag, static_cast<int>(values.size()) + (type == TIFF_ASCII ? 1 : 0),
                     values.data());
    else
        TIFFSetField(tiff, tag, values.data());
}

void write_tags(TIFF* tiff, const TiffImage& image) {
    TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, image.kind);
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, image.columns);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, image.rows);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, image.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, image.format);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, image.bands);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, image.planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, image.compression);
    if (image.predictor != PREDICTOR_NONE)
        TIFFSetField(tiff, TIFFTAG_PREDICTOR, image.predictor);
    const std::vector<std::uint16_t> extra(image.bands - 1, image.alpha ? EXTRASAMPLE_UNASSALPHA : 0);
    if (image.compression == COMPRESSION_JPEG) {
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_YCBCR);
        TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    } else if (!extra.empty()) {
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, image.bands - 1, extra.data());
    }
    if (image.tile > 0) {
        TIFFSetField(tiff, TIFFTAG_TILEWIDTH, image.tile);
        TIFFSetField(tiff, TIFFTAG_TILELENGTH, image.tile);
    } else {
        TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, 7);
    }

    std::vector<std::uint16_t> directory = image.geo_keys;
    if (!directory.empty())
        directory.insert(directory.begin(), {1, 1, 0, static_cast<std::uint16_t>(directory.size() / 4)});
    set_tag(tiff, 33550, TIFF_DOUBLE, image.pixel_scale);
    set_tag(tiff, 33922, TIFF_DOUBLE, image.tie_points);
    set_tag(tiff, 34264, TIFF_DOUBLE, image.transformation);
    set_tag(tiff, 34735, TIFF_SHORT, directory);
    set_tag(tiff, 34736, TIFF_DOUBLE, image.geo_numbers);
    set_tag(tiff, 42112, TIFF_ASCII, image.metadata);
    set_tag(tiff, 42113, TIFF_ASCII, image.no_data);
}

double value_at(const TiffImage& image, int x, int z, int band) {
    const std::size_t index = z * image.columns + x;
    const std::vector<double>& values = band == 0 ? image.values : image.other_bands;
    return x < image.columns && index < values.size() ? values[index] : 0;
}

std::vector<std::uint8_t> block_at(const TiffImage& image, int left, int top, int plane) {
    const int columns = image.tile > 0 ? image.tile : image.columns;
    const int rows = image.tile > 0 ? image.tile : std::min(7, image.rows - top);
    const int bands = image.planar ? 1 : image.bands;
    const int row_bytes = (columns * bands * image.bits + 7) / 8;
    std::vector<std::uint8_t> bytes(rows * row_bytes);
    for (int z = 0; z < rows; ++z)
        for (int i = 0; i < columns * bands; ++i)
            put_sample(image, value_at(image, left + i / bands, top + z, plane + i % bands),
                       &bytes[z * row_bytes], i);
    return bytes;
}

void write_samples(TIFF* tiff, const TiffImage& image) {
    const auto write = image.tile > 0 ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip;
    const int across = image.tile > 0 ? image.tile : image.columns;
    const int down = image.tile > 0 ? image.tile : 7;
    int block = 0;
    for (int plane = 0; plane < (image.planar ? image.bands : 1); ++plane) {
        for (int top = 0; top < image.rows; top += down) {
            for (int left = 0; left < image.columns; left += across, ++block) {
                std::vector<std::uint8_t> bytes = block_at(image, left, top, plane);
                if (block != image.missing_block)
                    write(tiff, block, bytes.data(), static_cast<tmsize_t>(bytes.size()));
            }
        }
    }
}

} // namespace

void write_tiff(const std::filesystem::path& file, const std::vector<TiffImage>& images, const char* mode) {
    TIFF* tiff = TIFFOpen(file.string().c_str(), mode);
    if (!tiff)
        throw std::runtime_error("cannot write " + file.string());
    for (const TiffImage& image : images) {
        write_tags(tiff, image);
        write_samples(tiff, image);
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
}

} // namespace scree::test
