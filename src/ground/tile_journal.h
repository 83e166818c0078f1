// Which tiles have changed since a snapshot last looked.
#pragma once

#include <algorithm>
#include <compare>
#include <span>
#include <vector>

namespace scree {

class TileJournal {
public:
    struct Entry {
        int z, x;

        friend constexpr auto operator<=>(const Entry&, const Entry&) = default;
    };

    void note(int x, int z) {
        if (!entries_.empty() && entries_.back() == Entry{z, x})
            return;
        if (entries_.size() == entries_.capacity()) {
            drop_repeats();
            entries_.reserve(2 * entries_.size() + 16);
        }
        entries_.push_back({z, x});
    }

    std::size_t size() const { return entries_.size(); }
    /// Row after row, each once.
    std::span<const Entry> entries() {
        drop_repeats();
        return entries_;
    }
    void clear() { entries_.clear(); }

private:
    void drop_repeats() {
        std::ranges::sort(entries_);
        entries_.erase(std::ranges::unique(entries_).begin(), entries_.end());
    }

    std::vector<Entry> entries_;
};

} // namespace scree
