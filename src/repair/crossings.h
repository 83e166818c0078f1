// Finding faces that pass through one another, or lie on one another.
#pragma once

#include "repair/box_tree.h"

namespace scree::mending {

struct Crossings {
    std::size_t pairs = 0;
    bool gave_up = false; ///< Long, thin faces crowd together so that too many pairs would have to be tried.
};

/// Stops at `enough` pairs. Contact that is no deeper than rounding does not count: this only says whether
/// exact uniting is worth its cost, and decides no topology.
Crossings find_crossings(const Surface& surface, const BoxTree& faces, std::size_t enough);

} // namespace scree::mending
