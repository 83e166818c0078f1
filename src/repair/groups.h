// Two ways to group small integers.
#pragma once

#include "csg/tables.h"
#include "repair/surface.h"

#include <numeric>
#include <span>

namespace scree::mending {

/// Items by key, each key's in rising order: a counting sort.
class Buckets {
public:
    /// Leaves out the items whose key is `none`.
    template <class KeyOf>
    Buckets(std::size_t keys, std::size_t items, KeyOf key_of) : starts_(keys + 2) {
        for (Index item = 0; item < items; ++item)
            if (const Index key = key_of(item); key != none)
                ++starts_[key + 2];
        std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
        items_.resize(starts_.back());
        for (Index item = 0; item < items; ++item)
            if (const Index key = key_of(item); key != none)
                items_[starts_[key + 1]++] = item;
    }

    std::span<const Index> operator[](Index key) const {
        return {items_.data() + starts_[key], items_.data() + starts_[key + 1]};
    }

private:
    std::vector<Index> starts_, items_;
};

using csg::Sets;

} // namespace scree::mending
