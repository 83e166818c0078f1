// Roads as chains of short stretches, each with its graded height.
#pragma once

#include "planet/relief.h"

namespace scree::planet {

class Roads {
public:
    static Result<> check(std::span<const Road> roads, double radius);
    Roads(std::span<const Road> roads, const Relief& relief, double radius);

    /// What the roads make of one point.
    struct Grade {
        float cover = 0;  ///< As `Land::road`.
        float height = 0; ///< Of the road.
        std::uint8_t soil = 0;

        float applied_to(float land) const { return land + (height - land) * cover; }
    };

    struct Stretch {
        DVec3 from, to; ///< At the datum's radius.
        float height;
        const Road* road;
    };

    /// Replaces `out` with the stretches that may reach within `reach` metres of a direction of unit length.
    void find_near(DVec3 direction, double reach, std::vector<const Stretch*>& out) const;
    Grade grade_at(DVec3 direction, std::span<const Stretch* const> near) const;
    /// Grades some land that was sampled in these directions.
    void apply(std::span<const DVec3> directions, std::span<Land> land) const;

private:
    /// A sphere round some stretches and their verges.
    struct Bundle {
        DVec3 center;
        double radius;
        std::size_t first, end;
    };

    void lay(const Road& road, const Relief& relief);

    double radius_;
    std::vector<Stretch> stretches_;
    std::vector<Bundle> bundles_;
};

} // namespace scree::planet
