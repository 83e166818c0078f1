// Chunks by their places. Each has a slot, which stays its own, and is its part's id.
#pragma once

#include "field/chunk.h"

#include <span>

namespace scree {
class ByteReader;
class ByteWriter;
} // namespace scree

namespace scree::field {

/// The chunks across a chunk's faces. None is null: empty space has empty samples.
using Neighbors = std::array<const Samples*, 6>;

class ChunkGrid {
public:
    static constexpr std::uint32_t no_slot = 0xffffffff;

    ChunkGrid() = default;
    explicit ChunkGrid(std::vector<Chunk> chunks);

    const IntBox& range() const { return range_; }
    /// By slot. A free one has no samples.
    std::span<const Chunk> chunks() const { return chunks_; }
    const Chunk& operator[](std::uint32_t slot) const { return chunks_[slot]; }
    Chunk& operator[](std::uint32_t slot) { return chunks_[slot]; }

    std::uint32_t slot_at(Int3 at) const { return range_.holds(at) ? directory_[index_of(at)] : no_slot; }
    const Chunk* find(Int3 at) const {
        const std::uint32_t slot = slot_at(at);
        return slot == no_slot ? nullptr : &chunks_[slot];
    }
    Neighbors neighbors(Int3 at) const;

    void widen(const IntBox& to_hold);
    /// Makes an empty chunk at a place in range that has none.
    std::uint32_t insert(Int3 at);
    void erase(std::uint32_t slot);

    std::size_t bytes() const;
    /// Without the chunks' lumps.
    void save(ByteWriter& out) const;
    void load(ByteReader& in);

private:
    std::size_t index_of(Int3 at) const {
        const std::size_t slice = at[2] - range_.min[2];
        return (slice * range_.side(1) + (at[1] - range_.min[1])) * range_.side(0) + (at[0] - range_.min[0]);
    }

    IntBox range_;
    std::vector<std::uint32_t> directory_, free_slots_;
    std::vector<Chunk> chunks_;
};

} // namespace scree::field
