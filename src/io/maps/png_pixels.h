// The one use of libpng's reader, which pictures and height maps share.
#pragma once

#include <scree/result.h>

#include <cstdint>
#include <string_view>
#include <vector>

namespace scree {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";

enum class PngLayout : std::uint8_t {
    rgba8,
    stored, ///< The file's channels and depth, but with no palette and with transparency as a channel.
};

struct PngPixels {
    int width = 0, height = 0;
    int channels = 0;                  ///< Grey, grey and alpha, RGB or RGBA.
    int channel_bytes = 0;             ///< 1, or 2 with the high byte first.
    std::vector<std::uint8_t> bytes{}; ///< Top row first.
};

/// Applies no gamma. Refuses more than `max_pixels`, or more than `file` could hold, before allocating.
Result<PngPixels> decode_png_pixels(std::string_view file, PngLayout layout, std::uint64_t max_pixels);

} // namespace scree
