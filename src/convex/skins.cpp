#include "convex/skins.h"

#include "convex/stored_geometry.h"
#include "core/sharing.h"

namespace scree::convex {
namespace {

Vertex placed(Vertex vertex, const Frame& frame, double scale) {
    vertex.position = to_float(frame.point(to_double(vertex.position) * scale));
    vertex.normal = to_float(frame.direction(to_double(vertex.normal)));
    return vertex;
}

} // namespace

std::vector<Skins::Triangle>& Skins::own_triangles() {
    return own(triangles_);
}

std::vector<SkinId> Skins::add(const MeshShape& shape, const Frame& frame) {
    const Mesh& mesh = *shape.mesh;
    const bool has_facet = !mesh.facets.empty();
    const bool has_uv =
        std::ranges::any_of(mesh.vertices, [](const Vertex& v) { return v.u != 0 || v.v != 0; });
    const bool has_normal =
        std::ranges::any_of(mesh.vertices, [](const Vertex& v) { return v.normal != Vec3{}; });
    if (!has_facet && !has_uv && !has_normal)
        return {};
    std::vector<Triangle>& triangles = own_triangles();
    std::vector<SkinId> ids;
    for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) {
        const auto corner = [&](std::size_t k) {
            return placed(mesh.vertices[mesh.indices[3 * i + k]], frame, shape.scale);
        };
        ids.push_back(first_mesh_skin + static_cast<SkinId>(triangles.size()));
        triangles.push_back(
            {{corner(0), corner(1), corner(2)}, has_facet ? mesh.facets[i] : Facet{}, has_facet, has_uv});
    }
    return ids;
}

SkinId Skins::add(const Skins& other, const Frame& frame) {
    if (other.empty())
        return 0;
    std::vector<Triangle>& triangles = own_triangles();
    const auto offset = static_cast<SkinId>(triangles.size());
    for (Triangle triangle : *other.triangles_) {
        for (Vertex& corner : triangle.corners)
            corner = placed(corner, frame, 1);
        triangles.push_back(triangle);
    }
    return offset;
}

void Skins::transfer_triangle(auto& io, Is<Triangle> auto& triangle) {
    for (auto& corner : triangle.corners)
        transfer_given_vertex(io, corner);
    io(triangle.facet.material, triangle.facet.broken, triangle.has_facet, triangle.has_uv);
}

void Skins::save(ByteWriter& out) const {
    out.shared(triangles_, [&](const std::vector<Triangle>& triangles) {
        out(triangles.size());
        for (const Triangle& triangle : triangles)
            transfer_triangle(out, triangle);
    });
}

void Skins::load(ByteReader& in) {
    in.shared(triangles_, [&] {
        auto triangles = std::make_shared<std::vector<Triangle>>(in.count(sizeof(Triangle)));
        for (Triangle& triangle : *triangles)
            transfer_triangle(in, triangle);
        return triangles;
    });
}

void Skins::blend(const Triangle& triangle, std::span<Vertex> vertices) {
    const auto& [a, b, c] = triangle.corners;
    const DVec3 to_b = to_double(b.position) - to_double(a.position);
    const DVec3 to_c = to_double(c.position) - to_double(a.position);
    const DVec3 area = cross(to_b, to_c);
    const DVec3 inverse = area / std::max(dot(area, area), 1e-60);
    for (Vertex& vertex : vertices) {
        const DVec3 offset = to_double(vertex.position) - to_double(a.position);
        const auto s = static_cast<float>(std::clamp(dot(cross(offset, to_c), inverse), 0.0, 1.0));
        const auto t = static_cast<float>(std::clamp(dot(cross(to_b, offset), inverse), 0.0, 1.0));
        const Vec3 normal = a.normal + (b.normal - a.normal) * s + (c.normal - a.normal) * t;
        if (is_finite(normal) && length(normal) > 1e-6f)
            vertex.normal = normalized(normal);
        if (triangle.has_uv) {
            vertex.u = a.u + (b.u - a.u) * s + (c.u - a.u) * t;
            vertex.v = a.v + (b.v - a.v) * s + (c.v - a.v) * t;
        }
    }
}

void Skins::draw(const Complex& complex, const Cell& cell, const Patch& patch,
                 std::span<const Vec3> positions, bool center, Mesh& mesh) const {
    // The projection depends on the normal alone, so a texture runs on from cell to cell.
    const Vec3 normal = to_float(complex.planes[patch.shape.plane].normal);
    const Vec3 across = normalized(std::abs(normal.y) < 0.99f ? Vec3{normal.z, 0, -normal.x}
                                                              : Vec3{1, 0, 0} - normal * normal.x);
    const Vec3 up = cross(normal, across);
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const Vec3 position : positions)
        mesh.vertices.push_back({position, normal, dot(position, across), dot(position, up)});

    Facet facet{cell.stuff.material, patch.skin == broken_skin, cell.lump};
    if (patch.skin >= first_mesh_skin) {
        const Triangle& triangle = (*triangles_)[patch.skin - first_mesh_skin];
        blend(triangle, std::span(mesh.vertices).subspan(first));
        facet.broken = triangle.facet.broken;
        if (triangle.has_facet && !cell.stuff.painted)
            facet.material = triangle.facet.material;
    }

    const auto add_triangle = [&](std::uint32_t second, std::uint32_t third) {
        for (const std::uint32_t index : {first, second, third})
            mesh.indices.push_back(index);
        mesh.facets.push_back(facet);
    };
    const auto last = static_cast<std::uint32_t>(mesh.vertices.size() - 1);
    for (std::uint32_t i = first + 1; i < last; ++i)
        add_triangle(i, i + 1);
    if (center)
        add_triangle(last, first + 1);
}

} // namespace scree::convex
