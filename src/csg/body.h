// The geometry of one lump: a closed polyhedron within a cell, with its cavities.
#pragma once

#include "csg/grid.h"
#include "solid/measures.h"

#include <memory>

namespace scree::csg {

/// An edge in which the surface meets a wall, as the face of wall runs along it.
struct Rim {
    Key from, to;
    Index edge = none, side = 0;
};

/// What of a body is made of one material.
struct Share {
    MaterialId material = 0;
    Moments volume{};
};

struct Body {
    Brep brep;
    Moments volume;
    std::vector<Share> shares;
    std::vector<Rim> rims; ///< Sorted by side.

    void find_rims();
    std::span<const Rim> rims_on(Index side) const;
    MaterialId main_material() const;
    std::size_t bytes() const;
};

/// It changes only while nothing else holds it.
using BodyPtr = std::shared_ptr<Body>;

/// Of what some finished faces enclose, in metres.
Moments volume_of(const Brep& brep, std::span<const Face> faces, const Grid& grid);

class BodyMaker {
public:
    /// One for each set of finished faces that hang together and enclose something. They have no shares yet.
    std::span<BodyPtr> separate(const Brep& brep, const Grid& grid);
    /// One at most, however the faces hang together.
    std::span<BodyPtr> whole(const Brep& brep, const Grid& grid);

private:
    struct Shell {
        std::vector<Face> faces;
        Bounds bounds;
        Moments volume;
    };

    bool join_faces(const Brep& brep);
    static void give_away_cavities(const Brep& brep, std::vector<Shell>& shells);
    void add(const Brep& brep, std::span<const Face> faces, const Moments& volume, const Grid& grid);

    Sets sets_;
    std::vector<Index> first_face_;
    std::vector<BodyPtr> bodies_;
    Copier copier_;
};

} // namespace scree::csg
