// Works out what an edit would leave in each cell, and changes nothing.
#pragma once

#include "csg/cell_tree.h"
#include "csg/kernel.h"

namespace scree::csg {

/// A cell's next filling. Each member names the lump that it comes from, if any.
struct Draft : Filling {
    Index leaf = none;
    bool local = true; ///< Nothing on its walls has changed outside the cutter's bounds.
};

class Drafter {
public:
    // Each appends a draft for each of the leaves that would change. `kernel.status` tells whether they are
    // good.

    /// The cutter is inverted. With `keep_whole`, a body that falls apart stays one.
    void remove(const CellTree& tree, std::span<const Index> leaves, const Brep& cutter, bool keep_whole);
    void add(const CellTree& tree, std::span<const Index> leaves, const Brep& cutter, MaterialId material,
             double longest);
    void paint(const CellTree& tree, std::span<const Index> leaves, const Brep& cutter, MaterialId material);

    /// Takes out of a cutter all matter that is tougher than `max_toughness`.
    void spare_tough(const CellTree& tree, std::span<const Index> leaves, Materials materials,
                     float max_toughness, Brep& cutter);

    /// Adds to a filling the bodies of a polyhedron that lies in its cell.
    void fill(Filling& filling, const Brep& brep, LumpId from);
    /// Trims the inlays to a cell that has shrunk.
    void trim_inlays(Cell& cell);

    Grid grid;
    Kernel kernel;
    WallSplitter splitter;
    std::vector<Draft> drafts;

private:
    Draft& start_draft(const Cell& cell, Index leaf);
    bool changes(Kernel::Effect effect, double volume) const;
    void show_inlays(const Filling& filling, Body& body);
    void find_shares(const Filling& filling, Body& body);
    void inlay(Filling& filling, const Cell& cell, const Brep& region, MaterialId material);
    Brep within_walls(Brep brep, const Cell& cell);
    Brep air_in(const CellTree& tree, std::span<const Index> leaves, const Brep& cutter);

    BodyMaker maker_;
};

} // namespace scree::csg
