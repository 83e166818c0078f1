#include "field/chunk_grid.h"

namespace scree::field {

ChunkGrid::ChunkGrid(std::vector<Chunk> chunks) : chunks_(std::move(chunks)) {
    IntBox range;
    for (const Chunk& chunk : chunks_)
        range = merged(range, {chunk.at, chunk.at});
    widen(range);
}

Neighbors ChunkGrid::neighbors(Int3 at) const {
    Neighbors all;
    for (int face = 0; face < 6; ++face) {
        const Chunk* chunk = find(beside(at, face));
        all[face] = chunk ? &chunk->samples_or_empty() : &empty_samples();
    }
    return all;
}

void ChunkGrid::widen(const IntBox& to_hold) {
    const IntBox wider = merged(range_, to_hold);
    if (wider.count() == range_.count())
        return;
    range_ = wider;
    directory_.assign(static_cast<std::size_t>(range_.count()), no_slot);
    for (std::uint32_t slot = 0; slot < chunks_.size(); ++slot)
        if (chunks_[slot].samples)
            directory_[index_of(chunks_[slot].at)] = slot;
}

std::uint32_t ChunkGrid::insert(Int3 at) {
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<std::uint32_t>(chunks_.size()));
        chunks_.emplace_back();
    }
    const std::uint32_t slot = free_slots_.back();
    free_slots_.pop_back();
    chunks_[slot].at = at;
    return directory_[index_of(at)] = slot;
}

void ChunkGrid::erase(std::uint32_t slot) {
    directory_[index_of(chunks_[slot].at)] = no_slot;
    chunks_[slot] = {};
    free_slots_.push_back(slot);
}

std::size_t ChunkGrid::bytes() const {
    std::size_t sum = std::span(directory_).size_bytes() + chunks_.capacity() * sizeof(Chunk);
    for (const Chunk& chunk : chunks_)
        sum += (chunk.samples && !chunk.full() ? sizeof(Samples) : 0) +
               (chunk.materials ? sizeof(MaterialMap) : 0) + (chunk.labels ? sizeof(Labels) : 0) +
               std::span(chunk.lumps).size_bytes();
    return sum;
}

} // namespace scree::field
