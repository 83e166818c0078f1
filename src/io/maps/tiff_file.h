// An open TIFF file that keeps libtiff's messages to itself, and knows GeoTIFF's and GDAL's tags.
#pragma once

#include <cstdarg>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

struct tiff; // NOLINT(readability-identifier-naming): libtiff's name.

namespace scree {

namespace tiff_tag {
inline constexpr std::uint32_t pixel_scale = 33550;
inline constexpr std::uint32_t tie_points = 33922;
inline constexpr std::uint32_t transformation = 34264;
inline constexpr std::uint32_t geo_keys = 34735;
inline constexpr std::uint32_t geo_numbers = 34736;
inline constexpr std::uint32_t geo_text = 34737;
inline constexpr std::uint32_t gdal_metadata = 42112;
inline constexpr std::uint32_t gdal_no_data = 42113;
} // namespace tiff_tag

class TiffFile {
public:
    /// `mode` is as for TIFFOpen. `handle` is null if it fails.
    TiffFile(const std::filesystem::path& file, const char* mode);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile();

    tiff* handle() const { return handle_; }
    /// The first thing that went wrong. Empty if nothing has.
    const std::string& problem() const { return problem_; }
    /// Whether libtiff carried on without a tag that it could not read whole.
    bool lost_a_tag() const { return lost_a_tag_; }

    // For the tags above. A tag that is missing, or of another type, reads as empty.

    std::vector<double> numbers(std::uint32_t tag) const;
    std::vector<std::uint16_t> shorts(std::uint32_t tag) const;
    std::string text(std::uint32_t tag) const;
    void set(std::uint32_t tag, std::span<const double> numbers);
    void set(std::uint32_t tag, std::span<const std::uint16_t> shorts);
    void set(std::uint32_t tag, const std::string& text);

private:
    static int on_error(tiff* handle, void* self, const char* module, const char* format, va_list arguments);
    static int on_warning(tiff* handle, void* self, const char* module, const char* format,
                          va_list arguments);

    tiff* handle_ = nullptr;
    std::string problem_;
    bool lost_a_tag_ = false;
};

} // namespace scree
