// The planes between cells. Each lies a fraction past a line of the grid, with a large prime below the bar,
// so no corner, edge or face of a model or a cutter lies in one.
#pragma once

#include "csg/collapser.h"

namespace scree::csg {

struct Wall {
    int axis = 0;
    std::int32_t position = 0; ///< Rounded down.

    /// It faces up the axis.
    Plane plane() const;
    double coordinate() const;
};

/// Numbers the six sides of a cell.
constexpr Index side_of_cell(int axis, bool high) {
    return 2 * axis + (high ? 1 : 0);
}

class WallSplitter {
public:
    /// What is below the wall and what is above it, each closed by a face of wall. Some faces are unfinished.
    std::array<Brep, 2> split(Brep brep, Wall wall);

private:
    Brep copy_half(const Brep& brep, int half);
    void cut_edges(Brep& brep, Index plane);
    void cut_face(Brep& brep, const Face& face, Index plane);
    void add_face(Brep& brep, Face face, std::span<const Use> uses, int half);

    std::vector<std::uint8_t> halves_; // For each point.
    std::vector<Index> far_piece_;     // For each edge that is cut. The near piece keeps its number.
    std::array<std::vector<Face>, 2> faces_;
    std::array<std::vector<Use>, 2> uses_, caps_;
    std::array<std::vector<Index>, 2> arrivals_; // Where a face's edges come into each half.
    bool tied_ = false;
    Copier copier_;
    Collapser collapser_;
};

} // namespace scree::csg
