// Ground that is made of many flat charts, as a planet's is. `Ground` hands its queries to one of these.
#pragma once

#include "ground/ground_access.h"

#include <scree/ground.h>

namespace scree {

class Atlas {
public:
    virtual ~Atlas() = default;

    /// Nothing for a point that is not finite, or is at the centre.
    virtual std::optional<Chart> chart_at(DVec3 point) const = 0;
    /// The same, but it may give nothing, and build nothing, if no ground can be within `reach` metres of the
    /// point. Whether it does depends on timing, so the caller must make the same of either answer.
    virtual std::optional<Chart> chart_near(DVec3 point, double reach) const = 0;
    /// The direction has unit length.
    virtual std::optional<GroundRayHit> cast_ray(const Ray& ray) const = 0;
    virtual Box bounds() const = 0;
    /// Every chart that has ever been changed. Only its tiles and its ledger may be read.
    virtual std::vector<Ground> changed_charts() const = 0;
    /// Their patches, in the same order.
    virtual std::vector<PatchId> changed_patches() const = 0;
};

/// As `Atlas::chart_near`. A flat world is always near.
inline std::optional<Chart> chart_near(const Ground& ground, DVec3 point, double reach) {
    return atlas_of(ground) ? atlas_of(ground)->chart_near(point, reach) : Chart{ground};
}

/// A surface that was found on a chart, in the world's frame.
inline Surface from_chart(const Pose& frame, Surface surface) {
    const double to_floor = surface.position.y - surface.floor;
    surface.position = from_local(frame, surface.position);
    surface.normal = rotate(frame.rotation, surface.normal);
    surface.floor = length(surface.position) - to_floor;
    return surface;
}

} // namespace scree
