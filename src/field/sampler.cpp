#include "field/sampler.h"

#include "core/fail.h"
#include "field/evaluator.h"
#include "field/tasks.h"

#include <atomic>

namespace scree::field {
namespace {

/// A few chunks, and what is left of the field in them.
struct Job {
    IntBox chunks;
    Program program;
};

bool is_constant(const Program& program) {
    return program.steps[0].node == nullptr;
}

void find_jobs(const Program& outer, const IntBox& chunks, float cell, const Kernels& kernels,
               std::vector<Job>& jobs) {
    Program program;
    const Range range = prune(outer, ball_round_chunks(chunks, cell), kernels, program);
    if (is_constant(program) && range.min > 0)
        return;
    if (is_constant(program) || chunks.count() <= 8)
        jobs.push_back({chunks, std::move(program)});
    else
        for (const IntBox& half : chunks.halves())
            find_jobs(program, half, cell, kernels, jobs);
}

template <class T>
void fill_block(T* first, T value) {
    for (int z = 0; z < block_side; ++z)
        for (int y = 0; y < block_side; ++y)
            std::fill_n(first + sample_at(0, y, z), block_side, value);
}

void copy_block(const float* from, MaterialId* first) {
    for (int z = 0; z < block_side; ++z)
        for (int y = 0; y < block_side; ++y, from += block_side)
            std::transform(from, from + block_side, first + sample_at(0, y, z),
                           [](float material) { return static_cast<MaterialId>(material); });
}

/// One task's own.
class ChunkSampler {
public:
    ChunkSampler(float cell, bool scalar) : cell_(cell), evaluator_(scalar, probe_for(cell)) {}

    const Evaluator& evaluator() const { return evaluator_; }

    Chunk sample(const Program& outer, Int3 at) {
        Chunk chunk{.at = at};
        const Range range = prune(outer, ball_round_chunks({at, at}, cell_), evaluator_.kernels(), in_chunk_);
        chunk.material = static_cast<MaterialId>(std::max(range.material, 0));
        if (is_constant(in_chunk_)) {
            chunk.samples = range.min > 0 ? nullptr : full_samples();
            return chunk;
        }
        const bool mixed = range.material == Range::mixed;
        const std::shared_ptr<Samples> samples = std::make_shared_for_overwrite<Samples>();
        samples->cut = {};
        for (int block = 0; block < 8; ++block) {
            const int first = sample_at(block & 1, block >> 1 & 1, block >> 2) * block_side;
            sample_block(chunk, first, &samples->values[first], mixed ? &materials_[first] : nullptr);
        }
        chunk.set_samples(samples);
        if (mixed)
            chunk.set_materials(materials_);
        return chunk;
    }

private:
    void sample_block(const Chunk& chunk, int first, std::int8_t* values, MaterialId* materials) {
        IntBox block;
        for (int axis = 0; axis < 3; ++axis) {
            block.min[axis] = chunk.first_sample()[axis] + place_of(first)[axis];
            block.max[axis] = block.min[axis] + block_side - 1;
        }
        const Kernels& kernels = evaluator_.kernels();
        const Range range = prune(in_chunk_, ball_round_samples(block, cell_), kernels, in_block_);
        const bool mixed = materials != nullptr && range.material == Range::mixed;
        if (materials != nullptr && !mixed)
            fill_block(materials, static_cast<MaterialId>(range.material));
        if (is_constant(in_block_)) {
            fill_block(values, range.min > 0 ? far_outside : deep_inside);
            return;
        }
        kernels.block_points(block.min, cell_, evaluator_.points());
        const Values result = evaluator_.run(in_block_, batch_size, mixed);
        kernels.store_block(result.values, levels_per_cell / cell_, values);
        if (mixed)
            copy_block(result.materials, materials);
    }

    float cell_;
    Evaluator evaluator_;
    Program in_chunk_, in_block_;
    MaterialMap materials_;
};

/// Returns the bytes that it has taken.
std::size_t run_job(const Job& job, ChunkSampler& sampler, std::vector<Chunk>& out) {
    std::size_t bytes = 0;
    for (int z = job.chunks.min[2]; z <= job.chunks.max[2]; ++z)
        for (int y = job.chunks.min[1]; y <= job.chunks.max[1]; ++y)
            for (int x = job.chunks.min[0]; x <= job.chunks.max[0]; ++x) {
                Chunk chunk = sampler.sample(job.program, {x, y, z});
                if (!chunk.samples)
                    continue;
                bytes += (chunk.full() ? 0 : sizeof(Samples)) + (chunk.materials ? sizeof(MaterialMap) : 0);
                out.push_back(std::move(chunk));
            }
    return bytes;
}

} // namespace

Result<Sampling> sample(const Region& region, const IntBox& chunks, const SolidContext& context) {
    return sample(region, compile(root_of(region.field).get(), band_cells * region.cell), chunks, context);
}

Result<Sampling> sample(const Region& region, const Program& program, const IntBox& chunks,
                        const SolidContext& context) {
    std::vector<Job> jobs;
    if (!chunks.empty())
        find_jobs(program, chunks, region.cell, kernels(context.scalar), jobs);

    const Tasks tasks(context.executor, jobs.size(), 2);
    std::vector<Result<Sampling>> shares(tasks.count());
    std::atomic<std::size_t> bytes = 0;
    tasks.run([&](std::size_t task, std::size_t first, std::size_t end) {
        ChunkSampler sampler(region.cell, context.scalar);
        for (std::size_t i = first; i < end && bytes <= region.max_bytes; ++i) {
            bytes += run_job(jobs[i], sampler, shares[task]->chunks);
            if (const Result<> checked = sampler.evaluator().check(); !checked) {
                shares[task] = tl::unexpected(checked.error());
                return;
            }
        }
        shares[task]->evaluations = sampler.evaluator().evaluations();
    });

    for (const Result<Sampling>& share : shares)
        SCREE_TRY(share);
    if (bytes > region.max_bytes)
        return too_detailed(region);
    Sampling whole = std::move(*shares[0]);
    for (Result<Sampling>& share : std::span(shares).subspan(1)) {
        std::ranges::move(share->chunks, std::back_inserter(whole.chunks));
        whole.evaluations += share->evaluations;
    }
    return whole;
}

} // namespace scree::field
