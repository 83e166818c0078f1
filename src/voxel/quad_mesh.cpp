#include "voxel/quad_mesh.h"

#include "voxel/occlusion.h"

namespace scree::voxel {
namespace {

using Planes = std::array<std::array<float, chunk_cells + 1>, 3>;

/// Corner u + 2 v of a quad is its vertex of that number, or of that number xor 1 if it winds backward.
constexpr std::array<std::uint32_t, 6> usual_split{0, 1, 3, 0, 3, 2}, other_split{0, 1, 2, 1, 3, 2};

/// For the quads on one side, from `first`. Returns the first on a later side.
template <int side>
std::size_t place_vertices(std::span<const Quad> quads, std::size_t first, const Planes& planes,
                           Vertex* vertices) {
    constexpr int axis = side / 2;
    constexpr int u = u_axis(axis);
    constexpr int v = v_axis(axis);
    constexpr int swap = winds_forward(side) ? 0 : 1;
    std::size_t i = first;
    for (; i < quads.size() && quads[i].side == side; ++i) {
        const Quad quad = quads[i];
        const Int3 low = offset_of(quad.spot);
        const std::array us{planes[u][along(low, u)], planes[u][along(low, u) + quad.width]};
        const std::array vs{planes[v][along(low, v)], planes[v][along(low, v) + quad.height]};
        Vec3 position;
        along(position, axis) = planes[axis][along(low, axis) + side % 2];
        for (int corner = 0; corner < 4; ++corner) {
            along(position, u) = us[corner % 2];
            along(position, v) = vs[corner / 2];
            vertices[4 * i + (corner ^ swap)] = vertex_on(side, position);
        }
    }
    return i;
}

void split(Mesh& mesh, std::size_t quad, const std::array<std::uint32_t, 6>& corners) {
    for (std::size_t i = 0; i < corners.size(); ++i)
        mesh.indices[6 * quad + i] = static_cast<std::uint32_t>(4 * quad) + corners[i];
}

void shade(Mesh& mesh, std::span<const Quad> quads, const Occlusion& occlusion) {
    for (std::size_t i = 0; i < quads.size(); ++i) {
        Tint* tints = &mesh.tints[4 * i];
        const int swap = winds_forward(quads[i].side) ? 0 : 1;
        for (int corner = 0; corner < 4; ++corner)
            tints[corner ^ swap].ambient = ambient_at(occlusion, quads[i], corner);
        // The diagonal joins the lighter pair, or one dark corner would be drawn out into a streak.
        if (tints[0].ambient + tints[3].ambient < tints[1].ambient + tints[2].ambient)
            split(mesh, i, other_split);
    }
}

} // namespace

Mesh mesh_of(std::span<const Quad> quads, const Chunk& chunk, double cell, const Occlusion* occlusion) {
    Mesh mesh;
    if (quads.empty())
        return mesh;
    Planes planes;
    for (int axis = 0; axis < 3; ++axis)
        for (int i = 0; i <= chunk_cells; ++i)
            planes[axis][i] = plane_at(along(chunk.place, axis) * chunk_cells + i, cell);

    mesh.vertices.resize(4 * quads.size());
    std::size_t next = 0;
    for (const auto place : {place_vertices<0>, place_vertices<1>, place_vertices<2>, place_vertices<3>,
                             place_vertices<4>, place_vertices<5>})
        next = place(quads, next, planes, mesh.vertices.data());

    mesh.indices.resize(6 * quads.size());
    mesh.facets.resize(2 * quads.size());
    for (std::size_t i = 0; i < quads.size(); ++i) {
        split(mesh, i, usual_split);
        const Facet facet{quads[i].material, quads[i].broken, chunk.lumps.at(quads[i].spot)};
        mesh.facets[2 * i] = facet;
        mesh.facets[2 * i + 1] = facet;
    }

    const Channel& tints = chunk.block->tints;
    if (occlusion == nullptr && tints.uniform() && tints.at(0) == no_tint)
        return mesh;
    mesh.tints.resize(4 * quads.size());
    for (std::size_t i = 0; i < quads.size(); ++i)
        std::fill_n(&mesh.tints[4 * i], 4, unpack_tint(tints.at(quads[i].spot)));
    if (occlusion)
        shade(mesh, quads, *occlusion);
    return mesh;
}

} // namespace scree::voxel
