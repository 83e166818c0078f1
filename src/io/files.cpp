#include "io/files.h"

#include "core/fail.h"
#include "io/assets.h"
#include "io/temporary_file.h"

#include <array>
#include <cerrno>
#include <fstream>

namespace scree {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() {
    return std::generic_category().message(errno != 0 ? errno : EIO);
}

void append_utf8(std::string& text, std::uint32_t code) {
    constexpr std::array<std::uint32_t, 4> lead{0, 0xc0, 0xe0, 0xf0};
    const int tail = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
    text += static_cast<char>(lead[tail] | code >> (6 * tail));
    for (int i = tail - 1; i >= 0; --i)
        text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
    const auto unit = [&](std::size_t at) {
        const std::uint32_t first = static_cast<unsigned char>(bytes[at]);
        const std::uint32_t second = static_cast<unsigned char>(bytes[at + 1]);
        return big_endian ? first << 8 | second : second << 8 | first;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        std::uint32_t code = unit(at);
        if (code >> 10 == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10 == 0x37) {
            at += 2;
            code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
        }
        append_utf8(text, code);
    }
    return text;
}

/// What writing to `file` replaces: through a link, the file that it names.
fs::path write_target(const fs::path& file) {
    std::error_code error;
    const fs::path resolved = fs::canonical(file, error);
    return error ? file : resolved;
}

Result<TemporaryFile> temporary_for(const fs::path& target) {
    std::error_code error;
    if (!target.has_filename() || (fs::exists(target, error) && !fs::is_regular_file(target, error)))
        return fail(ErrorCode::system, "cannot be written: it is not a file");
    if (error && error != std::errc::no_such_file_or_directory)
        return fail(ErrorCode::system, "cannot be written: {}", error.message());
    return TemporaryFile::beside(target);
}

} // namespace

std::string display(const fs::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

Result<std::uintmax_t> plain_file_size(const fs::path& file) {
    std::error_code error;
    const fs::file_status status = fs::status(file, error);
    if (status.type() == fs::file_type::not_found)
        return fail(ErrorCode::not_found, "{}: no such file", display(file));
    if (!error && !fs::is_regular_file(status))
        return fail(ErrorCode::bad_format, "{}: is {}, not a file", display(file),
                    fs::is_directory(status) ? "a folder" : "a device or a pipe");
    const std::uintmax_t size = fs::file_size(file, error);
    if (error || !std::ifstream(file))
        return fail(ErrorCode::system, "{}: cannot be read: {}", display(file),
                    error ? error.message() : last_system_error());
    return size;
}

Result<std::uintmax_t> readable_size(const fs::path& file) {
    auto size = plain_file_size(file);
    if (size)
        AssetLog::note(file);
    return size;
}

Result<std::string> read_bytes(const fs::path& file, std::uintmax_t max_bytes) {
    const auto size = readable_size(file);
    SCREE_TRY(size);
    if (*size > max_bytes)
        return fail(ErrorCode::over_limit, "{}: has {} bytes, and the limit is {}", display(file), *size,
                    max_bytes);
    std::string bytes(*size, '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), static_cast<std::streamsize>(*size)))
        return fail(ErrorCode::system, "{}: cannot be read: {}", display(file), last_system_error());
    return bytes;
}

std::string to_utf8(std::string text) {
    if (text.size() >= 2) {
        // Every format starts with ASCII, so without a mark a zero byte gives UTF-16 away.
        const bool big_endian = text.starts_with("\xfe\xff") || (text[0] == 0 && text[1] != 0);
        const bool little_endian = text.starts_with("\xff\xfe") || (text[0] != 0 && text[1] == 0);
        if (big_endian || little_endian)
            text = from_utf16(text, big_endian);
    }
    if (text.starts_with("\xef\xbb\xbf"))
        text.erase(0, 3);
    return text;
}

Result<std::string> read_text(const fs::path& file, std::uintmax_t max_bytes) {
    return read_bytes(file, max_bytes).map(to_utf8);
}

Result<> check_writable(const fs::path& file) {
    if (const auto probe = temporary_for(write_target(file)); !probe)
        return fail_in(display(file), probe.error());
    return {};
}

Result<> write_whole(const fs::path& file, const std::function<Result<>(const fs::path&)>& write) {
    const fs::path target = write_target(file);
    auto temporary = temporary_for(target);
    const Result<> written =
        temporary ? write(temporary->path()).and_then([&] { return temporary->replace(target); })
                  : tl::unexpected(temporary.error());
    if (!written)
        return fail_in(display(file), written.error());
    return {};
}

Result<> write_whole(const fs::path& file, std::string_view bytes) {
    return write_whole(file, [&](const fs::path& temporary) -> Result<> {
        std::ofstream stream(temporary, std::ios::binary);
        stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
        stream.close();
        if (!stream)
            return fail(ErrorCode::system, "cannot be written: {}", last_system_error());
        return {};
    });
}

} // namespace scree
