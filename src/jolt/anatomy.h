// The proportions of a figure 1.77 m tall, which the walker and the ragdoll share.
#pragma once

#include "jolt/limb.h"

namespace scree {

/// Places in a `Figure`. Those from `upper_arm` on are the left side's: see `limb_index`.
constexpr int limb_index(LimbRole role, int side = 0) {
    constexpr int limbs_on_a_side = 5;
    return static_cast<int>(role) + side * limbs_on_a_side;
}
inline constexpr int limb_count = std::tuple_size_v<Figure>;

/// +1 for side 0, which is the left, and -1 for the right.
constexpr float leftward(int side) {
    return side == 0 ? 1.0f : -1.0f;
}

/// A limb of the figure as it stands at the origin, facing +Z.
struct Bone {
    LimbRole role;
    LimbShape shape;
    int parent; ///< Comes earlier in the figure. The pelvis is its own.
    Vec3 joint; ///< Where it hangs from its parent.
    Vec3 center;
    Vec3 size;
    float mass_share;
};

const Bone& bone(int index);

/// The figure whose limbs are turned so, each in the world, and are joined to a pelvis at `pelvis`.
Figure assemble(DVec3 pelvis, const std::array<Quat, limb_count>& rotations);

} // namespace scree
