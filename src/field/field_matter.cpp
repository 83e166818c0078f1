// Keeping a field solid's lumps, bonds and meshes in step with its chunks.
#include "field/field_matter.h"

#include "core/fail.h"
#include "field/sampler.h"
#include "field/tally.h"
#include "field/tasks.h"

namespace scree::field {
namespace {

/// For each lump of a chunk, one that was where it is.
std::vector<LumpId> forebears(const Chunk& before, const Chunk& now, std::size_t count) {
    std::vector<LumpId> all(count, before.lumps.size() == 1 ? before.lumps[0] : no_lump);
    if (before.lumps.size() > 1 && count > 0)
        for_each_bit(now.samples->inside, [&](int sample) {
            if (has(before.samples->inside, sample))
                all[now.label_at(sample)] = before.lumps[before.label_at(sample)];
        });
    return all;
}

} // namespace

void FieldMatter::build(const SolidContext& context) {
    std::vector<Renewal> all(grid_.chunks().size());
    for (PartId slot = 0; slot < all.size(); ++slot)
        all[slot].slot = slot;
    renew(all, context);
    forget_changes();
}

void FieldMatter::renew(std::span<Renewal> renewals, const SolidContext& context) {
    std::vector<Survey> surveys(renewals.size());
    Tasks(context.executor, renewals.size(), 4).run([&](std::size_t, std::size_t first, std::size_t end) {
        Surveyor surveyor(cell_, context.scalar);
        for (std::size_t i = first; i < end; ++i) {
            Chunk& chunk = grid_[renewals[i].slot];
            surveys[i] = surveyor.survey(chunk, grid_.neighbors(chunk.at));
        }
    });

    std::vector<PartId> renewed;
    renewed.reserve(renewals.size());
    for (std::size_t i = 0; i < renewals.size(); ++i) {
        replace_lumps(renewals[i], surveys[i].lumps);
        show(renewals[i].slot, std::move(surveys[i].mesh), surveys[i].bounds);
        renewed.push_back(renewals[i].slot);
    }
    std::ranges::sort(renewed);
    std::erase_if(stale_, [&](PartId slot) { return std::ranges::binary_search(renewed, slot); });

    for (std::size_t i = 0; i < renewals.size(); ++i) {
        const Chunk& chunk = grid_[renewals[i].slot];
        for (int axis = 0; axis < 3; ++axis) {
            if (const Chunk* upper = grid_.find(beside(chunk.at, 2 * axis + 1)))
                bond_across(chunk, *upper, axis, &surveys[i].upper_sections[axis]);
            const PartId lower = grid_.slot_at(beside(chunk.at, 2 * axis));
            if (lower != ChunkGrid::no_slot && !std::ranges::binary_search(renewed, lower))
                bond_across(grid_[lower], chunk, axis, nullptr);
        }
    }
    for (const Renewal& renewal : renewals)
        if (!grid_[renewal.slot].samples)
            grid_.erase(renewal.slot);
}

void FieldMatter::replace_lumps(Renewal& renewal, std::span<const Lump> lumps) {
    Chunk& chunk = grid_[renewal.slot];
    std::vector<LumpId> unclaimed = renewal.before.lumps;
    for (const LumpId id : unclaimed) {
        renewal.gain -= structure.lump(id).volume.size;
        structure.unbond_all(id);
    }
    // The first heir of a lump keeps its id.
    chunk.lumps = forebears(renewal.before, chunk, lumps.size());
    for (std::size_t label = 0; label < lumps.size(); ++label) {
        Lump lump = lumps[label];
        lump.part = renewal.slot;
        renewal.gain += lump.volume.size;
        if (std::erase(unclaimed, chunk.lumps[label]) > 0)
            structure.update(chunk.lumps[label], lump);
        else
            chunk.lumps[label] = structure.add(lump, chunk.lumps[label]);
    }
    for (const LumpId id : unclaimed)
        structure.remove(id);
}

void FieldMatter::bond_across(const Chunk& lower, const Chunk& upper, int axis,
                              const std::vector<Patch>* section) {
    if (lower.lumps.empty() || upper.lumps.empty() || (section != nullptr && section->empty()))
        return;
    const int face = 2 * axis + 1;
    // A key holds the lower chunk's label, and the upper one's above it.
    std::vector<Patch> shared;
    if (section == nullptr || upper.labels != nullptr ||
        !layers_match(*lower.samples, *upper.samples, face)) {
        Layer both = layer_of(*lower.samples, face);
        const Layer other = layer_of(*upper.samples, face ^ 1);
        std::ranges::transform(both, other, both.begin(),
                               [](std::int8_t a, std::int8_t b) { return std::max(a, b); });
        const auto labels_of = [&](int in_layer) -> std::uint32_t {
            return lower.label_at(sample_on(face, in_layer)) | upper.label_at(sample_on(face ^ 1, in_layer))
                                                                   << 16;
        };
        measure_section(both, face, cell_, labels_of, shared);
        section = &shared;
    }
    const Vec3 normal{axis == 0 ? 1.0f : 0, axis == 1 ? 1.0f : 0, axis == 2 ? 1.0f : 0};
    const DVec3 origin = position_of(lower.first_sample(), cell_);
    for (const Patch& patch : *section)
        structure.bond(lower.lumps[patch.key & 0xffff], upper.lumps[patch.key >> 16],
                       Joint::of(patch.area.moved(origin), normal));
}

void FieldMatter::show(PartId slot, Mesh mesh, std::optional<Box> bounds) {
    const std::vector<LumpId>& lumps = grid_[slot].lumps;
    for (Facet& facet : mesh.facets)
        facet.lump = lumps[facet.lump];
    if (bounds)
        set_part(slot, std::move(mesh), *bounds);
    else
        set_part(slot, std::move(mesh));
}

void FieldMatter::mark_stale(Int3 at) {
    if (const PartId slot = grid_.slot_at(at); slot != ChunkGrid::no_slot)
        stale_.push_back(slot);
}

void FieldMatter::remesh(const SolidContext& context) {
    std::ranges::sort(stale_);
    stale_.erase(std::ranges::unique(stale_).begin(), stale_.end());
    std::vector<Mesh> meshes(stale_.size());
    Tasks(context.executor, stale_.size(), 8).run([&](std::size_t, std::size_t first, std::size_t end) {
        Mesher mesher(cell_, context.scalar);
        for (std::size_t i = first; i < end; ++i)
            if (const Chunk& chunk = grid_[stale_[i]]; !chunk.lumps.empty())
                mesher.append(chunk, grid_.neighbors(chunk.at), true, meshes[i]);
    });
    for (std::size_t i = 0; i < stale_.size(); ++i)
        if (!meshes[i].indices.empty() || stale_[i] >= parts().size() || parts()[stale_[i]].mesh != nullptr)
            show(stale_[i], std::move(meshes[i]));
    stale_.clear();
}

Moments FieldMatter::mass_of(LumpId lump, Materials materials) const {
    const Chunk& chunk = grid_[structure.lump(lump).part];
    if (!chunk.materials)
        return Matter::mass_of(lump, materials);
    Tally tally;
    for_each_bit(chunk.samples->inside, [&](int sample) {
        if (chunk.lumps[chunk.label_at(sample)] == lump)
            tally.add((*chunk.materials)[sample], share_of_cell(sample));
    });
    double mass = 0;
    for (const auto [material, amount] : tally.entries())
        mass += materials[material].density * static_cast<double>(amount);
    return structure.lump(lump).volume * (mass / static_cast<double>(tally.total()));
}

void FieldMatter::hash(Hasher& hasher) const {
    const auto add_words = [&](const auto& array) {
        for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, sizeof(array) / 8>>(array))
            hasher.add(word);
    };
    hasher.add(std::bit_cast<std::uint32_t>(cell_));
    for (const Chunk& chunk : grid_.chunks()) {
        if (!chunk.samples)
            continue;
        hasher.add(pack_pair(chunk.at[0], chunk.at[1])).add(pack_pair(chunk.at[2], chunk.material));
        if (!chunk.full()) {
            add_words(chunk.samples->values);
            add_words(chunk.samples->cut);
        }
        if (chunk.materials)
            add_words(*chunk.materials);
    }
}

} // namespace scree::field

namespace scree {

Result<Solid> field_solid(const FieldDef& def, const SolidContext& context) {
    using namespace field;
    const Result<Region> region = region_of(def);
    SCREE_TRY(region);
    Result<Sampling> sampling = sample(*region, chunks_of(samples_near(region->bounds, def.cell)), context);
    SCREE_TRY(sampling);
    auto matter = std::make_shared<FieldMatter>(std::move(sampling->chunks), def.cell, def.max_bytes);
    matter->build(context);
    return as_solid(std::move(matter));
}

} // namespace scree
