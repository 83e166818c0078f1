#include "render/cave_wall.h"

#include "render/cave_light.h"
#include "render/soil_colors.h"

#include <cstddef>
#include <set>

namespace scree {
namespace {

constexpr float on_surface = 0.01f; // m
constexpr float longest_hem = 6;    // Times the height that it gains.

struct WallVertex {
    Vec3 position, normal;
    Vec3 hem{}; ///< The step along the wall that leads 1 m out of the ground. Zero but on a hem's far edge.
    Vec3 color{};
    float depth = 0; ///< m under the surface.
};

/// Each has the mean colour of the facets round it, so that layers blend.
std::vector<WallVertex> painted(const Mesh& mesh, std::span<const Soil> soils, const Chart& chart) {
    std::vector<WallVertex> vertices;
    vertices.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
        vertices.push_back({.position = vertex.position,
                            .normal = vertex.normal,
                            .depth = overburden_at(chart, mesh.origin + to_double(vertex.position)).depth});
    std::map<MaterialId, Color> colors;
    std::vector<float> counts(vertices.size());
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const MaterialId material = mesh.facets[i / 3].material;
        if (!colors.contains(material))
            colors[material] = churned(soils, material).color;
        const auto [r, g, b] = colors[material];
        Vec3& mean = vertices[mesh.indices[i]].color;
        mean = mean + (Vec3{r, g, b} - mean) / ++counts[mesh.indices[i]];
    }
    return vertices;
}

/// Adds two triangles to each open edge that lies on the surface.
void sew_hem(std::vector<WallVertex>& vertices, std::vector<std::uint32_t>& indices, DVec3 origin,
             const Chart& chart) {
    std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t from = indices[i];
        const std::uint32_t to = indices[i % 3 == 2 ? i - 2 : i + 1];
        const auto gap = [&](std::uint32_t end) {
            const Overburden over = overburden_at(chart, origin + to_double(vertices[end].position));
            return std::abs(over.depth * rotate(inverse(chart.frame.rotation), over.normal).y);
        };
        if (std::max(vertices[from].depth, vertices[to].depth) < 1 &&
            std::max(gap(from), gap(to)) < on_surface && edges.erase({to, from}) == 0)
            edges.emplace(from, to);
    }
    for (const auto& [from, to] : edges) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        for (const std::uint32_t end : {from, to}) {
            WallVertex outer = vertices[end];
            const Vec3 out = overburden_at(chart, origin + to_double(outer.position)).normal;
            const Vec3 along = out - outer.normal * dot(out, outer.normal);
            outer.hem = along / std::max({dot(along, along), length(along) / longest_hem, 1e-6f});
            outer.normal = out; // It is lit as the ground that it runs into.
            vertices.push_back(outer);
        }
        indices.insert(indices.end(), {to, from, first, to, first, first + 1});
    }
}

} // namespace

CaveWall::CaveWall(const World& world, CaveId block, int level) : level_(level) {
    const Ground& ground = world.ground();
    Mesh mesh;
    if (!ground.cave_mesh(block, level, mesh) || mesh.indices.empty())
        return;
    const Box box = ground.cave_bounds(block);
    const Chart chart = ground.chart_at((box.min + box.max) / 2).value_or(Chart{ground});
    std::vector<WallVertex> vertices = painted(mesh, world.soils(), chart);
    sew_hem(vertices, mesh.indices, mesh.origin, chart);
    has_rim_ = vertices.size() > mesh.vertices.size();
    origin_ = mesh.origin;
    index_count_ = static_cast<GLsizei>(mesh.indices.size());

    glBindVertexArray(array_.name());
    gl::fill(indices_, GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    gl::fill(vertices_, GL_ARRAY_BUFFER, vertices);
    gl::attribute(0, 3, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, position));
    gl::attribute(1, 3, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, normal));
    gl::attribute(2, 3, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, hem));
    gl::attribute(3, 4, GL_FLOAT, sizeof(WallVertex), offsetof(WallVertex, color));
}

void CaveWall::draw() const {
    if (index_count_ == 0)
        return;
    glBindVertexArray(array_.name());
    glDrawElements(GL_TRIANGLES, index_count_, GL_UNSIGNED_INT, nullptr);
}

} // namespace scree
