// A rigid wheel in Bekker soil, as both the contact query and the furrow that follows it see it.
//
// Two choices make sinkage independent of the step rate and of the lattice:
//
// - A rolling wheel bears only ahead of its lowest point, and cuts soil only behind it. So what bears is
// always
//   ground that this pass has not touched, however short or long the steps are.
// - A sample stands for its whole cell. One that the tyre's side or the contact's end cuts through bears, and
//   sinks, in proportion.
#pragma once

#include "ground/height_field.h"
#include "ground/tread.h"

namespace scree {

/// Where a block's samples lie, as (forward, side, up) from the wheel's centre, with up along the slope's
/// normal.
struct SpacePlacement {
    Height datum;
    Vec3 first; ///< The first sample, were it at `datum`.
    Vec3 per_column, per_row, per_height;
};

struct BekkerTire {
    float radius, half_width;
    float sin_camber, cos_camber;
    float cell;      ///< m between the samples that bear.
    float elastic;   ///< m by which soil gives before it yields.
    float smoothing; ///< m over which the ends of the contact are blurred: a cell, or less in a landing.
    float direction; ///< 1 or -1 as it rolls forward or back. 0 if it bears on both sides.
};

/// A wheel's axes on the slope under it.
class BekkerFrame {
public:
    /// The most samples that one contact query weighs. A wheel that spans more uses a coarser level.
    static constexpr int max_samples = 2560;

    /// `center` is from the grid's origin.
    BekkerFrame(const Grid& grid, Wheel wheel, DVec3 center, DVec3 axle, Vec3 rest_normal);

    /// A wheel that leans further than this is no longer rolling on its tread.
    bool upright() const { return axes_.cos_camber > 0.5; }
    int level() const { return level_; }
    const WheelFrame& axes() const { return axes_; }

    Vec3 in_frame(DVec3 v) const {
        return to_float({dot(v, axes_.forward), dot(v, axes_.side), dot(v, axes_.up)});
    }
    /// For a hub with this velocity.
    BekkerTire tire(DVec3 velocity) const;
    /// The samples of `level()` that can bear.
    Rect footprint(const BekkerTire& tire) const;
    SpacePlacement place(Rect samples, int level) const;

private:
    const Grid* grid_;
    Wheel wheel_;
    DVec3 center_;
    WheelFrame axes_;
    int level_ = 0;
};

} // namespace scree
