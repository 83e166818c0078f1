#pragma once

#include <scree/material.h>

#include <algorithm>
#include <vector>

namespace scree::field {

/// Whole amounts of a few materials, which mostly come in runs.
class Tally {
public:
    struct Entry {
        MaterialId material;
        std::int64_t amount;
    };

    void add(MaterialId material, std::int64_t amount) {
        if (last_ >= entries_.size() || entries_[last_].material != material) {
            last_ = std::ranges::find(entries_, material, &Entry::material) - entries_.begin();
            if (last_ == entries_.size())
                entries_.push_back({material, 0});
        }
        entries_[last_].amount += amount;
    }

    std::span<const Entry> entries() const { return entries_; }
    std::int64_t total() const {
        std::int64_t sum = 0;
        for (const Entry& entry : entries_)
            sum += entry.amount;
        return sum;
    }
    /// Something must have been added.
    MaterialId commonest() const { return std::ranges::max(entries_, {}, &Entry::amount).material; }

private:
    std::vector<Entry> entries_;
    std::size_t last_ = 0;
};

} // namespace scree::field
