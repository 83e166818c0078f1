// Finds what a change to a structure has cut loose.
//
// A search starts from each lump that the change touched, and they take turns, merging as they meet. One that
// runs out of lumps has found a loose piece. Once a single search is left there is nothing more to learn, so
// the cost follows the change and the size of the pieces, and not that of the structure.
#pragma once

#include "core/function_ref.h"
#include "solid/structure.h"

namespace scree {

/// Sets of lumps.
class LumpGroups {
public:
    std::size_t size() const { return ends_.size(); }
    std::size_t lump_count() const { return lumps_.size(); }
    std::span<const LumpId> operator[](std::size_t group) const {
        const std::size_t first = group == 0 ? 0 : ends_[group - 1];
        return std::span(lumps_).subspan(first, ends_[group] - first);
    }
    /// The index of the group with the most volume. There must be one.
    std::size_t largest(const Structure& structure) const;

private:
    friend class Connectivity;

    std::vector<LumpId> lumps_;
    std::vector<std::size_t> ends_;
};

/// Keeps its memory from one search to the next, of any structure.
class Connectivity {
public:
    using Anchored = FunctionRef<bool(LumpId)>;

    /// The pieces that no anchor holds, each sorted. Before the change, every lump must have been held, or
    /// the structure have been in one piece: what is left of that is then not listed, unless the search came
    /// to see all of it. `suspects` are the changed lumps, with any that have lost an anchor.
    const LumpGroups& find_loose(const Structure& structure, std::span<const LumpId> suspects,
                                 Anchored anchored, bool anchor_lost);
    /// The same, knowing nothing of the past.
    const LumpGroups& find_all_loose(const Structure& structure, Anchored anchored);

    /// How many lumps the last search visited.
    std::size_t visited() const { return visited_.size(); }

private:
    static constexpr std::uint32_t none = 0xffffffff;

    struct Mark {
        std::uint32_t search = none;
        LumpId next = no_lump; // In the search's queue.
    };

    struct Search {
        std::uint32_t parent; // Itself, until it is merged into another.
        LumpId head = no_lump, tail = no_lump;
        bool held = false;
        bool has_old_lump = false; // One that the change has left as it was.
    };

    std::uint32_t root(std::uint32_t search);
    void visit(const Structure& structure, LumpId lump, std::uint32_t search, Anchored anchored);
    void merge(std::uint32_t into, std::uint32_t other);
    void advance(const Structure& structure, std::uint32_t search, Anchored anchored);
    bool is_running(std::uint32_t search) const;
    void gather_loose();

    std::vector<Mark> marks_;
    std::vector<Search> searches_;
    std::vector<std::uint32_t> running_;
    std::vector<LumpId> visited_, everything_;
    std::vector<std::uint64_t> sorted_;
    bool any_held_ = false;
    LumpGroups loose_;
};

} // namespace scree
