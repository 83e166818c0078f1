// Closing a shell's holes.
#pragma once

#include "repair/shells.h"

namespace scree::mending {

struct Caps {
    std::vector<Face> faces{}; ///< They have the vertices and the facets of the faces beside them.
    std::size_t holes = 0;
};

/// `rims` are those of one shell. The caps have exactly them as their border.
Caps cap_holes(const Surface& surface, std::span<const Rim> rims);

} // namespace scree::mending
