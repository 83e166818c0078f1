// How daylight finds its way into caves.
#pragma once

#include <scree/ground.h>

#include <array>
#include <map>

namespace scree {

/// The ground's surface over a point, as it would be without caves.
struct Overburden {
    float depth = 0; ///< m. Negative in the open air.
    Vec3 normal{};   ///< In the world's frame.
};
Overburden overburden_at(const Chart& chart, DVec3 point);

/// Daylight is found on a lattice that is coarser than the cave's own.
struct CaveLight {
    static constexpr int stride = 4, side = cave_cells / stride + 1, nodes = side * side * side;
    enum class Node : std::uint8_t { ground, cave, mouth };

    /// `samples` are those of `Ground::read_cave`.
    CaveLight(const Ground& ground, CaveId block, std::span<const float> samples);

    std::array<Node, nodes> kinds{};
    std::array<float, nodes> daylight{}; ///< 0 to 1
    bool changed = true;                 ///< Its owner clears this.
};

/// Dims the light by the length of the shortest way through the air to a mouth. `spacing` is m between nodes.
void spread_daylight(std::map<CaveId, CaveLight>& blocks, float spacing);

} // namespace scree
