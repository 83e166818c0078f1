// Laying soils by height, by slope and by image.
#pragma once

#include "io/scene_def.h"

namespace scree {

/// Applies the rules in order to `soils`, which has one index for each of the map's samples.
Result<> paint_soils(const HeightMap& map, std::span<const PaintRule> rules, std::uint64_t seed,
                     std::span<std::uint8_t> soils);

} // namespace scree
