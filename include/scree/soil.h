// How one kind of ground gives way under a wheel. docs/soil.md explains the model.
#pragma once

#include <scree/graph.h>
#include <scree/material.h>
#include <scree/math.h>
#include <scree/result.h>

#include <optional>
#include <string>
#include <vector>

namespace scree {

/// One cause of digging: the depth that it takes off the ground in one pass, times a factor for the load.
struct GraphPair {
    Graph displacement{};    ///< Speed in m/s to depth in m.
    Graph load_multiplier{}; ///< Load in N to a factor.

    friend bool operator==(const GraphPair&, const GraphPair&) = default;
};

/// Where displaced soil goes.
struct Berm {
    /// The share of each ring of neighbours round the tyre, nearest first. Only their ratios count.
    std::vector<float> profile{0.3f, 0.4f, 0.22f, 0.08f};
    float width = 0.2f;       ///< m across all the rings. Kept from 3 to 256 soil cells.
    float max_height = 0.2f;  ///< m. What would rise higher is compacted.
    float compaction = 0.35f; ///< The share of displaced soil that is squeezed, not heaped.

    static constexpr int max_rings = 16;
    friend bool operator==(const Berm&, const Berm&) = default;
};

/// A soil as terramechanics measures it. Under a plate of width b sunk by z it presses back with
/// p = (kc / b + kphi) z^n, and sheared by j it resists with (cohesion + p tan(friction_angle)) (1 - e^(-j /
/// K)).
struct Bekker {
    float n = 0.8f;
    float kc = 8000;                       ///< N/m^(n+1)
    float kphi = 1100000;                  ///< N/m^(n+2)
    float cohesion = 4000;                 ///< Pa
    float friction_angle = radians(18.0f); ///< rad
    float shear_modulus = 0.025f;          ///< K, in m.
    float density = 1600;                  ///< kg/m³
    float slip_sinkage = 0.8f;             ///< At a slip of s a wheel sinks 1 + this x s times as deep.
    float ploughing = 1;                   ///< Multiplies the resistance of soil that is pushed aside.

    friend bool operator==(const Bekker&, const Bekker&) = default;
};

enum class SoilModel : std::uint8_t {
    graphs, ///< The graphs say how deep wheels dig, and the materials how they grip. Easy to direct.
    bekker, ///< Sinkage, traction and resistance all follow from `Soil::bekker`.
};

/// The defaults make a plain mud.
struct Soil {
    std::string name = "soil";
    /// From the surface down, at most `Ground::max_layers`. The last rests on the fully compressed floor.
    std::vector<SoilLayer> layers{SoilLayer{}};

    /// The value at speed 0 is the rut that a wheel leaves just by rolling.
    GraphPair normal_speed{{{0, 0.06f}, {5, 0.15f}}, {{0, 0}, {6000, 1}, {30000, 2.5f}}};
    GraphPair longitudinal_slip{{{0, 0.03f}, {10, 0.015f}}, {{0, 0}, {6000, 1}, {30000, 2.5f}}};
    GraphPair lateral_slip{{{0, 0.04f}, {10, 0.03f}}, {{0, 0}, {6000, 1}, {30000, 2.5f}}};

    /// m above the floor at which the soil starts to harden: the multiplier is min(depth / this, 1).
    float standard_depth = 0.2f;
    /// m above the floor to a multiplier. Used instead of `standard_depth` if it has any points.
    Graph depth_multiplier{};

    Berm berm{};
    /// rad. Loose heaps that are steeper slump. A right angle holds any heap up.
    float repose_angle = radians(60.0f);

    SoilModel model = SoilModel::graphs; ///< For wheels.
    /// Needed by `SoilModel::bekker`. Bodies and blades use it in either model, or its defaults if it is
    /// unset.
    std::optional<Bekker> bekker{};

    friend bool operator==(const Soil&, const Soil&) = default;
};

/// Names the first field that is impossible, by its path in a soil file.
Result<> validate(const Soil& soil);
/// Values that are possible but look like a slip of units, such as kN for N.
std::vector<std::string> warnings(const Soil& soil);

} // namespace scree
