#include "field/radial/panel.h"

namespace scree::radial {
namespace {

using Triangle = std::array<int, 3>;

/// A face's frame is its columns, its rows and its outward normal, and is right-handed.
DVec3 from_face(int face, DVec3 p) {
    if (face >= 3)
        p = {p.y, p.x, -p.z};
    return std::array{DVec3{p.z, p.x, p.y}, DVec3{p.y, p.z, p.x}, p}[face % 3];
}

DVec3 to_face(int face, DVec3 p) {
    p = std::array{DVec3{p.y, p.z, p.x}, DVec3{p.z, p.x, p.y}, p}[face % 3];
    return face >= 3 ? DVec3{p.y, p.x, -p.z} : p;
}

/// The first lies below the cell's diagonal.
std::array<Triangle, 2> triangles_of(int column, int row) {
    const int first = Panel::sample_at(column, row);
    const int last = first + Panel::side + 1;
    return {{{first, first + 1, last}, {first, last, last - 1}}};
}

template <class Visit>
void for_each_triangle(const Visit& visit) {
    for (int row = 0; row < Panel::cells; ++row)
        for (int column = 0; column < Panel::cells; ++column)
            std::ranges::for_each(triangles_of(column, row), visit);
}

} // namespace

Panel::Panel(PartId id, int across) {
    const auto index = static_cast<int>(id);
    const int face = index / (across * across);
    const int half = across * cells / 2;
    const int first_column = index % across * cells - half;
    const int first_row = index / across % across * cells - half;
    for (int row = -1; row <= cells + 1; ++row) {
        for (int column = -1; column <= cells + 1; ++column) {
            const DVec3 on_cube{1.0 * (first_column + column), 1.0 * (first_row + row), 1.0 * half};
            // Adding zero turns -0 into 0, so that both faces at an edge give the same bits.
            directions[sample_at(column, row)] = to_float(normalized(from_face(face, on_cube) + DVec3{}));
        }
    }
}

Box Panel::bounds() const {
    Box box{point(0), point(0)};
    for (int sample = 1; sample < samples; ++sample)
        box = merged(box, {point(sample), point(sample)});
    return box;
}

Moments Panel::volume() const {
    Moments sum;
    for_each_triangle(
        [&](Triangle t) { sum += Moments::tetrahedron({}, point(t[0]), point(t[1]), point(t[2])); });
    return sum;
}

Mesh Panel::mesh() const {
    Mesh out;
    std::array<std::uint32_t, samples> vertex_of{};
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const int s = sample_at(column, row);
            const DVec3 normal = cross(point(s + 1) - point(s - 1), point(s + side) - point(s - side));
            vertex_of[s] = static_cast<std::uint32_t>(out.vertices.size());
            out.vertices.push_back({to_float(point(s)), to_float(normalized(normal))});
        }
    }
    for_each_triangle([&](Triangle t) {
        out.indices.insert(out.indices.end(), {vertex_of[t[0]], vertex_of[t[1]], vertex_of[t[2]]});
        out.facets.push_back({.broken = lowered[t[0]] || lowered[t[1]] || lowered[t[2]], .lump = 0});
    });
    return out;
}

Bearing bearing_of(DVec3 point, int across) {
    int face = 0;
    for (int other = 1; other < 6; ++other)
        if (to_face(other, point).z > to_face(face, point).z)
            face = other;
    const DVec3 p = to_face(face, point);
    const int count = across * Panel::cells;
    const double u = (p.x / p.z + 1) * count / 2;
    const double v = (p.y / p.z + 1) * count / 2;
    const int column = std::min(static_cast<int>(u), count - 1);
    const int row = std::min(static_cast<int>(v), count - 1);
    return {static_cast<PartId>((face * across + row / Panel::cells) * across + column / Panel::cells),
            triangles_of(column % Panel::cells, row % Panel::cells)[u - column >= v - row ? 0 : 1]};
}

} // namespace scree::radial
