// The ways of looking at solids.
#pragma once

#include <cstdint>

namespace scree {

enum class SolidView : std::uint8_t {
    plain,
    cells,  ///< Each lump in a colour of its own.
    stress, ///< Each lump by how near it is to breaking.
    traced, ///< From rays cast on the CPU, in place of triangles.
};

enum class CrumbStyle : std::uint8_t { cubes, sprites };

} // namespace scree
