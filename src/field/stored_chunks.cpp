#include "field/stored_chunks.h"

#include "field/chunk_grid.h"
#include "field/region.h"

namespace scree::field {
namespace {

/// Sampling goes a little past the last index.
constexpr int max_place = max_index / chunk_cells + 16;

bool in_range(Int3 at) {
    return std::ranges::all_of(at, [](int along) { return along >= -max_place && along <= max_place; });
}

std::shared_ptr<const Samples> load_samples(ByteReader& in) {
    const auto samples = std::make_shared<Samples>();
    in.raw(samples->values);
    in.raw(samples->cut);
    samples->inside = sign_bits(samples->values);
    return samples;
}

/// As runs: most of a map is one material or two.
void save_materials(ByteWriter& out, const MaterialMap& map) {
    for (const auto* run = map.data(); run != map.data() + map.size();) {
        const auto* end =
            std::find_if(run, map.data() + map.size(), [&](MaterialId id) { return id != *run; });
        out(*run, static_cast<std::uint32_t>(end - run - 1));
        run = end;
    }
}

std::shared_ptr<const MaterialMap> load_materials(ByteReader& in) {
    const auto map = std::make_shared<MaterialMap>();
    for (std::size_t filled = 0; filled < map->size();) {
        const auto material = in.read<MaterialId>();
        const std::size_t length = in.read<std::uint16_t>() + std::size_t{1};
        if (!in.require(length <= map->size() - filled, "a run of one material is too long"))
            break;
        std::fill_n(map->data() + filled, length, material);
        filled += length;
    }
    return map;
}

} // namespace

void save_chunk(ByteWriter& out, const Chunk& chunk) {
    out(chunk.at, chunk.material, chunk.full());
    if (!chunk.full())
        out.shared(chunk.samples, [&](const Samples& samples) {
            out.raw(samples.values);
            out.raw(samples.cut);
        });
    out.shared(chunk.materials, [&](const MaterialMap& map) { save_materials(out, map); });
}

Chunk load_chunk(ByteReader& in) {
    Chunk chunk;
    in(chunk.at, chunk.material);
    in.require(in_range(chunk.at), "a chunk is too far from its solid's origin");
    if (in.read<bool>())
        chunk.samples = full_samples();
    else
        in.shared(chunk.samples, [&] { return load_samples(in); });
    in.shared(chunk.materials, [&] { return load_materials(in); });
    return chunk;
}

void ChunkGrid::save(ByteWriter& out) const {
    out(range_.min, range_.max, chunks_.size());
    for (const Chunk& chunk : chunks_)
        save_chunk(out, chunk);
    out(free_slots_);
}

void ChunkGrid::load(ByteReader& in) {
    *this = {};
    IntBox range;
    in(range.min, range.max);
    if (!in.require(in_range(range.min) && in_range(range.max), "a solid reaches too far from its origin") ||
        !in.claim(static_cast<std::size_t>(range.count()), sizeof(std::uint32_t)))
        return;
    widen(range);

    std::vector<std::uint32_t> unused;
    chunks_.resize(in.count(sizeof(Chunk)));
    for (std::uint32_t slot = 0; slot < chunks_.size() && in.ok(); ++slot) {
        Chunk chunk = load_chunk(in);
        if (!chunk.samples) {
            unused.push_back(slot);
        } else if (in.require(range_.holds(chunk.at) && slot_at(chunk.at) == no_slot,
                              "a chunk is out of range, or is there twice")) {
            directory_[index_of(chunk.at)] = slot;
            chunks_[slot] = std::move(chunk);
        }
    }
    in(free_slots_);
    std::vector<std::uint32_t> listed = free_slots_;
    std::ranges::sort(listed);
    in.require(listed == unused, "a solid's free chunks are not those that it lists");
}

} // namespace scree::field
