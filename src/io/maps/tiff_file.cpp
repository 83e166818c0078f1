#include "io/maps/tiff_file.h"

#include <tiffio.h>

#include <array>
#include <cstdio>
#include <cstring>

namespace scree {
namespace {

std::string formatted(const char* format, va_list arguments) {
    std::array<char, 512> text{};
    return std::vsnprintf(text.data(), text.size(), format, arguments) < 0 ? format : text.data();
}

// How a tag's count is passed depends on who registered it: libtiff itself, or a host that links GDAL.

template <class T>
std::span<const T> get_field(TIFF* tiff, std::uint32_t tag, TIFFDataType type) {
    const TIFFField* field = TIFFFindField(tiff, tag, type);
    if (!field)
        return {};
    T* values = nullptr;
    std::uint32_t count = 0;
    if (TIFFFieldPassCount(field) == 0) {
        if constexpr (std::is_same_v<T, char>)
            if (TIFFGetField(tiff, tag, &values) == 1 && values)
                return {values, std::strlen(values)};
    } else if (TIFFFieldReadCount(field) == TIFF_VARIABLE2) {
        TIFFGetField(tiff, tag, &count, &values);
    } else {
        std::uint16_t short_count = 0;
        TIFFGetField(tiff, tag, &short_count, &values);
        count = short_count;
    }
    return {values, values ? count : 0};
}

void set_field(TIFF* tiff, std::uint32_t tag, TIFFDataType type, std::size_t count, const void* values) {
    if (count == 0)
        return;
    if (!TIFFFindField(tiff, tag, type)) {
        const unsigned char counted = type == TIFF_ASCII ? 0 : 1;
        const TIFFFieldInfo info{
            tag, TIFF_VARIABLE, TIFF_VARIABLE, type, FIELD_CUSTOM, 1, counted, const_cast<char*>("GeoTIFF")};
        TIFFMergeFieldInfo(tiff, &info, 1);
    }
    const TIFFField* field = TIFFFindField(tiff, tag, type);
    if (field && TIFFFieldPassCount(field) != 0)
        TIFFSetField(tiff, tag, static_cast<int>(count), values);
    else
        TIFFSetField(tiff, tag, values);
}

} // namespace

TiffFile::TiffFile(const std::filesystem::path& file, const char* mode) {
    TIFFOpenOptions* options = TIFFOpenOptionsAlloc();
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, this);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, this);
#ifdef _WIN32
    handle_ = TIFFOpenWExt(file.c_str(), mode, options);
#else
    handle_ = TIFFOpenExt(file.c_str(), mode, options);
#endif
    TIFFOpenOptionsFree(options);
}

TiffFile::~TiffFile() {
    if (handle_)
        TIFFClose(handle_);
}

int TiffFile::on_error(tiff* /*handle*/, void* self, const char* /*module*/, const char* format,
                       va_list arguments) {
    std::string& problem = static_cast<TiffFile*>(self)->problem_;
    if (problem.empty())
        problem = formatted(format, arguments);
    return 1;
}

int TiffFile::on_warning(tiff* /*handle*/, void* self, const char* /*module*/, const char* format,
                         va_list arguments) {
    // Without its scale, or with too short a list of strips, a file would read as another map.
    const std::string message = formatted(format, arguments);
    const auto says = [&](const char* words) { return message.find(words) != std::string::npos; };
    if (says("IO error") || (says("Incorrect count") && (says("Offsets") || says("ByteCounts")))) {
        auto* file = static_cast<TiffFile*>(self);
        file->lost_a_tag_ = true;
        if (file->problem_.empty())
            file->problem_ = message.substr(0, message.find(';'));
    }
    return 1;
}

std::vector<double> TiffFile::numbers(std::uint32_t tag) const {
    const auto values = get_field<double>(handle_, tag, TIFF_DOUBLE);
    return {values.begin(), values.end()};
}

std::vector<std::uint16_t> TiffFile::shorts(std::uint32_t tag) const {
    const auto values = get_field<std::uint16_t>(handle_, tag, TIFF_SHORT);
    return {values.begin(), values.end()};
}

std::string TiffFile::text(std::uint32_t tag) const {
    const auto values = get_field<char>(handle_, tag, TIFF_ASCII);
    const std::string text(values.begin(), values.end());
    return text.substr(0, text.find('\0'));
}

// NOLINTBEGIN(readability-make-member-function-const): these change the file behind the handle.

void TiffFile::set(std::uint32_t tag, std::span<const double> numbers) {
    set_field(handle_, tag, TIFF_DOUBLE, numbers.size(), numbers.data());
}

void TiffFile::set(std::uint32_t tag, std::span<const std::uint16_t> shorts) {
    set_field(handle_, tag, TIFF_SHORT, shorts.size(), shorts.data());
}

void TiffFile::set(std::uint32_t tag, const std::string& text) {
    set_field(handle_, tag, TIFF_ASCII, text.empty() ? 0 : text.size() + 1, text.c_str());
}

// NOLINTEND(readability-make-member-function-const)

} // namespace scree
