// The hits that solids in space have taken, so that one which is built by another method keeps its holes.
#pragma once

#include "core/stored_types.h"

#include <scree/world.h>

namespace scree {

class Scars {
public:
    /// Call it before the step that lands them. A solid and its pieces are known by their `user_data`.
    void remember(const World& world, std::span<const Hit> hits);
    /// Gives a new solid the hits that those of `user_data` have taken.
    Result<> inflict(std::uint64_t user_data, Solid& solid, const SolidContext& context) const;

private:
    friend void transfer(auto& io, Is<Scars> auto& scars) { io(scars.hits_); }

    std::vector<std::pair<std::uint64_t, Hit>> hits_; // Sized, and in the solid's frame.
};

/// Puts the pieces of `solid` in the places of the loose solid `aimed` and of the others that share its
/// `user_data`, so that each drifts on as it did. Gives the id of the largest.
Result<SolidId> replace_pieces(World& world, SolidId aimed, Solid solid, const SolidContext& context);

} // namespace scree
