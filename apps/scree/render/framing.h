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

/// Whether `subject_of` is the first walker.
inline bool follows_walker(const SceneDef& def) {
    return !def.walkers.empty() && (def.vehicles.empty() || player_of(def) == Player::walker);
}

/// A box in the world round each solid that is not empty.
std::vector<Box> bounds_of_solids(const World& world);

/// The player's vehicle or walker. With neither, the solids, the largest scripted crater or the middle of the
/// map.
Subject subject_of(const Scene& scene);

/// Frames the subject with its ruts, from its sunlit side. `aspect` is the picture's width over its height.
Camera frame_view(const Ground& ground, Subject subject, const SkyDef& sky, View view, double aspect);

/// From `altitude` m above the subject, and off to one side. It shows the horizon, or from far enough the
/// whole planet.
Camera raised(const World& world, const Subject& subject, const SkyDef& sky, double altitude);
/// From straight above, with north at the top.
Camera looking_down_on(const World& world, const Subject& subject, double altitude);

/// The scene's own camera. It must have one.
Camera start_camera(const Scene& scene);

/// The ray through a point of the picture: `x` to the right and `y` up, in half heights from its middle.
Ray ray_through(const Camera& camera, double x, double y);

/// Whether there is a roof over the subject, or over the way that it is about to go or has just come.
bool in_tunnel(const Ground& ground, const Subject& subject);
/// Brings the eye nearer, until it is in front of any ground between it and the target.
Camera inside_walls(const Ground& ground, Camera camera);
/// Raises the eye until it is `clearance` m above the ground, and no hill stands between it and the target.
Camera clear_of_ground(const Ground& ground, Camera camera, double clearance);

} // namespace scree
