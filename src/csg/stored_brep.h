// Polyhedra as bytes.
//
// What loads is closed, and each of its points lies exactly on the edges and the faces that name it. Whether
// it crosses itself is not looked into, since that would cost a boolean. The kernel may refuse to edit one
// that does.
#pragma once

#include "core/archive.h"
#include "csg/brep.h"

namespace scree::csg {

/// Keeps its memory from one polyhedron to the next.
class BrepStore {
public:
    /// Its faces are finished, and it is not inverted.
    void save(ByteWriter& out, const Brep& brep);
    /// It has faces, unless there is a fault.
    Brep load(ByteReader& in);

private:
    void read_face(ByteReader& in, Brep& brep, Face& face);
    bool goes_round(const Brep& brep, const Face& face);

    std::vector<Index> corner_of_;   // For each point, in the face in hand.
    std::vector<int> surplus_;       // For each point: the face's uses that leave it, less those that arrive.
    std::vector<std::uint8_t> used_; // For each use.
    Index edges_seen_ = 0;
};

} // namespace scree::csg
