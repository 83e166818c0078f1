// Tunnels as edits: those that a scene describes, and the bites of a weapon that digs.
#pragma once

#include "io/scene_def.h"
#include "scene/stage.h"

namespace scree {

/// A short, straight length of one of a scene's tunnels.
struct TunnelBite {
    double time = 0; ///< s
    std::size_t tunnel = 0;
    std::size_t leg = 0;     ///< It lies between this point and the next.
    double from = 0, to = 0; ///< m along the leg, as seen from above. They may be past its ends.
};

/// Each overlaps the last, so that no wall is left between them.
std::vector<TunnelBite> bites_of(std::span<const TunnelDef> tunnels);
Result<> dig(World& world, const Stage& stage, const TunnelDef& tunnel, const TunnelBite& bite);

/// Bores on from where a ray has struck. The floor is level with the nearest ground before that point that a
/// vehicle can stand on, so it carries on a tunnel's own, and starts a new one at the foot of a slope.
Result<> dig(World& world, DVec3 struck, Vec3 aim, const Weapon& weapon);

} // namespace scree
