#include "io/maps/png_pixels.h"

#include "core/fail.h"

#include <png.h>

#include <cstring>
#include <string>

namespace scree {
namespace {

/// Deflate cannot shrink anything by more.
constexpr std::uint64_t best_deflate_ratio = 1032;

class PngReader {
public:
    explicit PngReader(std::string_view file)
        : rest_(file), png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
          info_(png_create_info_struct(png_)) {
        png_set_read_fn(png_, this, on_read);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// libpng leaves `calls` by longjmp on an error, so they must own nothing that has a destructor.
    template <class Calls>
    Result<> attempt(const Calls& calls) {
        if (!info_)
            return fail(ErrorCode::system, "libpng could not start");
        // NOLINTNEXTLINE(modernize-avoid-setjmp-longjmp): libpng has no other way to report an error.
        if (setjmp(png_jmpbuf(png_)) != 0)
            return fail(ErrorCode::bad_format, "is a damaged PNG file: {}", message_);
        calls(png_, info_);
        return {};
    }

private:
    static void on_error(png_structp png, png_const_charp message) {
        static_cast<PngReader*>(png_get_error_ptr(png))->message_ = message;
        png_longjmp(png, 1);
    }
    static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}
    static void on_read(png_structp png, png_bytep out, std::size_t size) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size())
            png_error(png, "it is truncated");
        std::memcpy(out, rest.data(), size);
        rest.remove_prefix(size);
    }

    std::string_view rest_;
    std::string message_;
    png_structp png_;
    png_infop info_;
};

} // namespace

Result<PngPixels> decode_png_pixels(std::string_view file, PngLayout layout, std::uint64_t max_pixels) {
    if (!file.starts_with(png_signature))
        return fail(ErrorCode::bad_format, "is not a PNG file");
    PngReader reader(file);
    PngPixels pixels;
    std::uint64_t stored_bytes = 0;
    SCREE_TRY(reader.attempt([&](png_structp png, png_infop info) {
        png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
        png_read_info(png, info);
        pixels.width = static_cast<int>(png_get_image_width(png, info));
        pixels.height = static_cast<int>(png_get_image_height(png, info));
        stored_bytes = std::uint64_t{png_get_rowbytes(png, info)} * pixels.height;
    }));
    if (static_cast<std::uint64_t>(pixels.width) * pixels.height > max_pixels)
        return fail(ErrorCode::over_limit, "claims {} x {} samples, and the limit is {} in all", pixels.width,
                    pixels.height, max_pixels);
    if (stored_bytes / best_deflate_ratio > file.size())
        return fail(ErrorCode::bad_format, "is truncated: {} bytes cannot hold {} x {} samples", file.size(),
                    pixels.width, pixels.height);

    SCREE_TRY(reader.attempt([&](png_structp png, png_infop info) {
        png_set_expand(png);
        if (layout == PngLayout::rgba8) {
            png_set_scale_16(png);
            png_set_gray_to_rgb(png);
            png_set_add_alpha(png, 0xff, PNG_FILLER_AFTER);
        }
        const int passes = png_set_interlace_handling(png);
        png_read_update_info(png, info);
        pixels.channels = png_get_channels(png, info);
        pixels.channel_bytes = png_get_bit_depth(png, info) / 8;
        const std::size_t row_bytes = png_get_rowbytes(png, info);
        pixels.bytes.resize(row_bytes * pixels.height);
        for (int pass = 0; pass < passes; ++pass)
            for (int row = 0; row < pixels.height; ++row)
                png_read_row(png, &pixels.bytes[row * row_bytes], nullptr);
    }));
    return pixels;
}

} // namespace scree
