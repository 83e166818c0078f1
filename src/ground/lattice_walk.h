// Following a straight line, as seen from above, across the triangles of a lattice.
#pragma once

#include "ground/height.h"

#include <scree/math.h>

namespace scree {

/// One coordinate of a ray: start + t * step.
struct RayAxis {
    RayAxis(double at_zero, double per_metre)
        : start(at_zero), step(per_metre), pace(std::abs(per_metre) > 1e-100 ? 1 / per_metre : 1e100) {}

    double at(double t) const { return start + step * t; }
    double time_of(double value) const { return (value - start) * pace; }
    /// When it crosses an edge that lies ahead. One that stays on the edge never does.
    double exit_by(double edge) const { return pace > 1e50 ? pace : time_of(edge); }
    /// 1 if it rises or stays, and otherwise 0.
    int ahead() const { return pace > 0 ? 1 : 0; }
    /// In cells that are `factor` times as small. `inverse` is 1 over that.
    RayAxis scaled(double factor, double inverse) const {
        return {start * factor, step * factor, pace * inverse};
    }

    double start, step;
    double pace; ///< 1 over the step, or huge.

private:
    RayAxis(double at_zero, double per_metre, double per_unit)
        : start(at_zero), step(per_metre), pace(per_unit) {}
};

/// A ray in the cells of some lattice.
struct RayTrack {
    RayAxis x, z;

    DVec2 at(double t) const { return {x.at(t), z.at(t)}; }
    RayTrack scaled(double factor, double inverse) const {
        return {x.scaled(factor, inverse), z.scaled(factor, inverse)};
    }
};

/// Steps from square to square. They are 2^shift cells across.
class SquareWalk {
public:
    /// The track is nowhere negative but by a rounding. `last` is the furthest square in each direction.
    SquareWalk(const RayTrack& track, double from, int shift, int last_x = INT32_MAX, int last_z = INT32_MAX)
        : x(std::min(std::max(static_cast<int>(track.x.at(from)), 0) >> shift, last_x)),
          z(std::min(std::max(static_cast<int>(track.z.at(from)), 0) >> shift, last_z)),
          step_x_(2 * track.x.ahead() - 1), step_z_(2 * track.z.ahead() - 1),
          next_x_(track.x.exit_by(static_cast<double>(x + track.x.ahead()) * (1 << shift))),
          next_z_(track.z.exit_by(static_cast<double>(z + track.z.ahead()) * (1 << shift))),
          pace_x_(std::abs(track.x.pace) * (1 << shift)), pace_z_(std::abs(track.z.pace) * (1 << shift)) {}

    double exit() const { return std::min(next_x_, next_z_); }
    void advance() {
        const bool along_x = next_x_ < next_z_;
        x += along_x ? step_x_ : 0;
        z += along_x ? 0 : step_z_;
        next_x_ += along_x ? pace_x_ : 0;
        next_z_ += along_x ? 0 : pace_z_;
    }

    int x, z;

private:
    int step_x_, step_z_;
    double next_x_, next_z_, pace_x_, pace_z_;
};

/// A stretch of a ray over which its height above some surface changes evenly.
struct RayPiece {
    double from, to;    ///< m along the ray.
    double first, last; ///< Its clearance at each.

    double clearance(double t) const {
        return to > from ? first + (last - first) * ((t - from) / (to - from)) : first;
    }
};

/// The heights at a cell's corners, in the order that `interpolate` takes them.
struct CellCorners {
    Height h00, h10, h01, h11;

    Height highest() const { return std::max({h00, h10, h01, h11}); }
    Slope at(DVec2 within) const { return interpolate(h00, h10, h01, h11, within.x, within.z); }
};

} // namespace scree
