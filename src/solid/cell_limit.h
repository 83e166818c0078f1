// Refusing a grid that is too fine for memory, before any of it is made.
#pragma once

#include <scree/math.h>
#include <scree/result.h>

#include <cstddef>

namespace scree {

/// What a grid takes if every chunk in its bounds is stored.
struct GridCost {
    int chunk_cells = 16; ///< Along a side.
    double chunk_bytes = 0;
    std::size_t max_bytes = 0;
};

/// The error gives a cell that would fit. The bounds are finite, and the cell is above 0.
Result<> check_cell_fits(const Box& bounds, double cell, const GridCost& cost);

} // namespace scree
