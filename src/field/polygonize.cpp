// The tuned polygonizer: the field is sampled into chunks as a solid's is, and their meshes are joined.
#include "core/fail.h"
#include "core/field_checker.h"
#include "field/mesher.h"
#include "field/plain_polygonizer.h"
#include "field/sampler.h"
#include "field/tasks.h"

namespace scree {
namespace {

using namespace field;

/// How many times the memory of the tuned path the others take, with their tables of corners and edges.
constexpr double plain_weight = 4;

Mesh mesh_chunks(const ChunkGrid& grid, std::span<const Chunk> chunks, float cell, bool with_facets,
                 bool scalar) {
    std::size_t vertices = 0;
    for (const Chunk& chunk : chunks)
        vertices += chunk.full() ? 0 : Mesher::count_vertices(*chunk.samples);
    // A surface has about two triangles for each vertex.
    Mesh mesh;
    mesh.vertices.reserve(vertices);
    mesh.indices.reserve(6 * vertices);
    mesh.facets.reserve(with_facets ? 2 * vertices : 0);
    Mesher mesher(cell, scalar);
    for (const Chunk& chunk : chunks)
        mesher.append(chunk, grid.neighbors(chunk.at), with_facets, mesh);
    for (Facet& facet : mesh.facets)
        facet.lump = no_lump;
    return mesh;
}

Mesh joined(std::span<Mesh> shares) {
    if (shares.size() == 1)
        return std::move(shares[0]);
    std::size_t vertices = 0;
    std::size_t indices = 0;
    for (const Mesh& share : shares) {
        vertices += share.vertices.size();
        indices += share.indices.size();
    }
    Mesh whole;
    whole.vertices.reserve(vertices);
    whole.indices.resize(indices);
    auto next = whole.indices.begin();
    for (const Mesh& share : shares) {
        const auto first = static_cast<std::uint32_t>(whole.vertices.size());
        next = std::ranges::transform(share.indices, next, [=](std::uint32_t index) {
                   return first + index;
               }).out;
        whole.vertices.insert(whole.vertices.end(), share.vertices.begin(), share.vertices.end());
        whole.facets.insert(whole.facets.end(), share.facets.begin(), share.facets.end());
    }
    return whole;
}

Result<Polygonization> polygonize_chunks(const Region& region, const SolidContext& context) {
    Result<Sampling> sampling = sample(region, chunks_of(samples_near(region.bounds, region.cell)), context);
    SCREE_TRY(sampling);
    const ChunkGrid grid(std::move(sampling->chunks));
    const Tasks tasks(context.executor, grid.chunks().size(), 16);
    std::vector<Mesh> shares(tasks.count());
    tasks.run([&](std::size_t task, std::size_t first, std::size_t end) {
        shares[task] = mesh_chunks(grid, grid.chunks().subspan(first, end - first), region.cell,
                                   region.field.node()->has_materials, context.scalar);
    });
    return Polygonization{joined(shares), sampling->evaluations};
}

} // namespace

Result<Polygonization> polygonize(const FieldDef& def, const Polygonizer& how, const SolidContext& context) {
    FieldChecker check;
    check.require(how.search <= CellSearch::continuation, "search",
                  "must be culled, exhaustive or continuation");
    check.require(how.cells <= CellShape::tetrahedra, "cells", "must be cubes or tetrahedra");
    check.range("subdivisions", how.subdivisions, 0, 24);
    check.require(std::ranges::all_of(how.seeds, [](Vec3 seed) { return is_finite(seed); }), "seeds",
                  "must be finite");
    SCREE_TRY(check.result());

    const bool tuned =
        how.search == CellSearch::culled && how.cells == CellShape::cubes && how.subdivisions == 0;
    const Result<Region> region = region_of(def, tuned ? 1 : plain_weight);
    SCREE_TRY(region);
    if (!region->field.node())
        return Polygonization{};
    return tuned ? polygonize_chunks(*region, context) : polygonize_plainly(*region, how, context.scalar);
}

} // namespace scree
