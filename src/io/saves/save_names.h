// Telling saves from other files, and naming their chunks in errors.
#pragma once

#include "core/fail.h"

#include <filesystem>

namespace scree {

/// Whether it has the signature of a .scree file, or else the extension, so that a damaged save is reported
/// as one.
bool is_save_file(const std::filesystem::path& file);

inline tl::unexpected<Error> fail_in_chunk(std::string_view name, const Error& error) {
    return fail_in(fmt::format("the chunk \"{}\"", name), error);
}

} // namespace scree
