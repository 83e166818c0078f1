// The cells and the patches of a complex as bytes, in the order of their lumps.
//
// Only planes are stored. A cell is cut out of the range again, so that whatever loads is a true polytope,
// and a patch is proved to be convex and to lie on the cells that it names. The ids of planes, cells and
// patches are not kept: nothing may depend on them.
#pragma once

#include "convex/complex.h"
#include "core/archive.h"
#include "solid/structure.h"

namespace scree::convex {

/// `cell_ids` is by lump.
void save_cells(ByteWriter& out, const Complex& complex, const Structure& structure,
                std::span<const CellId> cell_ids);

/// Gives an empty complex a cell for each lump and a patch for each bond, and measures the joints. Returns
/// the cells, by lump.
std::vector<CellId> load_cells(ByteReader& in, Complex& complex, Structure& structure,
                               std::size_t mesh_skins);

} // namespace scree::convex
