// A single-wheel test rig: one rigid wheel, free to sink, pulled along level soil at a set slip. It calls the
// same contact query and presses the same imprints as a vehicle's wheels do.
#pragma once

#include <scree/soil.h>
#include <scree/wheel.h>

namespace scree {

struct SoilBinDef {
    Soil soil{}; ///< Must have `bekker` values, which are used whatever its model.
    Wheel wheel{};
    double load = 6000; ///< N, the weight of what rides on the axle.
    double slip = 0;    ///< 1 - v / (spin x radius), below 1.
    double speed = 2;   ///< m/s. At 0 the wheel is parked.
    int passes = 1;
    double rate = 60;     ///< Hz
    double soil_cell = 0; ///< m. 0: the default cell, or a finer one if the wheel is small.
    double gravity = 9.81;
    bool classic = false; ///< No slip sinkage, ploughing or heaping.
};

/// Each over the steady second half of the last pass.
struct SoilBinRun {
    double sinkage = 0; ///< m from the original surface down to the wheel's lowest point.
    double drawbar = 0; ///< N
    double torque = 0;  ///< N m
    double jitter = 0;  ///< m: the axle's height from peak to peak.
    bool on_firm_base = false;
    double soil_cell = 0; ///< m, as used.
};

Result<SoilBinRun> run_soil_bin(const SoilBinDef& def);

} // namespace scree
