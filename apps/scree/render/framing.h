// Where to stand for a picture.
#pragma once

#include "render/frame.h"
#include "render/screenshot.h"

namespace scree {

/// What a picture is of.
struct Subject {
    Pose pose{};     ///< As a vehicle's: on the ground, with +Z forward.
    double size = 5; ///< m from end to end.
};

/// The player's vehicle, or in a scene with none the middle of the map.
Subject subject_of(const Scene& scene);

/// Frames the subject with its ruts, from its sunlit side. `aspect` is the picture's width over its height.
Camera frame_view(const Ground& ground, Subject subject, const SkyDef& sky, View view, double aspect);

/// Raises the eye until it is `clearance` m above the ground, and no hill stands between it and the target.
Camera clear_of_ground(const Ground& ground, Camera camera, double clearance);

} // namespace scree
