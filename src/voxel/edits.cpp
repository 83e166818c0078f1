// Removing, adding and painting by a shape.
#include "core/fail.h"
#include "solid/shapes.h"
#include "voxel/grid.h"

namespace scree::voxel {
namespace {

/// Takes out of `voxels` what is too tough, and then whatever `visit(material, voxels)` turns down.
template <class Visit>
void keep_weaker(Bits& voxels, const Channel& channel, float max_toughness, Materials materials,
                 const Visit& visit) {
    const Bits all = voxels;
    channel.for_each_value(all, [&](std::uint32_t value, const Bits& found) {
        const auto material = static_cast<MaterialId>(value);
        if (materials[material].toughness > max_toughness || !visit(material, found))
            voxels = voxels - found;
    });
}

} // namespace

std::vector<Grid::Patch> Grid::patches_in(const Shape& shape, const Pose& pose) const {
    Stencil stencil(shape, pose, cell(), extent());
    const std::vector<PartId> parts = parts_in(chunks_of(stencil.voxels()));
    std::vector<Patch> patches;
    patches.reserve(parts.size());
    for (const PartId part : parts)
        if (const Bits voxels = stencil.at(chunks_[part].place) & chunks_[part].block->filled; voxels.any())
            patches.push_back({part, voxels});
    return patches;
}

void Grid::scar_beyond(PartId part, int side, const Border& voxels) {
    Chunk& chunk = chunks_[part];
    if (!(voxels & chunk.border(side)).any())
        return;
    auto scars = chunk.scars ? std::make_shared<Scars>(*chunk.scars) : std::make_shared<Scars>();
    scars->beyond[side] = scars->beyond[side] | voxels;
    chunk.scars = std::move(scars);
}

void Grid::scar(PartId part, const Bits& voxels) {
    Chunk& chunk = chunks_[part];
    if (chunk.block) {
        auto scars = chunk.scars ? std::make_shared<Scars>(*chunk.scars) : std::make_shared<Scars>();
        scars->within = scars->within | voxels;
        chunk.scars = std::move(scars);
    }
    for (int side = 0; side < side_count; ++side)
        if (chunk.neighbors[side] != no_part)
            scar_beyond(chunk.neighbors[side], side ^ 1, border_of(voxels, side));
}

void Grid::carve(const Patch& patch) {
    const Block& block = *chunks_[patch.part].block;
    put(patch.part, {block.filled - patch.voxels, block.materials, block.tints});
    scar(patch.part, patch.voxels);
}

void Grid::paint(const Patch& patch, MaterialId material) {
    Block block = *chunks_[patch.part].block;
    block.materials.fill(patch.voxels, material, block.filled);
    block.tints.fill(patch.voxels, no_tint, block.filled);
    put(patch.part, std::move(block));
}

void Grid::make_crumbs(std::span<const Patch> patches, std::int64_t voxels, Damage& damage) const {
    if (voxels == 0)
        return;
    const std::int64_t every = (voxels + max_crumbs - 1) / max_crumbs;
    if (damage.crumbs.empty())
        damage.crumbs.reserve(voxels / every);
    std::int64_t wait = every;
    for (const Patch& patch : patches) {
        const Chunk& chunk = chunks_[patch.part];
        patch.voxels.for_each([&](int spot) {
            if (--wait > 0)
                return;
            wait = every;
            damage.crumbs.push_back({center_of(chunk.place * chunk_cells + offset_of(spot)),
                                     {},
                                     static_cast<float>(cell()),
                                     chunk.block->material_at(spot),
                                     unpack_tint(chunk.block->tints.at(spot))});
        });
    }
}

Result<> Grid::add(const Edit& edit, Damage& damage) {
    const Box bounds = scree::bounds_of(edit.shape, edit.pose);
    const Range places = chunks_of(voxels_in(bounds, cell()));
    if (const Result<> room =
            check_room(bounds, places.size() - std::ssize(parts_in(places)), plain_chunk_bytes);
        !room)
        return fail_in("edit.shape", room.error());

    Stencil stencil(edit.shape, edit.pose, cell());
    std::int64_t added = 0;
    chunks_of(stencil.voxels()).for_each([&](Int3 place) {
        const Block* before = block_at(place);
        Block block = before ? *before : Block{};
        const Bits fresh = stencil.at(place) - block.filled;
        if (!fresh.any())
            return;
        added += count(fresh);
        block.copy(fresh, {.materials = Channel(edit.material)});
        put(make_part(place), std::move(block));
    });
    bond();
    if (added > 0)
        record(damage, edit.material, 0, static_cast<double>(added) * voxel_volume());
    return {};
}

Result<> Grid::apply(const Edit& edit, const SolidContext& context, Damage& damage) {
    if (edit.operation == Operation::add)
        return add(edit, damage);

    const bool painting = edit.operation == Operation::paint;
    std::vector<Patch> patches = patches_in(edit.shape, edit.pose);
    std::int64_t total = 0;
    for (Patch& patch : patches) {
        const Block& block = *chunks_[patch.part].block;
        const bool tinted = !block.tints.uniform() || block.tints.at(0) != no_tint;
        keep_weaker(patch.voxels, block.materials, edit.max_toughness, context.materials,
                    [&](MaterialId material, const Bits& found) {
                        if (painting && material == edit.material)
                            return tinted;
                        const int voxels = count(found);
                        total += voxels;
                        record(damage, material, voxels * voxel_volume());
                        return true;
                    });
    }
    std::erase_if(patches, [](const Patch& patch) { return !patch.voxels.any(); });

    if (!painting)
        make_crumbs(patches, total, damage);
    else if (total > 0)
        record(damage, edit.material, 0, static_cast<double>(total) * voxel_volume());
    for (const Patch& patch : patches) {
        if (painting)
            paint(patch, edit.material);
        else
            carve(patch);
    }
    bond();
    return {};
}

Result<> Grid::apply(const Hit& hit, const SolidContext& context, Damage& damage) {
    const std::size_t first = damage.crumbs.size();
    SCREE_TRY(Matter::apply(hit, context, damage));
    // Each of a hit's edits may have made its full number of crumbs.
    if (const std::size_t made = damage.crumbs.size() - first; made > max_crumbs) {
        for (std::size_t i = 0; i < max_crumbs; ++i)
            damage.crumbs[first + i] = damage.crumbs[first + i * made / max_crumbs];
        damage.crumbs.resize(first + max_crumbs);
    }
    return {};
}

} // namespace scree::voxel
