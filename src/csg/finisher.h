// Finishes faces: strings their edges into loops, makes a face of each outline with its holes, and
// triangulates.
#pragma once

#include "csg/ear_clipper.h"

namespace scree::csg {

class Finisher {
public:
    /// Faces that are finished already stay as they are. A wall's triangles overlap, and only add up to it.
    /// False if it dropped any whose edges are not loops, as those cut from a forged polyhedron may not be.
    bool finish(Brep& brep);

private:
    struct Ring {
        Index first = 0, count = 0;
        double area = 0;
        Index owner = none; // The outline, of a hole.
    };

    void finish_face(Brep& brep, Index index);
    /// False if its edges are not loops.
    bool trace(const Brep& brep, const Face& face);
    Index next_after(const Brep& brep, std::span<const Use> uses, Index current, Index start) const;
    void find_owners();
    DVec2 seen(DVec3 at) const;
    Loop loop_of(const Ring& ring) const { return Loop(corners_).subspan(ring.first, ring.count); }

    DVec3 origin_{};
    int u_axis_ = 0, v_axis_ = 0;
    std::vector<Index> leaving_; // For each point, the first of the face's uses that start there.
    std::vector<Index> also_;    // For each use, the next that starts where it does.
    std::vector<std::uint8_t> taken_;
    std::vector<Corner> corners_;
    std::vector<Use> ordered_; // The use that starts at each corner.
    std::vector<Ring> rings_;
    std::vector<Loop> holes_;
    EarClipper clipper_;
};

/// Grows from 0 to 4 as the angle of a vector does from 0 to a whole turn.
inline double pseudo_angle(double x, double y) {
    const double size = std::abs(x) + std::abs(y);
    const double cosine = size > 0 ? x / size : 1;
    return y >= 0 ? 1 - cosine : 3 + cosine;
}

} // namespace scree::csg
