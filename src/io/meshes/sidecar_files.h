// The files that a model names: its materials, buffers and images.
#pragma once

#include <scree/image.h>
#include <scree/result.h>

#include <filesystem>
#include <string_view>

namespace scree::meshes {

/// Forgives backslashes, %20, the wrong case, and a folder on the author's machine. If there is still no such
/// file, it returns the name as given, for the message.
std::filesystem::path find_sidecar(const std::filesystem::path& folder, std::string_view name);

/// PNG or JPEG, by the contents.
Result<Image> decode_image(std::string_view bytes);
Result<Image> read_image(const std::filesystem::path& file);

} // namespace scree::meshes
