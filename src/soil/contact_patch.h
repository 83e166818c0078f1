// The samples that can bear on a wheel, and the kernels that sum Bekker's pressure and Janosi's shear over
// them.
#pragma once

#include "soil/bekker_tire.h"

namespace scree {

/// Lengths are in m along the slope's normal, for the wheel where the query put it.
struct ContactPatch {
    using Values = std::array<float, BekkerFrame::max_samples + 16>;

    int count = 0;
    Values forward;
    Values area;    ///< The share of its cell that bears.
    Values depth;   ///< Of the tread below the undisturbed surface: what sets the pressure.
    Values overlap; ///< Of the tread below the surface as it is: what says whether they touch.
    Values spread;  ///< See `meet_tread`.

    // How much further the wheel can sink before it first touches, has soil over its lowest point, and meets
    // the firm base.
    float to_touch = std::numeric_limits<float>::max();
    float to_soil = std::numeric_limits<float>::max();
    float to_base = std::numeric_limits<float>::max();
};

/// Part of a tile, whose rows are `tile_cells` apart and a multiple of 8 long.
struct ColumnBlock {
    const Height* height;
    const Height* rest;
    const Height* floor;
    const std::uint8_t* soil;
    int columns, rows;
    SpacePlacement placement;
};

/// The sum of area x depth^n over the patch, and how fast it grows as the wheel sinks.
struct PatchBearing {
    float sum, growth;
};

/// In the frame of a wheel that moves, or if it does not, spins, toward positive x.
struct ShearInput {
    float sign;                    ///< Takes `ContactPatch::forward` to that frame.
    float tread, travel, sideways; ///< Speeds, as shares of the largest.
    float pressure;                ///< Pa for each m^n.
    float n, cohesion, friction, shear_modulus;
};

/// Stresses summed over the patch, in Pa times shares of a cell.
struct ShearSums {
    float along_tread, forward, sideways; ///< The shear, and its parts.
    float without_slip, limit;
    float pressure_ahead, pressure_behind; ///< The part of the pressure that lies along the ground.
};

struct PatchKernels {
    /// The firm base is `base` above the floor.
    void (*gather)(const BekkerTire& tire, const ColumnBlock& block, Height base, ContactPatch& patch);
    PatchBearing (*bear)(const BekkerTire& tire, ContactPatch& patch, float n, float sink);
    /// Follows `bear`.
    ShearSums (*shear)(const BekkerTire& tire, const ContactPatch& patch, const ShearInput& input,
                       float sink);
};
PatchKernels patch_kernels(bool scalar);

} // namespace scree
