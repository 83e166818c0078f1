// Two small containers of indices. Both keep their memory from one use to the next.
#pragma once

#include "core/hash.h"
#include "csg/geometry.h"

#include <bit>
#include <numeric>
#include <utility>
#include <vector>

namespace scree::csg {

/// A hash set of indices into something that the caller holds.
class IndexTable {
public:
    void reset(std::size_t most) { slots_.assign(std::bit_ceil(2 * most + 2), none); }

    /// The slot whose index matches, or else one that holds `none`, for the caller to fill.
    template <class Matches>
    Index& find(std::uint64_t hash, const Matches& matches) {
        const std::size_t mask = slots_.size() - 1;
        std::size_t place = hash & mask;
        while (slots_[place] != none && !matches(slots_[place]))
            place = (place + 1) & mask;
        return slots_[place];
    }

private:
    std::vector<Index> slots_;
};

inline std::uint64_t hash_of(Key key) {
    return scramble(pack_pair(key.x, key.y) + static_cast<std::uint64_t>(key.z) * 0x9e3779b97f4a7c15);
}

/// Disjoint sets, each named by its least member.
class Sets {
public:
    Sets() = default;
    explicit Sets(std::size_t count) { reset(count); }

    void reset(std::size_t count) {
        parents_.resize(count);
        std::iota(parents_.begin(), parents_.end(), Index{0});
    }
    Index find(Index member) {
        while (parents_[member] != member)
            member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    /// False if they were joined already.
    bool join(Index a, Index b) {
        a = find(a);
        b = find(b);
        parents_[std::max(a, b)] = std::min(a, b);
        return a != b;
    }

private:
    std::vector<Index> parents_;
};

/// A stable sort that allocates nothing for a short list.
template <class T, class Less>
void sort_stably(std::span<T> items, const Less& less) {
    if (items.size() > 24) {
        std::stable_sort(items.begin(), items.end(), less);
        return;
    }
    for (std::size_t i = 1; i < items.size(); ++i)
        for (std::size_t j = i; j > 0 && less(items[j], items[j - 1]); --j)
            std::swap(items[j], items[j - 1]);
}

} // namespace scree::csg
