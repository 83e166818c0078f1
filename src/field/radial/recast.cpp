// Turning a height-map planet into an implicit solid, when an edit would tunnel, add or paint.
#include "field/field_matter.h"
#include "field/radial/radial_matter.h"
#include "field/tasks.h"
#include "solid/shapes.h"

namespace scree::radial {

using namespace field;

/// Probes a lattice over the shape for matter that lowering the surface would not reach.
bool RadialMatter::can_hold(const Edit& edit, const SolidContext& context) const {
    if (edit.operation != Operation::remove)
        return false;
    constexpr int side = 15;
    const Box box = bounds_of(edit.shape, {});
    const Box whole = bounds_of(structure.lump(the_lump).bounds, to_local(edit.pose, Pose{}));
    const Box shared = common_part(box, whole);
    const DVec3 step = (shared.max - shared.min) / side;
    std::vector<Vec3> probes; // Each buried point, and then the surface over it.
    for (int i = 0; i < side * side * side; ++i) {
        const Int3 at{i % side, i / side % side, i / (side * side)};
        const DVec3 point =
            from_local(edit.pose, shared.min + DVec3{(at[0] + 0.5) * step.x, (at[1] + 0.5) * step.y,
                                                     (at[2] + 0.5) * step.z});
        if (lump_at(point) == the_lump)
            probes.insert(probes.end(), {to_float(point), to_float(overhead(point).surface)});
    }

    std::vector<float> values(probes.size());
    if (!Field::shape(edit.shape, edit.pose).evaluate(probes, values, {}, context.scalar))
        return true;
    for (std::size_t i = 0; i < probes.size(); i += 2) {
        const bool removed =
            values[i] < 0 &&
            context.materials[interior_->material_at(probes[i])].toughness <= edit.max_toughness;
        if (removed && (values[i + 1] >= edit.min_roof || length(probes[i]) < 2 * floor_cells * cell_))
            return false;
    }
    return true;
}

Chunk RadialMatter::sample_chunk(Int3 at) const {
    Chunk chunk = interior_->chunk_at(at);
    const Int3 first = chunk.first_sample();
    const Box box = expanded(
        {position_of(first, cell_),
         position_of({first[0] + chunk_cells, first[1] + chunk_cells, first[2] + chunk_cells}, cell_)},
        band_cells * cell_);
    if (std::ranges::none_of(slots_, [&](const Slot& slot) { return overlaps(slot.bounds, box); })) {
        chunk.samples = lump_at((box.min + box.max) / 2) == the_lump ? full_samples() : nullptr;
        return chunk;
    }
    const auto samples = std::make_shared<Samples>();
    for (int sample = 0; sample < chunk_samples; ++sample) {
        const auto [x, y, z] = place_of(sample);
        const Overhead over = overhead(position_of({first[0] + x, first[1] + y, first[2] + z}, cell_));
        const double levels = std::floor(over.height * levels_per_cell / cell_);
        samples->values[sample] =
            static_cast<std::int8_t>(std::clamp<double>(levels, deep_inside, far_outside));
        if (over.lowered && levels >= 0)
            samples->cut[sample / 64] |= std::uint64_t{1} << sample % 64;
    }
    chunk.set_samples(samples);
    return chunk;
}

std::shared_ptr<Matter> RadialMatter::recast_for(const Edit& edit, const SolidContext& context) const {
    if (slots_.empty() || std::isinf(edit.min_roof) || can_hold(edit, context))
        return nullptr;
    const IntBox range = chunks_of(samples_near(structure.lump(the_lump).bounds, cell_));
    std::vector<Chunk> chunks(static_cast<std::size_t>(range.count()));
    Tasks(context.executor, chunks.size(), 4).run([&](std::size_t, std::size_t first, std::size_t end) {
        for (auto i = static_cast<int>(first); std::cmp_less(i, end); ++i)
            chunks[i] = sample_chunk({range.min[0] + i % range.side(0),
                                      range.min[1] + i / range.side(0) % range.side(1),
                                      range.min[2] + i / (range.side(0) * range.side(1))});
    });
    std::erase_if(chunks, [](const Chunk& chunk) { return !chunk.samples; });
    auto matter = std::make_shared<FieldMatter>(std::move(chunks), cell_, FieldDef{}.max_bytes);
    matter->build(context);
    return matter;
}

} // namespace scree::radial
