// Height maps in PNG files: the grey value is the height, and a clear pixel is a void.
#include "io/maps/raster.h"

#include "core/fail.h"
#include "io/maps/png_pixels.h"

namespace scree {

Result<Raster> read_png_heights(std::string_view bytes) {
    const auto pixels = decode_png_pixels(bytes, PngLayout::stored, max_height_map_samples);
    SCREE_TRY(pixels);
    const auto value = [&](std::size_t pixel, int channel) {
        const std::uint8_t* at = &pixels->bytes[(pixel * pixels->channels + channel) * pixels->channel_bytes];
        return pixels->channel_bytes == 2 ? at[0] << 8 | at[1] : at[0];
    };
    const bool has_alpha = pixels->channels % 2 == 0;
    const bool has_colour = pixels->channels >= 3;

    Raster raster{.columns = pixels->width, .rows = pixels->height};
    raster.samples.resize(static_cast<std::size_t>(raster.columns) * raster.rows);
    bool is_grey = true;
    for (std::size_t i = 0; i < raster.samples.size(); ++i) {
        if (has_alpha && value(i, pixels->channels - 1) == 0) {
            raster.samples[i] = void_sample;
            continue;
        }
        raster.samples[i] = static_cast<float>(value(i, 0));
        if (has_colour && (value(i, 1) != value(i, 0) || value(i, 2) != value(i, 0)))
            is_grey = false;
    }
    if (!is_grey)
        raster.warnings.emplace_back("is in colour, and a height map is grey: only its red channel was read");
    return raster;
}

} // namespace scree
