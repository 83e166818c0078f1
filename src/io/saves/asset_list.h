// How a save refers to other files: by their paths from its own folder, their sizes and their hashes.
#pragma once

#include "io/assets.h"

#include <cstddef>

namespace scree {

/// How `save` names `file`.
std::filesystem::path stored_path(const std::filesystem::path& file, const std::filesystem::path& save);
/// The reverse. It refuses a path that is not relative.
Result<std::filesystem::path> found_path(const std::filesystem::path& stored,
                                         const std::filesystem::path& save);

std::vector<std::byte> store_assets(std::span<const Asset> assets, const std::filesystem::path& save);
/// Reads each file that the bytes list. The error names those that are missing or have changed.
Result<std::vector<Asset>> find_assets(std::span<const std::byte> bytes, const std::filesystem::path& save);

} // namespace scree
