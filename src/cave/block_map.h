// The blocks that there are, in districts of 4 x 4 x 4. A copy shares the districts, so it costs one pointer
// for each, and a search skips the space between them.
#pragma once

#include "cave/block.h"

namespace scree::cave {

/// Each coordinate of a block is from minus this to one less than it.
inline constexpr int max_coordinate = 1 << 29;
/// The most that a world may hold.
inline constexpr std::size_t max_blocks = 131'072;

constexpr Index to_index(CaveId id) {
    return {id.x, id.y, id.z};
}
constexpr CaveId to_id(Index index) {
    return {index.x, index.y, index.z};
}
inline bool in_range(CaveId id, int limit = max_coordinate) {
    return std::max({id.x, id.y, id.z}) < limit && std::min({id.x, id.y, id.z}) >= -limit;
}
/// The whole numbers at or below a point. What is out of range stays just out of it.
inline Index floor_of(DVec3 point) {
    const auto whole = [](double value) {
        constexpr double limit = max_coordinate + 8;
        const double bounded = value > -limit ? std::min(value, limit) : -limit;
        const int toward_zero = static_cast<int>(bounded);
        return toward_zero - int{toward_zero > bounded};
    };
    return {whole(point.x), whole(point.y), whole(point.z)};
}

class BlockMap {
public:
    std::size_t size() const { return size_; }
    /// Equal for equal blocks, and 0 for none.
    std::uint64_t hash() const { return hash_; }
    /// Holds every block. It visits every district.
    Span extent() const;

    /// Null if it is not there.
    const BlockRef& get(CaveId id) const;
    const Block* find(CaveId id) const { return get(id).get(); }
    /// Null takes it out. The id must be in range.
    void set(CaveId id, BlockRef block);

    /// Calls `visit(blocks, district)` with the part of `span` that holds blocks in each district.
    template <class Visit>
    void for_each_district(const Span& span, const Visit& visit) const {
        auto next = std::ranges::partition_point(
            districts_, [&](const District& district) { return district.key.x < span.first.x >> shift; });
        for (; next != districts_.end() && next->key.x <= span.last.x >> shift; ++next)
            if (const Span part = next->extent & span; !part.empty())
                visit(part, *next);
    }
    /// Calls `visit(id, block)` for those in `span`.
    template <class Visit>
    void for_each(const Span& span, const Visit& visit) const {
        for_each_district(span, [&](const Span& part, const District& district) {
            part.for_each([&](Index index) {
                if (const Block* block = district.find(index))
                    visit(to_id(index), *block);
            });
        });
    }
    /// Sorted.
    std::vector<CaveId> ids() const;
    /// Appends the blocks that differ in `other`, some twice. It skips the districts that the two share.
    void append_differences(const BlockMap& other, std::vector<CaveId>& out) const;

    static constexpr int shift = 2;
    using Slots = std::array<BlockRef, 1 << 3 * shift>;
    struct District {
        CaveId key;
        Span extent; ///< Of its blocks.
        std::shared_ptr<const Slots> slots;
        std::uint64_t hash = 0;

        const Block* find(Index block) const { return (*slots)[slot_of(block)].get(); }
    };

    /// Sorted by key. None is empty.
    std::span<const District> districts() const { return districts_; }
    const District* district(CaveId key) const;
    static void save_district(ByteWriter& out, const District& district);
    /// Replaces the one that has the key, which may be any. Checks everything.
    void load_district(ByteReader& in, CaveId key);
    void erase_district(CaveId key);

private:
    static constexpr int slot_of(Index block) {
        constexpr int mask = (1 << shift) - 1;
        return (block.x & mask) | (block.y & mask) << shift | (block.z & mask) << 2 * shift;
    }
    /// The key must be that of blocks in range.
    void set_district(CaveId key, Slots slots);

    std::vector<District> districts_; // Sorted.
    std::size_t size_ = 0;
    std::uint64_t hash_ = 0;
};

} // namespace scree::cave
