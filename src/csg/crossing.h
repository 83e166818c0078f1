// The quick boolean, for two polyhedra that have no faces in a common plane. Each two faces that cross give
// edges, each edge is cut where it pierces a face, and the rest is kept or dropped whole.
//
// Ties are broken by moving the second polyhedron by (e, e², e³) for a vanishing e (Edelsbrunner and Mücke
// 1990, "Simulation of Simplicity"). What that leaves of no size is then taken out.
#pragma once

#include "csg/box_tree.h"
#include "csg/collapser.h"
#include "csg/operands.h"

namespace scree::csg {

class Crossing {
public:
    /// Leaves the result's faces in `work`, some unfinished. False if it gave up, and `work` is spoilt.
    bool run(Brep& work, const Operands& operands, bool keep_inside);

private:
    /// Where an edge of one goes through the plane of a face of the other.
    struct Passage {
        double place = 0, error = 0; // Along an axis.
        Index edge = none, face = none;
        bool opens = false; // The line of the two faces goes into the edge's own face there.
        bool dives = false; // The edge goes from in front of the face to behind it.
    };
    /// One that is within the face.
    struct Pierce {
        Index face, point, next;
        bool dives;
    };
    struct Addition {
        Use use;
        Index next;
    };
    struct Pieces {
        Index first = none, count = 0;
    };
    enum class Place : std::uint8_t { unknown, inside, outside };

    void cross_all_faces();
    void cross_faces(Index first, Index second);
    void find_passages(Index face, Index through, std::vector<Passage>& out);
    void sort_passages(std::vector<Passage>& passages, int axis, int heading);
    int order(const Passage& a, const Passage& b, int axis);
    void join_passages(Index first, Index second, int axis, int heading);
    Index pierce(const Passage& passage);
    void cut_edge(Index edge);
    void mark(Index point, bool inside);
    bool kept(Index point);
    void rebuild_faces();

    Brep* work_ = nullptr;
    Operands operands_;
    bool keep_inside_ = false, tied_ = false, failed_ = false;

    BoxTree tree_;
    std::vector<Index> near_, nearer_; // Faces of the second: by the first, and by one face of it.
    std::vector<Passage> firsts_, seconds_;
    std::vector<Pierce> pierces_;
    std::vector<Index> first_pierce_, pierced_; // For each edge; and the edges that have one.
    std::vector<Addition> additions_;
    std::vector<Index> first_addition_; // For each face.
    std::vector<Pieces> pieces_;        // For each edge, what is kept of it.
    std::vector<Index> sorted_;
    Sets wires_; // Points that are joined by edges which pierce nothing.
    std::vector<Place> places_;
    std::vector<Face> faces_;
    Collapser collapser_;
};

} // namespace scree::csg
