#include "solid/connectivity.h"

namespace scree {

std::size_t LumpGroups::largest(const Structure& structure) const {
    std::size_t best = 0;
    double most = 0;
    for (std::size_t i = 0; i < size(); ++i) {
        double volume = 0;
        for (const LumpId lump : (*this)[i])
            volume += structure.lump(lump).volume.size;
        if (volume > most) {
            most = volume;
            best = i;
        }
    }
    return best;
}

std::uint32_t Connectivity::root(std::uint32_t search) {
    while (searches_[search].parent != search)
        search = searches_[search].parent = searches_[searches_[search].parent].parent;
    return search;
}

void Connectivity::visit(const Structure& structure, LumpId lump, std::uint32_t search, Anchored anchored) {
    Search& s = searches_[search];
    marks_[lump] = {search, no_lump};
    visited_.push_back(lump);
    (s.head == no_lump ? s.head : marks_[s.tail].next) = lump;
    s.tail = lump;
    s.has_old_lump |= !structure.reshaped(lump);
    if (anchored(lump))
        s.held = any_held_ = true;
}

void Connectivity::merge(std::uint32_t into, std::uint32_t other) {
    Search& s = searches_[into];
    Search& gone = searches_[other];
    if (gone.head != no_lump) {
        (s.head == no_lump ? s.head : marks_[s.tail].next) = gone.head;
        s.tail = gone.tail;
    }
    s.held |= gone.held;
    s.has_old_lump |= gone.has_old_lump;
    gone.parent = into;
}

void Connectivity::advance(const Structure& structure, std::uint32_t search, Anchored anchored) {
    const LumpId lump = searches_[search].head;
    searches_[search].head = marks_[lump].next;
    for (const Link& link : structure.links(lump)) {
        const std::uint32_t owner = marks_[link.other].search;
        if ((owner != none && root(owner) == search) || structure.bond(link.bond).cracked)
            continue;
        if (owner == none)
            visit(structure, link.other, search, anchored);
        else
            merge(search, root(owner));
    }
}

bool Connectivity::is_running(std::uint32_t search) const {
    const Search& s = searches_[search];
    return s.parent == search && !s.held && s.head != no_lump;
}

void Connectivity::gather_loose() {
    sorted_.clear();
    for (const LumpId lump : visited_) {
        const std::uint32_t search = root(marks_[lump].search);
        if (!searches_[search].held && searches_[search].head == no_lump)
            sorted_.push_back(std::uint64_t{search} << 32 | lump);
        marks_[lump] = {};
    }
    std::ranges::sort(sorted_);
    loose_.lumps_.clear();
    loose_.ends_.clear();
    for (std::size_t i = 0; i < sorted_.size(); ++i) {
        loose_.lumps_.push_back(static_cast<LumpId>(sorted_[i]));
        if (i + 1 == sorted_.size() || sorted_[i + 1] >> 32 != sorted_[i] >> 32)
            loose_.ends_.push_back(i + 1);
    }
}

const LumpGroups& Connectivity::find_loose(const Structure& structure, std::span<const LumpId> suspects,
                                           Anchored anchored, bool anchor_lost) {
    marks_.resize(std::max<std::size_t>(marks_.size(), structure.lump_end()));
    searches_.clear();
    running_.clear();
    visited_.clear();
    any_held_ = false;
    for (const LumpId lump : suspects) {
        if (!structure.alive(lump) || marks_[lump].search != none)
            continue;
        const auto search = static_cast<std::uint32_t>(searches_.size());
        searches_.push_back({search});
        running_.push_back(search);
        visit(structure, lump, search, anchored);
    }

    // An old lump had a way to an anchor. Either that way is whole, or its far end starts at a suspect. If no
    // search has met an anchor, that suspect can only be in the one search that is left.
    const auto last_is_held = [&] {
        return running_.size() == 1 && searches_[running_[0]].has_old_lump && !any_held_ && !anchor_lost;
    };
    while (!running_.empty() && !last_is_held()) {
        for (const std::uint32_t search : running_)
            if (is_running(search))
                advance(structure, search, anchored);
        std::erase_if(running_, [&](std::uint32_t search) { return !is_running(search); });
    }
    gather_loose();
    return loose_;
}

const LumpGroups& Connectivity::find_all_loose(const Structure& structure, Anchored anchored) {
    everything_.resize(structure.lump_end());
    for (LumpId id = 0; id < structure.lump_end(); ++id)
        everything_[id] = id;
    return find_loose(structure, everything_, anchored, true);
}

} // namespace scree
