// Pictures in PNG files.
#pragma once

#include <scree/image.h>
#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace scree {

inline constexpr std::uint64_t max_image_pixels = 8192 * 8192;

/// Leaves out the alpha channel. The file is written whole or not at all.
Result<> write_png(const std::filesystem::path& file, const Image& image);
Result<std::string> encode_png(const Image& image);

/// Reads any colour type and depth, up to `max_image_pixels`. No gamma is applied.
Result<Image> read_png(const std::filesystem::path& file);
Result<Image> decode_png(std::span<const std::uint8_t> bytes);

} // namespace scree
