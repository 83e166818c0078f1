#include "field/cell_cases.h"

#include <bit>
#include <utility>

namespace scree::field {
namespace {

/// Corners, counter-clockwise from outside.
using Polygon = std::vector<int>;
using Polyhedron = std::vector<Polygon>;

Polyhedron cube() {
    Polyhedron faces;
    for (int axis = 0; axis < 3; ++axis) {
        const int w = 1 << axis;
        const int u = 1 << (axis + 1) % 3;
        const int v = 1 << (axis + 2) % 3;
        faces.push_back({0, v, u + v, u});
        faces.push_back({w, w + u, w + u + v, w + v});
    }
    return faces;
}

std::vector<Polyhedron> tetrahedra() {
    // The corners off the diagonal, in their order round it.
    constexpr std::array ring{1, 3, 2, 6, 4, 5, 1};
    std::vector<Polyhedron> all;
    for (int i = 0; i < 6; ++i) {
        const int a = ring[i];
        const int b = ring[i + 1];
        all.push_back({{0, b, a}, {0, a, 7}, {a, b, 7}, {0, 7, b}});
    }
    return all;
}

/// An edge as a mask of its two corners.
int edge_between(int a, int b) {
    return 1 << a | 1 << b;
}

bool in_one_face(const Polyhedron& faces, int edges) {
    return std::ranges::any_of(faces, [&](const Polygon& face) {
        int corners = 0;
        for (const int corner : face)
            corners |= 1 << corner;
        return (edges & ~corners) == 0;
    });
}

/// A fan, from a vertex that sends no diagonal along a face, where the next cell might lay one too.
void append_fan(const Polyhedron& faces, std::vector<int> loop, std::vector<CellEdge>& out) {
    const auto on_face = [&](int other) { return in_one_face(faces, loop[0] | other); };
    for (std::size_t turn = 0; turn < loop.size() && std::any_of(loop.begin() + 2, loop.end() - 1, on_face);
         ++turn)
        std::ranges::rotate(loop, loop.begin() + 1);
    for (std::size_t i = 1; i + 1 < loop.size(); ++i)
        for (const unsigned edge : {loop[0], loop[i], loop[i + 1]})
            out.push_back({static_cast<std::uint8_t>(std::countr_zero(edge)),
                           static_cast<std::uint8_t>(std::bit_width(edge) - 1)});
}

void append_triangles(const Polyhedron& faces, int inside, std::vector<CellEdge>& out) {
    // On each face, the surface runs from the edge before a run of inside corners to the edge after it.
    std::array<int, 256> next{};
    for (const Polygon& face : faces) {
        const auto corner = [&](std::size_t i) { return face[i % face.size()]; };
        const auto is_inside = [&](std::size_t i) { return (inside >> corner(i) & 1) != 0; };
        for (std::size_t before = 0; before < face.size(); ++before) {
            if (is_inside(before) || !is_inside(before + 1))
                continue;
            std::size_t last = before + 1;
            while (is_inside(last + 1))
                ++last;
            next[edge_between(corner(before), corner(before + 1))] =
                edge_between(corner(last), corner(last + 1));
        }
    }
    for (int start = 0; start < std::ssize(next); ++start) {
        std::vector<int> loop;
        for (int edge = start; next[edge] != 0; edge = std::exchange(next[edge], 0))
            loop.push_back(edge);
        if (!loop.empty())
            append_fan(faces, loop, out);
    }
}

CellCases cases_of(const std::vector<Polyhedron>& parts) {
    CellCases cases;
    for (int inside = 0; inside < std::ssize(cases); ++inside)
        for (const Polyhedron& part : parts)
            append_triangles(part, inside, cases[inside]);
    return cases;
}

} // namespace

const CellCases& cell_cases(CellShape shape) {
    if (shape == CellShape::tetrahedra) {
        static const CellCases of_tetrahedra = cases_of(tetrahedra());
        return of_tetrahedra;
    }
    static const CellCases of_cubes = cases_of({cube()});
    return of_cubes;
}

} // namespace scree::field
