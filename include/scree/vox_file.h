// MagicaVoxel's .vox files. Their Z is up: a file's (x, y, z) is Scree's (x, z, -y). See docs/voxels.md.
#pragma once

#include <scree/voxel.h>

#include <filesystem>

namespace scree {

/// A file with more voxels than this, stored or once its instances are placed, is refused.
inline constexpr std::size_t max_vox_voxels = std::size_t{1} << 25;

struct VoxOptions {
    MaterialId material = 0; ///< A white one shows the palette's own colours.
    /// By the palette's indices, from 1 to 255, in place of that. An index past the end has `material`.
    std::span<const MaterialId> materials{};
    bool hidden = false; ///< Also place what the file hides.
};

/// The file's scene at its first frame, for `VoxelDef::source`. Each tint is a colour of the palette.
Result<std::vector<Voxel>> read_vox(const std::filesystem::path& file, const VoxOptions& options = {});

/// What a file stores, however often its scene shows each model.
struct VoxSummary {
    std::size_t models = 0, voxels = 0;
};

Result<VoxSummary> summarize_vox(const std::filesystem::path& file);

/// Writes a solid of voxels, whole or not at all. A voxel's colour is its tint, times the colour of its
/// material if `materials` are given. More than 255 colours are reduced to that many.
Result<> write_vox(const std::filesystem::path& file, const Solid& solid,
                   std::optional<Materials> materials = {});

} // namespace scree
