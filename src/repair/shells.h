// Grouping faces into shells whose faces agree on which side is out.
#pragma once

#include "repair/edges.h"

namespace scree::mending {

/// An edge of a shell's border, as the face that closes it must run.
struct Rim {
    Index shell = 0;
    Index from = 0, to = 0;
    Side side = 0; ///< It runs the other way.

    friend auto operator<=>(const Rim&, const Rim&) = default;
};

/// Numbers each face's patch and shell, and flips the faces that disagree with most of their patch's area.
/// Returns the number of shells, and keeps `edges` up to date.
Index form_shells(Surface& surface, Edges& edges);

/// Sorted. In each shell, as many leave each point as reach it.
std::vector<Rim> find_rims(const Surface& surface, const Edges& edges);

} // namespace scree::mending
