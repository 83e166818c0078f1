// Finding faces that pass through one another, or lie on one another.
#pragma once

#include "repair/box_tree.h"

namespace scree::mending {

/// Stops at `enough` pairs, or when long, thin faces crowd so that too many would have to be tried. Contact
/// that is no deeper than rounding does not count. This only says whether exact uniting is worth its cost:
/// solids take a mesh that crosses itself, so a pair that is missed does no harm.
std::size_t count_crossing_pairs(const Surface& surface, const BoxTree& faces, std::size_t enough);

} // namespace scree::mending
