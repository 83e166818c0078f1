// A short piece of a wheel's sweep: one window of samples, a few poses pressed into it, and one berm.
#pragma once

#include "soil/bekker_tire.h"

namespace scree {

/// A horizontal vector in a wheel's frame, in m.
struct Planar {
    float forward = 0, side = 0;

    friend constexpr Planar operator+(Planar a, Planar b) { return {a.forward + b.forward, a.side + b.side}; }
    friend constexpr Planar operator-(Planar a, Planar b) { return {a.forward - b.forward, a.side - b.side}; }
    friend constexpr Planar operator*(Planar a, float s) { return {a.forward * s, a.side * s}; }
};

/// A window's basis: where its samples lie relative to some point of the wheel. Any lattice fits it.
struct StrokePlacement {
    Planar first, per_column, per_row;

    constexpr Planar row(int index) const { return first + per_row * static_cast<float>(index); }
    constexpr StrokePlacement relative_to(Planar point) const { return {first - point, per_column, per_row}; }
};

/// A stroke in Bekker soil, which goes where the wheel is and needs no displacement.
struct Furrow {
    BekkerTire tire;
    SpacePlacement placement;    ///< Of the window, relative to the wheel at the end.
    Vec3 back;                   ///< From there to the start.
    Height base;                 ///< See `firm_base`.
    StrokePlacement over_ground; ///< Relative to the middle of the part that is cut,
    Planar reach;                ///< which lies within this of it.
};

struct Stroke {
    Rect samples; ///< All that it can change.
    Tread tread;
    StrokePlacement placement; ///< Of the window round `samples`, relative to the wheel half way along.
    Planar travel;             ///< From its start to its end.
    Height axle_height;
    int poses;           ///< Evenly spaced, with the last at the end.
    double displacement; ///< What each pose sweeps out, in m summed over samples.
    int soil;            ///< Under the wheel's centre.
    Planar patch_center; ///< The rectangle that the rings go round.
    Planar patch_reach;
    float throw_back;   ///< -1 to 1: how much a spinning wheel heaps behind it, or if negative ahead of it.
    std::uint64_t seed; ///< For rounding.
    std::optional<Furrow> furrow;

    Planar pose(int index) const {
        return travel * (static_cast<float>(index + 1) / static_cast<float>(poses) - 0.5f);
    }
};

/// What a stroke did, in `Height`s summed over samples.
struct StrokeResult {
    std::int64_t removed = 0, heaped = 0;
    HeightRange offsets{0, 0}; ///< Of the samples it changed, from their rest heights.
};

} // namespace scree
