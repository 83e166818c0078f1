#include "io/meshes/sidecar_files.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/png_image.h"
#include "io/maps/png_pixels.h"
#include "io/maps/words.h"
#include "io/meshes/jpeg_image.h"

#include <algorithm>
#include <charconv>

namespace scree::meshes {
namespace {

namespace fs = std::filesystem;

std::string percent_decoded(std::string_view uri) {
    std::string decoded;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        const char* digits = uri.data() + i + 1;
        unsigned code = static_cast<unsigned char>(uri[i]);
        if (unsigned escaped = 0; uri[i] == '%' && i + 2 < uri.size() &&
                                  std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
            code = escaped;
            i += 2;
        }
        decoded += static_cast<char>(code);
    }
    return decoded;
}

fs::path path_of(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return std::u8string(name.begin(), name.end());
}

/// Follows `relative` from `folder`, in any case. Empty if it leads nowhere.
fs::path follow(fs::path folder, const fs::path& relative) {
    std::error_code error;
    for (const fs::path& step : relative) {
        fs::path next = folder / step;
        if (!fs::exists(next, error)) {
            next.clear();
            fs::directory_iterator entry(folder.empty() ? "." : folder, error);
            for (; entry != fs::directory_iterator(); entry.increment(error))
                if (lower_case(display(entry->path().filename())) == lower_case(display(step)))
                    next = std::max(next, entry->path());
        }
        if (next.empty())
            return {};
        folder = next;
    }
    return folder;
}

} // namespace

fs::path find_sidecar(const fs::path& folder, std::string_view name) {
    const fs::path given = path_of(std::string(name));
    const fs::path decoded = path_of(percent_decoded(name));
    for (const fs::path& relative : {given, decoded, decoded.filename(), "textures" / decoded.filename()})
        if (fs::path found = follow(folder, relative); !found.empty())
            return found;
    return folder / decoded;
}

Result<Image> decode_image(std::string_view bytes) {
    if (bytes.starts_with("\xff\xd8"))
        return decode_jpeg(bytes);
    if (bytes.starts_with(png_signature))
        return decode_png({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
    return fail(ErrorCode::bad_format, "the image is neither PNG nor JPEG");
}

Result<Image> read_image(const fs::path& file) {
    // Uncompressed 16-bit RGBA takes 8 bytes a pixel.
    const auto bytes = read_bytes(file, max_image_pixels * 9);
    SCREE_TRY(bytes);
    auto image = decode_image(*bytes);
    if (!image)
        return fail_in(display(file), image.error());
    return image;
}

} // namespace scree::meshes
