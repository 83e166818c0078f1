// What presses on the ground besides wheels. docs/earthworks.md explains both.
#pragma once

#include <scree/shape.h>

namespace scree {

/// A body bearing on the ground for the length of one step.
struct BodyImprint {
    Shape shape{};
    /// The poses at the start and the end of the step. Scree works out how deep the body sits, so its
    /// underside need only be within `reach` of the ground.
    Pose from{}, to{};
    float load = 0;   ///< N, pressing straight down.
    float impact = 0; ///< J with which it lands in this step, which the soil takes up by yielding further.

    static constexpr float reach = 0.1f; ///< m
};

/// A flat plate, centred on its pose, with its width along local X and its height along local Y. Either face
/// pushes soil. Unrotated, it stands upright and faces +Z.
struct Blade {
    float width = 3;  ///< m
    float height = 1; ///< m
};

/// A blade's sweep over one step. It goes exactly where it is put, and cuts all above its lower edge.
struct BladeImprint {
    Blade blade{};
    Pose from{}, to{};
};

/// How the soil resists a blade that goes on the way it is moving.
struct BladeContact {
    /// N, on the blade: level, and against its motion. Like friction, it must never reverse that motion.
    Vec3 force{};
    DVec3 position{};    ///< Where the force acts.
    float cut_depth = 0; ///< m of firm soil above the lower edge, on average across the blade.
    float heap = 0;      ///< m³ of loose soil ahead of the blade.
};

} // namespace scree
