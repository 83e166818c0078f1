// Finding the cells that a surface crosses, by each of the ways of `CellSearch`.
#pragma once

#include "field/evaluator.h"
#include "field/region.h"

namespace scree::field {

struct CrossedCell {
    Int3 at; ///< Its first corner.
    std::array<float, 8> values;
};

constexpr Int3 corner_of(Int3 cell, int corner) {
    return {cell[0] + (corner & 1), cell[1] + (corner >> 1 & 1), cell[2] + (corner >> 2)};
}
constexpr Vec3 point_of(Int3 at, float cell) {
    return {coordinate_of(at[0], cell), coordinate_of(at[1], cell), coordinate_of(at[2], cell)};
}
/// A bit for each corner that is inside.
int case_of(const std::array<float, 8>& values);

struct Int3Hash {
    std::size_t operator()(const Int3& at) const;
};

/// The field is positive all round the region's bounds, so continuation stops there.
Result<std::vector<CrossedCell>> find_cells(const Region& region, const Program& program,
                                            const Polygonizer& how, Evaluator& evaluator);

} // namespace scree::field
