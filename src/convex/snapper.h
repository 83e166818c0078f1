// Faces that are meant to coincide seldom do once they have been through floats. This gives them one plane.
#pragma once

#include "convex/planes.h"

#include <map>
#include <optional>

namespace scree::convex {

class Snapper {
public:
    /// `reach` is the largest coordinate in use, which sets how much floats may be out.
    Snapper(PlaneTable& planes, double reach);

    /// Lets later faces take this plane.
    void offer(PlaneId plane);
    /// A plane that is on offer and all but the same, or else a new one, which is then on offer.
    PlaneId plane(DVec3 normal, DVec3 point);
    /// Moves a point onto any axial planes on offer that it all but touches.
    DVec3 point(DVec3 point) const;

    /// m that count as nothing.
    double gap() const { return gap_; }

private:
    struct Offer {
        std::size_t turn; // The earliest wins.
        PlaneId plane;
    };

    std::optional<PlaneId> find(DVec3 normal, DVec3 point) const;

    PlaneTable& planes_;
    double gap_;
    double window_; // m by which the keys of two planes that are all but the same can differ.
    DVec3 landmark_;
    std::multimap<double, Offer> offered_; // By their distance from the landmark.
};

} // namespace scree::convex
