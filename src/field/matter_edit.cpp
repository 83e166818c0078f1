// Editing a field solid: the shape is sampled as any field is, and merged into the chunks that it reaches.
#include "core/fail.h"
#include "field/field_matter.h"
#include "field/reshape.h"
#include "field/sampler.h"
#include "field/tasks.h"
#include "solid/shapes.h"

#include <utility>

namespace scree::field {
namespace {

constexpr std::size_t crumbs_per_removal = 24;

/// Picks evenly among the words of samples that have lost some matter, one sample from each.
class CrumbPicker {
public:
    void offer(const Chunk& before, const Chunk& now) {
        for (std::size_t word = 0; word < before.samples->inside.size(); ++word)
            if (const std::uint64_t gone =
                    before.samples->inside[word] & ~now.samples_or_empty().inside[word];
                gone != 0)
                offers_.push_back({&before, gone, static_cast<int>(word)});
    }

    void append(float cell, std::vector<Crumb>& out) const {
        const std::size_t room = max_crumbs - std::min<std::size_t>(max_crumbs, out.size());
        const std::size_t count = std::min({crumbs_per_removal, offers_.size(), room});
        for (std::size_t i = 0; i < count; ++i) {
            const auto [chunk, gone, word] = offers_[i * offers_.size() / count];
            const std::uint64_t random = scramble(gone + i);
            const auto turn = static_cast<int>(random % 64);
            const int sample = word * 64 + (std::countr_zero(std::rotr(gone, turn)) + turn) % 64;
            Int3 at = chunk->first_sample();
            for (int axis = 0; axis < 3; ++axis)
                at[axis] += place_of(sample)[axis];
            out.push_back({.position = position_of(at, cell),
                           .size = cell * (0.6f + static_cast<float>(random >> 56) / 256),
                           .material = chunk->material_at(sample)});
        }
    }

private:
    struct Offer {
        const Chunk* chunk;
        std::uint64_t gone;
        int word;
    };

    std::vector<Offer> offers_;
};

/// A chunk's gain is exact. The samples only say how it is shared among the materials.
void account(const Edit& edit, const Tally& taken, double gain, double cell, Damage& sums) {
    if (edit.operation == Operation::add)
        record(sums, edit.material, 0, gain);
    const double unit = edit.operation == Operation::paint
                            ? cell * cell * cell / units_per_cell
                            : -gain / static_cast<double>(std::max<std::int64_t>(1, taken.total()));
    for (const auto [material, amount] : taken.entries()) {
        record(sums, material, unit * static_cast<double>(amount));
        if (edit.operation == Operation::paint)
            record(sums, edit.material, 0, unit * static_cast<double>(amount));
    }
}

/// Whether the neighbour across a face reads any of these samples, for its normals or its caps.
bool seen_across(const IntBox& samples, int face) {
    return !samples.empty() &&
           (face % 2 == 0 ? samples.min[face / 2] <= 1 : samples.max[face / 2] >= chunk_cells - 1);
}

} // namespace

Result<IntBox> FieldMatter::chunks_reached(const Edit& edit, const Region& tool) const {
    const IntBox chunks = chunks_of(samples_near(tool.bounds, cell_));
    if (edit.operation != Operation::add)
        return common_part(chunks, grid_.range());
    if (const Result<Region> fits = region_of({.field = tool.field, .cell = cell_, .max_bytes = max_bytes_});
        !fits)
        return fail_in("the shape is too large, or too far out, for this solid's cell", fits.error());
    if (merged(chunks, grid_.range()).count() * empty_chunk_bytes > static_cast<double>(max_bytes_))
        return fail(ErrorCode::over_limit,
                    "the shape is so far from the solid that both would take over {} bytes", max_bytes_);
    return chunks;
}

Result<> FieldMatter::apply(const Edit& edit, const SolidContext& context, Damage& damage) {
    const Region tool{field_of(shape_node(edit.shape, edit.pose)), bounds_of(edit.shape, edit.pose), cell_,
                      max_bytes_};
    const Result<IntBox> reached = chunks_reached(edit, tool);
    SCREE_TRY(reached);
    const Result<Sampling> sampling = sample(tool, *reached, context);
    SCREE_TRY(sampling);

    std::vector<std::optional<Reshaped>> results(sampling->chunks.size());
    Tasks(context.executor, results.size(), 16).run([&](std::size_t, std::size_t first, std::size_t end) {
        for (std::size_t i = first; i < end; ++i) {
            const Chunk& sampled = sampling->chunks[i];
            const Chunk absent{.at = sampled.at};
            const Chunk* chunk = grid_.find(sampled.at);
            results[i] = reshape(chunk ? *chunk : absent, *sampled.samples, edit, context.materials);
        }
    });
    std::erase_if(results, [](const std::optional<Reshaped>& result) { return !result; });

    grid_.widen(*reached);
    std::vector<Renewal> renewals;
    renewals.reserve(results.size());
    for (std::optional<Reshaped>& result : results) {
        const Int3 at = result->chunk.at;
        const PartId slot = grid_.find(at) ? grid_.slot_at(at) : grid_.insert(at);
        renewals.push_back({slot, std::exchange(grid_[slot], std::move(result->chunk))});
        for (int face = 0; face < 6; ++face)
            if (seen_across(result->changed, face))
                mark_stale(beside(at, face));
    }
    renew(renewals, context);

    Damage sums;
    CrumbPicker crumbs;
    for (std::size_t i = 0; i < renewals.size(); ++i) {
        account(edit, results[i]->taken, renewals[i].gain, cell_, sums);
        if (edit.operation == Operation::remove)
            crumbs.offer(renewals[i].before, grid_[renewals[i].slot]);
    }
    crumbs.append(cell_, damage.crumbs);
    for (const auto [material, removed, added] : sums.volumes)
        if (removed > 0 || added > 0)
            record(damage, material, removed, added);
    return {};
}

} // namespace scree::field
