// Which side of each closed shell is matter, by winding numbers.
#pragma once

#include "repair/box_tree.h"

namespace scree::mending {

/// Turns each shell so that it encloses matter, unless it is a cavity: one that faces inward and lies wholly
/// in the matter of larger shells. `volumes` are the shells' signed ones.
void turn_outward(Surface& surface, const BoxTree& faces, std::span<const double> volumes);

/// Whether some patch has matter in front of it, or less than none.
bool has_buried_patch(const Surface& surface, const BoxTree& faces);

} // namespace scree::mending
