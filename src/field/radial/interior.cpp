#include "field/radial/interior.h"

#include "core/archive.h"
#include "core/fail.h"
#include "field/node.h"
#include "field/sampler.h"
#include "field/tally.h"

namespace scree::radial {

using namespace field;

Result<Interior> Interior::sample(const Field& field, float cell, const SolidContext& context) {
    Interior interior;
    interior.cell_ = cell;
    if (!root_of(field)->has_materials)
        return interior;
    const Result<Region> region = region_of({field, cell});
    SCREE_TRY(region);
    Result<Sampling> sampling =
        field::sample(*region, chunks_of(samples_near(region->bounds, cell)), context);
    SCREE_TRY(sampling);

    Tally tally;
    for (const Chunk& chunk : sampling->chunks)
        for_each_bit(chunk.samples->inside, [&](int sample) {
            if (sample % 7 == 0)
                tally.add(chunk.material_at(sample), 1);
        });
    interior.filler_ = tally.entries().empty() ? MaterialId{0} : tally.commonest();
    for (Chunk& chunk : sampling->chunks)
        chunk.samples = full_samples();
    interior.chunks_ = ChunkGrid(std::move(sampling->chunks));
    return interior;
}

MaterialId Interior::material_at(Vec3 point) const {
    Int3 at{};
    Int3 within{};
    const std::array coordinates{point.x, point.y, point.z};
    for (int axis = 0; axis < 3; ++axis) {
        const float index = std::floor(coordinates[axis] / cell_);
        at[axis] = static_cast<int>(std::floor(index / chunk_cells));
        within[axis] = static_cast<int>(index) - at[axis] * chunk_cells;
    }
    const Chunk* chunk = chunks_.find(at);
    return chunk ? chunk->material_at(sample_at(within[0], within[1], within[2])) : filler_;
}

Chunk Interior::chunk_at(Int3 at) const {
    const Chunk* chunk = chunks_.find(at);
    return {.at = at,
            .materials = chunk ? chunk->materials : nullptr,
            .material = chunk ? chunk->material : filler_};
}

void Interior::save(ByteWriter& out) const {
    out(filler_, chunks_);
}

void Interior::load(ByteReader& in, float cell) {
    cell_ = cell;
    in(filler_, chunks_);
}

} // namespace scree::radial
