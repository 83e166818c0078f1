// Hills, hollows, plots and marshes that a definition adds to the noise.
#pragma once

#include "planet/point_block.h"

#include <scree/planet.h>

namespace scree::planet {

class Landmarks {
public:
    static Result<> check(std::span<const Landmark> landmarks);
    /// It has none until they are added.
    Landmarks(const PlanetDef& def, double radius);

    /// `height` is that of the land at its place, with those before it.
    void add(const Landmark& landmark, float height);
    /// Changes the land at a block of points, which are `spacing` m apart.
    void apply(const PointBlock& points, double spacing, std::span<Land> land) const;

private:
    struct Placed {
        Landmark def;
        DVec3 center; ///< At the datum's radius.
        float height;
    };

    double radius_;
    bool scalar_;
    Octave outline_, lumps_;
    std::vector<Placed> placed_;
};

} // namespace scree::planet
