// The 255 colours of a .vox file.
#pragma once

#include <scree/mesh.h>

#include <array>
#include <span>

namespace scree::vox {

/// By the index that voxels hold. Index 0 is no voxel.
using Palette = std::array<Tint, 256>;

/// What a file without one means.
Palette default_palette();

/// Chooses a palette for some colours, and an index in it for each. Up to 255 different ones are kept
/// exactly. More are reduced by median cut (Heckbert 1982).
Palette choose_palette(std::span<const Tint> colors, std::vector<std::uint8_t>& indices);

} // namespace scree::vox
