#include "io/maps/png_image.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/png_pixels.h"

#include <png.h>

#include <algorithm>
#include <string>

namespace scree {
namespace {

Result<Image> decode(std::string_view bytes) {
    auto pixels = decode_png_pixels(bytes, PngLayout::rgba8, max_image_pixels);
    SCREE_TRY(pixels);
    return Image{pixels->width, pixels->height, std::move(pixels->bytes)};
}

} // namespace

Result<std::string> encode_png(const Image& image) {
    const std::size_t pixels = static_cast<std::size_t>(image.width) * image.height;
    if (image.width <= 0 || image.height <= 0 || image.rgba.size() != pixels * 4)
        return fail(ErrorCode::invalid_value, "{} bytes are not a picture of {} x {}", image.rgba.size(),
                    image.width, image.height);
    std::vector<std::uint8_t> rgb(pixels * 3);
    for (std::size_t i = 0; i < pixels; ++i)
        std::copy_n(&image.rgba[i * 4], 3, &rgb[i * 3]);

    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::string bytes(size, '\0');
    if (png_image_write_to_memory(&png, bytes.data(), &size, 0, rgb.data(), 0, nullptr) == 0)
        return fail(ErrorCode::system, "cannot be written: {}", png.message);
    bytes.resize(size);
    return bytes;
}

Result<> write_png(const std::filesystem::path& file, const Image& image) {
    const auto bytes = encode_png(image);
    if (!bytes)
        return fail_in(display(file), bytes.error());
    return write_whole(file, *bytes);
}

Result<Image> read_png(const std::filesystem::path& file) {
    // Uncompressed 16-bit RGBA takes 8 bytes a pixel.
    const auto bytes = read_bytes(file, max_image_pixels * 9);
    SCREE_TRY(bytes);
    auto image = decode(*bytes);
    if (!image)
        return fail_in(display(file), image.error());
    return image;
}

Result<Image> decode_png(std::span<const std::uint8_t> bytes) {
    return decode({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

} // namespace scree
