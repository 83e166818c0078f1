// The tuned polygonizer: the field is sampled into chunks as a solid's is, and their meshes are joined.
#include "core/fail.h"
#include "core/field_checker.h"
#include "field/mesher.h"
#include "field/plain_polygonizer.h"
#include "field/sampler.h"
#include "field/tasks.h"

#include <utility>

namespace scree {
namespace {

using namespace field;

/// How many times the memory of the tuned path the others take, with their tables of corners and edges.
constexpr double plain_weight = 4;

/// Memory for a mesh is set aside by the chunks that its surface may cross. It grows if that falls short.
constexpr std::size_t vertices_per_chunk = 240;

void reserve(Mesh& mesh, std::size_t chunks, bool with_facets) {
    const std::size_t vertices = chunks * vertices_per_chunk;
    mesh.vertices.reserve(vertices);
    mesh.indices.reserve(vertices * 11 / 2);
    mesh.facets.reserve(with_facets ? vertices * 11 / 6 : 0);
}

void append_share(const Mesh& share, Mesh& whole) {
    const auto first = static_cast<std::uint32_t>(whole.vertices.size());
    whole.indices.resize(whole.indices.size() + share.indices.size());
    std::ranges::transform(share.indices, whole.indices.end() - std::ssize(share.indices),
                           [=](std::uint32_t index) { return first + index; });
    whole.vertices.insert(whole.vertices.end(), share.vertices.begin(), share.vertices.end());
    whole.facets.insert(whole.facets.end(), share.facets.begin(), share.facets.end());
}

/// Sweeps along Z a slab of chunks at a time, and keeps only the slabs on either side of the one being
/// meshed. So samples are meshed while they are in the cache, and the memory that they take is used again.
class Sweep {
public:
    Sweep(const Region& region, const SolidContext& context)
        : region_(region), context_(context), with_facets_(root_of(region.field)->has_materials),
          mesher_(region.cell, context.scalar) {}

    Result<Polygonization> run() {
        const IntBox range = chunks_of(samples_near(region_.bounds, region_.cell));
        const Program program = compile(root_of(region_.field).get(), band_cells * region_.cell);
        const std::size_t crossed = count_crossed(program, range);
        reserve(result_.mesh,
                std::min(crossed, static_cast<std::size_t>(static_cast<double>(region_.max_bytes) /
                                                           surface_chunk_bytes)),
                with_facets_);

        // Threads need more work between their meetings than a thin slab gives.
        const int thickness = Tasks(context_.executor, crossed, 16).count() > 1 ? 8 : 1;
        for (int z = range.min[2]; z <= range.max[2] + thickness; z += thickness) {
            IntBox slab = range;
            slab.min[2] = z;
            slab.max[2] = std::min(z + thickness - 1, range.max[2]);
            behind_ = std::exchange(middle_, std::move(ahead_));
            SCREE_TRY(sample_ahead(program, slab));
            mesh_middle();
            if (std::span(result_.mesh.vertices).size_bytes() + std::span(result_.mesh.indices).size_bytes() >
                region_.max_bytes)
                return too_detailed(region_);
        }
        for (Facet& facet : result_.mesh.facets)
            facet.lump = no_lump;
        return std::move(result_);
    }

private:
    std::size_t count_crossed(const Program& outer, const IntBox& chunks) const {
        Program program;
        const Range range =
            prune(outer, ball_round_chunks(chunks, region_.cell), kernels(context_.scalar), program);
        if (range.min > 0 || range.max < 0)
            return 0;
        if (chunks.count() == 1)
            return 1;
        const auto [low, high] = chunks.halves();
        return count_crossed(program, low) + count_crossed(program, high);
    }

    Result<> sample_ahead(const Program& program, const IntBox& slab) {
        Result<Sampling> sampling = sample(region_, program, slab, context_);
        SCREE_TRY(sampling);
        // The same order at any thickness.
        std::ranges::sort(sampling->chunks, {},
                          [](const Chunk& chunk) { return Int3{chunk.at[2], chunk.at[1], chunk.at[0]}; });
        ahead_ = ChunkGrid(std::move(sampling->chunks));
        result_.evaluations += sampling->evaluations;
        return {};
    }

    void mesh_chunks(std::span<const Chunk> chunks, Mesher& mesher, Mesh& mesh) const {
        for (const Chunk& chunk : chunks) {
            Neighbors neighbors = middle_.neighbors(chunk.at);
            for (const int face : {4, 5})
                if (const Chunk* other = (face == 4 ? behind_ : ahead_).find(beside(chunk.at, face)))
                    neighbors[face] = other->samples.get();
            mesher.append(chunk, neighbors, with_facets_, mesh);
        }
    }

    void mesh_middle() {
        const Tasks tasks(context_.executor, middle_.chunks().size(), 16);
        if (tasks.count() == 1) {
            mesh_chunks(middle_.chunks(), mesher_, result_.mesh);
            return;
        }
        std::vector<Mesh> shares(tasks.count());
        tasks.run([&](std::size_t task, std::size_t first, std::size_t end) {
            Mesher mesher(region_.cell, context_.scalar);
            reserve(shares[task], end - first, with_facets_);
            mesh_chunks(middle_.chunks().subspan(first, end - first), mesher, shares[task]);
        });
        for (const Mesh& share : shares)
            append_share(share, result_.mesh);
    }

    const Region& region_;
    const SolidContext& context_;
    bool with_facets_;
    Mesher mesher_;
    ChunkGrid behind_, middle_, ahead_;
    Polygonization result_;
};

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
    if (!root_of(region->field))
        return Polygonization{};
    return tuned ? Sweep(*region, context).run() : polygonize_plainly(*region, how, context.scalar);
}

} // namespace scree
