#include "cave/tetrahedra.h"

namespace scree::cave {
namespace {

using Tetrahedron = std::array<std::uint8_t, 4>;
constexpr std::array<Tetrahedron, tetrahedra_per_cell> tetrahedra{
    {{0, 1, 3, 7}, {0, 1, 5, 7}, {0, 2, 3, 7}, {0, 2, 6, 7}, {0, 4, 5, 7}, {0, 4, 6, 7}}};

/// `air` has a bit for each of the four corners.
constexpr WallEdges make_wall(const Tetrahedron& corners, unsigned air) {
    Tetrahedron open{};
    Tetrahedron solid{};
    int open_count = 0;
    int solid_count = 0;
    for (int i = 0; i < 4; ++i)
        ((air >> i & 1) != 0 ? open[open_count++] : solid[solid_count++]) = corners[i];

    WallEdges wall;
    for (int i = 0; i < open_count; ++i) {
        for (int j = 0; j < solid_count; ++j) {
            const std::uint8_t other = solid[i == 1 ? solid_count - 1 - j : j]; // Round a quadrilateral.
            wall.edges[wall.count++] = {std::min(open[i], other), std::max(open[i], other)};
        }
    }
    const auto middle = [&](int i) {
        return corner_offset(wall.edges[i].from) + corner_offset(wall.edges[i].to);
    };
    if (dot(cross(middle(1) - middle(0), middle(2) - middle(0)),
            corner_offset(open[0]) - corner_offset(solid[0])) < 0 &&
        wall.count > 0)
        std::swap(wall.edges[0], wall.edges[2]);
    return wall;
}

constexpr auto walls = [] {
    std::array<std::array<WallEdges, 16>, tetrahedra_per_cell> table{};
    for (int tetrahedron = 0; tetrahedron < tetrahedra_per_cell; ++tetrahedron)
        for (unsigned air = 0; air < 16; ++air)
            table[tetrahedron][air] = make_wall(tetrahedra[tetrahedron], air);
    return table;
}();

} // namespace

const WallEdges& wall_edges(const Corners& corners, int tetrahedron) {
    unsigned air = 0;
    for (int i = 0; i < 4; ++i)
        air |= unsigned{corners[tetrahedra[tetrahedron][i]] < 0} << i;
    return walls[tetrahedron][air];
}

} // namespace scree::cave
