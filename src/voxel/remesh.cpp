// Meshing the chunks that have changed, on the host's threads if there are enough of them.
#include "voxel/grid.h"
#include "voxel/occlusion.h"
#include "voxel/quad_mesh.h"

namespace scree::voxel {
namespace {

/// A chunk takes microseconds, so a task of fewer would cost more to hand over than to do.
constexpr std::size_t chunks_per_task = 16;

struct Job {
    const Grid& grid;
    std::span<const PartId> parts;
    std::span<Mesh> meshes;
    bool scalar;
};

void mesh_batch(void* context, int batch) {
    const Job& job = *static_cast<const Job*>(context);
    std::unique_ptr<Occlusion> occlusion;
    std::vector<Quad> quads;
    quads.reserve(1024);
    for (std::size_t i = batch * chunks_per_task;
         i < std::min((batch + 1) * chunks_per_task, job.parts.size()); ++i) {
        const Chunk& chunk = job.grid.chunks()[job.parts[i]];
        if (!chunk.block)
            continue;
        const Exposure exposure = job.grid.exposure_of(job.parts[i], occlusion);
        quads.clear();
        find_quads(exposure, job.scalar, quads);
        job.meshes[i] = mesh_of(quads, chunk, job.grid.cell(), exposure.occlusion);
    }
}

} // namespace

Exposure Grid::exposure_of(PartId part, std::unique_ptr<Occlusion>& storage) const {
    const Chunk& chunk = chunks_[part];
    Exposure exposure{.block = chunk.block.get(), .scars = chunk.scars.get()};
    for (int side = 0; side < side_count; ++side) {
        const PartId neighbor = chunk.neighbors[side];
        exposure.beyond[side] = neighbor == no_part ? &no_border : &chunks_[neighbor].border(side ^ 1);
    }
    if (!settings_.ambient_occlusion || is_buried(exposure))
        return exposure;

    Surroundings blocks{};
    for (int i = 0; i < std::ssize(blocks); ++i)
        blocks[i] = block_at(chunk.place + Int3{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1});
    if (!storage)
        storage = std::make_unique<Occlusion>();
    find_occlusion(blocks, *storage);
    exposure.occlusion = storage.get();
    return exposure;
}

void Grid::remesh(const SolidContext& context) {
    std::vector<Mesh> meshes(stale_.size());
    Job job{*this, stale_, meshes, context.scalar};
    const auto batches = static_cast<int>((stale_.size() + chunks_per_task - 1) / chunks_per_task);
    if (context.executor != nullptr && batches > 1)
        context.executor->run(batches, mesh_batch, &job);
    else
        for (int batch = 0; batch < batches; ++batch)
            mesh_batch(&job, batch);

    for (std::size_t i = 0; i < stale_.size(); ++i) {
        Chunk& chunk = chunks_[stale_[i]];
        chunk.stale = false;
        const Box box = chunk.block ? box_of(chunk.place, bounds_of(chunk.block->filled)) : Box{};
        // Rounded as the vertices are.
        set_part(stale_[i], std::move(meshes[i]),
                 {to_double(to_float(box.min)), to_double(to_float(box.max))});
    }
    stale_.clear();
}

} // namespace scree::voxel
