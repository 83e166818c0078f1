// Joins faces along edges that were found for each face apart.
#pragma once

#include "csg/box_tree.h"

namespace scree::csg {

/// An edge that has its face on its left, and as yet none on its right.
struct OpenEdge {
    Edge edge;
    Index face = none;
};

class Stitcher {
public:
    /// Gives the faces the open edges as well as those that they have. Those may lack their other face too.
    /// Equal points are welded and T-junctions cut. False if the edges do not pair up.
    bool run(Brep& brep, std::vector<OpenEdge>& open);

    /// Makes one face of neighbours that lie in one plane and have one skin, and one edge of two in a line.
    /// Returns whether there were any.
    bool merge_flat_faces(Brep& brep);

private:
    void open_lone_edges(Brep& brep, std::vector<OpenEdge>& open);
    void weld_ends(Brep& brep, std::vector<OpenEdge>& open);
    void cut_t_junctions(const Brep& brep, std::vector<OpenEdge>& open);
    bool pair_up(Brep& brep, std::span<OpenEdge> sheaf);
    void place_uses(Brep& brep);
    /// Returns whether each edge in use has one face on each side.
    bool find_faces_of_uses(const Brep& brep);
    void merge_straight_edges(Brep& brep);

    Sets sets_;
    IndexTable table_;
    BoxTree tree_;
    std::vector<Index> face_of_use_, ends_, between_;
    std::vector<Bounds> boxes_;
    std::vector<std::pair<Index, Use>> placed_; // Faces, and their uses.
};

} // namespace scree::csg
