#include "io/meshes/jpeg_image.h"

#include "core/fail.h"
#include "io/maps/png_image.h"

#include <array>
#include <csetjmp>
#include <cstdio>

// They need <cstdio> first, and this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace scree::meshes {
namespace {

/// libjpeg can leave an error only by a long jump, so all that has a destructor lives outside `run`.
class Decoder {
public:
    Decoder() {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = give_up;
        errors_.emit_message = [](j_common_ptr info, int) {
            if (info->err->msg_code == JWRN_JPEG_EOF)
                give_up(info);
        };
    }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(&info_); }

    Result<Image> decode(std::string_view bytes) {
        if (!run(bytes))
            return fail(ErrorCode::bad_format, "the JPEG image cannot be read: {}", message_.data());
        if (image_.rgba.empty())
            return fail(ErrorCode::over_limit, "the image has {} x {} pixels, and the limit is {}",
                        info_.image_width, info_.image_height, max_image_pixels);
        return std::move(image_);
    }

private:
    [[noreturn]] static void give_up(j_common_ptr info) {
        auto& self = *static_cast<Decoder*>(info->client_data);
        info->err->format_message(info, self.message_.data());
        std::longjmp(self.exit_, 1); // NOLINT(modernize-avoid-setjmp-longjmp)
    }

    bool run(std::string_view bytes) {
        if (setjmp(exit_) != 0) // NOLINT(modernize-avoid-setjmp-longjmp)
            return false;
        jpeg_create_decompress(&info_);
        jpeg_mem_src(&info_, reinterpret_cast<const unsigned char*>(bytes.data()),
                     static_cast<unsigned long>(bytes.size()));
        jpeg_read_header(&info_, TRUE);
        if (std::uint64_t{info_.image_width} * info_.image_height > max_image_pixels)
            return true;
        info_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&info_);
        image_.width = static_cast<int>(info_.output_width);
        image_.height = static_cast<int>(info_.output_height);
        const std::size_t row_bytes = std::size_t{4} * info_.output_width;
        image_.rgba.resize(row_bytes * info_.output_height);
        while (info_.output_scanline < info_.output_height) {
            JSAMPROW row = &image_.rgba[row_bytes * info_.output_scanline];
            jpeg_read_scanlines(&info_, &row, 1);
        }
        return true;
    }

    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    std::jmp_buf exit_{};
    std::array<char, JMSG_LENGTH_MAX> message_{};
    Image image_;
};

} // namespace

Result<Image> decode_jpeg(std::string_view bytes) {
    return Decoder().decode(bytes);
}

} // namespace scree::meshes
