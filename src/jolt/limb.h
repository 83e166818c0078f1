// A human figure as a list of posed limbs, walking or limp.
#pragma once

#include <scree/math.h>

#include <array>
#include <cstdint>

namespace scree {

enum class LimbRole : std::uint8_t { pelvis, torso, head, upper_arm, lower_arm, thigh, shin, foot };
enum class LimbShape : std::uint8_t { box, sphere, capsule };

/// When the figure stands with its arms down, every limb has +Y up, +Z forward and +X to the left.
struct Limb {
    LimbRole role = LimbRole::pelvis;
    LimbShape shape = LimbShape::capsule;
    Vec3 size{}; ///< m, of its bounding box. A capsule lies along Y and has x as its diameter.
    Pose pose{}; ///< Of its middle, in the world.
};

/// The pelvis, torso and head, then the left side's limbs in the order of `LimbRole`, then the right's.
using Figure = std::array<Limb, 13>;

} // namespace scree
