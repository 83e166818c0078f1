// Reading and writing whole files.
#pragma once

#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace scree {

/// A path as UTF-8, for messages.
std::string display(const std::filesystem::path& path);

/// The length of a file that can be read. The error names it, and says if it is missing or a folder.
Result<std::uintmax_t> plain_file_size(const std::filesystem::path& file);
/// The same for a file that is about to be read, which it notes in any `AssetLog`.
Result<std::uintmax_t> readable_size(const std::filesystem::path& file);

/// Refuses a file longer than `max_bytes` without reading it.
Result<std::string> read_bytes(const std::filesystem::path& file, std::uintmax_t max_bytes);

/// From UTF-8 or UTF-16, with or without a byte-order mark.
std::string to_utf8(std::string text);
/// `read_bytes`, then `to_utf8`.
Result<std::string> read_text(const std::filesystem::path& file, std::uintmax_t max_bytes);

/// Fails if `file` could not be written, so that long work need not be done first.
Result<> check_writable(const std::filesystem::path& file);

/// Has `write` fill a temporary file beside `file`, then flushes and renames it: `file` is whole, or as it
/// was.
Result<> write_whole(const std::filesystem::path& file,
                     const std::function<Result<>(const std::filesystem::path& temporary)>& write);
Result<> write_whole(const std::filesystem::path& file, std::string_view bytes);

} // namespace scree
