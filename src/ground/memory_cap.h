#pragma once

#include <cstddef>

namespace scree {

class HeightField;

/// Does one step's share of keeping deformation within `cap` bytes, by fading the oldest ruts. Tiles in use
/// in this step, and edits on coarser levels, are never given up, even if they alone pass the cap. The
/// clock of level 0 must have been started.
void keep_within(HeightField& field, std::size_t cap);

} // namespace scree
