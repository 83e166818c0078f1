#include "io/maps/change_blocks.h"

#include "core/fail.h"
#include "io/maps/geo_keys.h"
#include "io/maps/tiff_file.h"

#include <tiffio.h>

#include <algorithm>
#include <array>

namespace scree {
namespace {

constexpr int side = ChangeBlocks::side;

/// Up to here every tile is written, which any reader accepts. Beyond it tiles of zeros are left out, which
/// GDAL and the programs built on it read as zeros.
constexpr std::size_t max_dense_tiles = 1024;

/// Classic TIFF ends at 4 GiB, and this many tiles take 3 GiB if they do not compress at all.
constexpr std::size_t max_classic_tiles = 12288;

void describe_samples(TIFF* tiff, const ChangeBlocks& change) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, change.columns());
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, change.rows());
    TIFFSetField(tiff, TIFFTAG_TILEWIDTH, side);
    TIFFSetField(tiff, TIFFTAG_TILELENGTH, side);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 1);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 32);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
}

void describe_place(TiffFile& file, const Georeference& georeference) {
    const Placement& placement = georeference.placement;
    const MapPoint corner = placement.at(-0.5, -0.5);
    const MapPoint column = placement.column_step;
    const MapPoint row = placement.row_step;
    if (placement.is_rotated()) {
        file.set(tiff_tag::transformation, std::array<double, 16>{column.east, row.east, 0, corner.east,    //
                                                                  column.north, row.north, 0, corner.north, //
                                                                  0, 0, 0, 0,                               //
                                                                  0, 0, 0, 1});
    } else {
        file.set(tiff_tag::pixel_scale, std::array<double, 3>{column.east, -row.north, 0});
        file.set(tiff_tag::tie_points, std::array<double, 6>{0, 0, 0, corner.east, corner.north, 0});
    }
    if (const GeoKeys keys = keys_for_export(georeference.system); !keys.empty()) {
        const PackedGeoKeys packed = pack_geo_keys(keys);
        file.set(tiff_tag::geo_keys, packed.directory);
        file.set(tiff_tag::geo_numbers, packed.numbers);
        file.set(tiff_tag::geo_text, packed.text);
    }
    file.set(tiff_tag::gdal_metadata,
             R"(<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">metre</Item></GDALMetadata>)");
}

} // namespace

Result<> write_geotiff(const std::filesystem::path& path, const ChangeBlocks& change,
                       const Georeference& georeference) {
    TiffFile file(path, change.changed_blocks() > max_classic_tiles ? "w8" : "w");
    const auto refused = [&] { return fail(ErrorCode::system, "cannot be written: {}", file.problem()); };
    TIFF* tiff = file.handle();
    if (!tiff)
        return refused();
    describe_samples(tiff, change);
    describe_place(file, georeference);

    const bool dense = TIFFNumberOfTiles(tiff) <= max_dense_tiles;
    std::vector<float> samples(side * side);
    for (int z = 0; z < change.rows(); z += side) {
        for (int x = 0; x < change.columns(); x += side) {
            if (change.may_have_changed(x, z))
                SCREE_TRY(change.read(x, z, samples));
            else if (dense)
                std::ranges::fill(samples, 0.0f);
            else
                continue;
            if (TIFFWriteTile(tiff, samples.data(), x, z, 0, 0) < 0)
                return refused();
        }
    }
    if (TIFFFlush(tiff) == 0 || !file.problem().empty())
        return refused();
    return {};
}

} // namespace scree
