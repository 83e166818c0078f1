// Finding, storing and accounting for chunks.
#include "voxel/grid.h"

#include "core/fail.h"

namespace scree::voxel {
namespace {

constexpr std::size_t max_uniform_blocks = 64;

/// It depends on the values alone, not on how they are stored.
void hash_channel(Hasher& hasher, const Channel& channel, const Bits& filled) {
    const std::uint32_t first = channel.at(filled.first());
    hasher.add(first);
    if (!channel.uniform())
        filled.for_each([&](int spot) {
            if (const std::uint32_t value = channel.at(spot); value != first)
                hasher.add(std::uint64_t{value} * chunk_voxels + spot);
        });
}

} // namespace

Box Grid::box_of(Int3 chunk, const Range& voxels) const {
    return {to_real(chunk * chunk_cells + voxels.min) * cell(),
            to_real(chunk * chunk_cells + voxels.max) * cell()};
}

PartId Grid::part_at(Int3 chunk) const {
    if (!places_.holds(chunk))
        return no_part;
    const auto found = parts_by_key_.find(key_of(chunk));
    return found == parts_by_key_.end() ? no_part : found->second;
}

const Block* Grid::block_at(Int3 chunk) const {
    const PartId part = part_at(chunk);
    return part == no_part ? nullptr : chunks_[part].block.get();
}

std::optional<Voxel> Grid::voxel_at(Int3 voxel) const {
    const Block* block = block_at(chunk_of(voxel));
    const int spot = spot_of(voxel);
    if (block == nullptr || !block->filled.test(spot))
        return {};
    return Voxel{voxel, block->material_at(spot), unpack_tint(block->tints.at(spot))};
}

LumpId Grid::lump_at(DVec3 point) const {
    const DVec3 cells = point / cell();
    if (!contains({to_real(all_voxels.min), to_real(all_voxels.max)}, cells))
        return no_lump;
    const auto whole = [](double value) { return static_cast<int>(std::floor(value)); };
    const Int3 voxel{whole(cells.x), whole(cells.y), whole(cells.z)};
    const PartId part = part_at(chunk_of(voxel));
    if (part == no_part || !chunks_[part].block || !chunks_[part].block->filled.test(spot_of(voxel)))
        return no_lump;
    return chunks_[part].lumps.at(spot_of(voxel));
}

std::vector<PartId> Grid::parts_in(const Range& chunks) const {
    const Range range = overlap(chunks, places_);
    std::vector<PartId> found;
    if (range.size() <= std::ssize(chunks_)) {
        found.reserve(range.size());
        range.for_each([&](Int3 place) {
            if (const PartId part = part_at(place); part != no_part && chunks_[part].block)
                found.push_back(part);
        });
        return found;
    }
    for (PartId part = 0; part < chunks_.size(); ++part)
        if (chunks_[part].block && range.holds(chunks_[part].place))
            found.push_back(part);
    std::ranges::sort(found, {}, [&](PartId part) { return key_of(chunks_[part].place); });
    return found;
}

Result<> Grid::check_room(const Box& bounds, std::int64_t chunks, std::size_t chunk_bytes) const {
    if (const Box allowed = box_of({}, all_voxels);
        !contains(allowed, bounds.min) || !contains(allowed, bounds.max))
        return fail(ErrorCode::over_limit,
                    "voxels must lie within {} cells, or {:g} m, of their solid's origin", max_voxel_index,
                    max_voxel_index * cell());
    const double bytes = static_cast<double>(chunks_.size() * plain_chunk_bytes) +
                         static_cast<double>(chunks) * static_cast<double>(chunk_bytes);
    if (bytes > static_cast<double>(settings_.max_bytes))
        return fail(ErrorCode::over_limit, "the voxels could take {:.4g} MiB, over the limit of {:.4g} MiB",
                    bytes / (1 << 20), static_cast<double>(settings_.max_bytes) / (1 << 20));
    return {};
}

PartId Grid::make_part(Int3 chunk) {
    const auto [entry, is_new] =
        parts_by_key_.try_emplace(key_of(chunk), static_cast<PartId>(chunks_.size()));
    const PartId part = entry->second;
    if (!is_new)
        return part;
    chunks_.push_back({chunk});
    places_ = merged(places_, {chunk, chunk + Int3{1, 1, 1}});
    for (int side = 0; side < side_count; ++side) {
        const PartId neighbor = part_at(chunk + step_toward(side));
        chunks_[part].neighbors[side] = neighbor;
        if (neighbor != no_part)
            chunks_[neighbor].neighbors[side ^ 1] = part;
    }
    mark_stale(part);
    return part;
}

std::shared_ptr<const Block> Grid::share(Block block) {
    if (!block.filled.any())
        return nullptr;
    const bool uniform = block.materials.uniform() && block.tints.uniform() && block.filled == all_bits;
    if (uniform)
        for (const std::shared_ptr<const Block>& known : uniform_blocks_)
            if (known->materials.at(0) == block.materials.at(0) && known->tints.at(0) == block.tints.at(0))
                return known;
    for (int side = 0; side < side_count; ++side)
        block.borders[side] = border_of(block.filled, side);
    auto shared = std::make_shared<const Block>(std::move(block));
    if (uniform && uniform_blocks_.size() < max_uniform_blocks)
        uniform_blocks_.push_back(shared);
    return shared;
}

/// Leaves the chunk's lumps as they are.
void Grid::store(PartId part, Block block) {
    Chunk& chunk = chunks_[part];
    if (settings_.ambient_occlusion)
        mark_shaded_by(part, chunk.block ? chunk.block->filled ^ block.filled : block.filled);
    const std::shared_ptr<const Block> before = std::exchange(chunk.block, share(std::move(block)));
    if (!chunk.block)
        chunk.scars.reset();
    mark_stale(part);
    for (int side = 0; side < side_count; ++side) {
        const PartId neighbor = chunk.neighbors[side];
        const Border changed = chunk.border(side) ^ (before ? before->borders[side] : no_border);
        if (neighbor != no_part && (changed & chunks_[neighbor].border(side ^ 1)).any()) {
            mark_stale(neighbor);
            mark_unbonded(part, side);
        }
    }
}

void Grid::put(PartId part, Block block) {
    const std::shared_ptr<const Block> before = chunks_[part].block;
    store(part, std::move(block));
    find_lumps(part, before.get());
}

void Grid::mark_stale(PartId part) {
    if (!std::exchange(chunks_[part].stale, true))
        stale_.push_back(part);
}

void Grid::mark_shaded_by(PartId part, const Bits& changed) {
    const Range bounds = bounds_of(changed);
    if (bounds.empty())
        return;
    const Int3 corner = chunks_[part].place * chunk_cells;
    chunks_of({corner + bounds.min - Int3{1, 1, 1}, corner + bounds.max + Int3{1, 1, 1}})
        .for_each([&](Int3 place) {
            if (const PartId other = part_at(place); other != no_part && chunks_[other].block)
                mark_stale(other);
        });
}

void Grid::mark_unbonded(PartId part, int side) {
    const PartId neighbor = chunks_[part].neighbors[side];
    if (neighbor == no_part)
        return;
    const PartId low = side % 2 == 0 ? neighbor : part;
    if (chunks_[low].unbonded == 0)
        unbonded_.push_back(low);
    chunks_[low].unbonded |= static_cast<std::uint8_t>(1 << side / 2);
}

std::size_t Grid::bytes() const {
    constexpr std::size_t map_entry = 4 * sizeof(void*);
    std::size_t sum = sizeof(Grid) + chunks_.capacity() * sizeof(Chunk) + chunks_.size() * map_entry +
                      uniform_blocks_.size() * sizeof(Block);
    for (const Chunk& chunk : chunks_) {
        sum += chunk.lumps.bytes() + (chunk.scars ? sizeof(Scars) : 0);
        if (chunk.block && std::ranges::find(uniform_blocks_, chunk.block) == uniform_blocks_.end())
            sum += sizeof(Block) + chunk.block->materials.bytes() + chunk.block->tints.bytes();
    }
    return sum;
}

void Grid::hash(Hasher& hasher) const {
    hasher.add(std::bit_cast<std::uint64_t>(cell()));
    for (const PartId part : parts_in(places_)) {
        const Block& block = *chunks_[part].block;
        hasher.add(key_of(chunks_[part].place));
        for (int i = 0; i < chunk_rows / 4; ++i)
            hasher.add(block.filled.word(i));
        hash_channel(hasher, block.materials, block.filled);
        hash_channel(hasher, block.tints, block.filled);
    }
}

} // namespace scree::voxel
