#include "scene/soak/random_driver.h"

#include "core/fail.h"

namespace scree {
namespace {

constexpr double range = 600;        // m from the start, along each axis.
constexpr double near_enough = 20;   // m
constexpr double patience = 12;      // s in which it must get `least_progress`.
constexpr double least_progress = 6; // m

} // namespace

Result<> RandomDriver::drive(Scene& scene) {
    const Pose pose = scene.vehicle(0).pose;
    if (!goal_ || length(*goal_ - pose.position) < near_enough)
        goal_ = scene.world().planet()->ground_at(
            scene.to_world({random_.real(-range, range), 0, random_.real(-range, range)}).position);
    if (scene.time() >= next_whim_) {
        const bool backward = random_.whole(0, 7) == 0;
        whim_ = {.throttle = random_.single(0.3, 1) * (backward ? -1.0f : 1.0f),
                 .steer = random_.single(-1, 1),
                 .handbrake = random_.whole(0, 15) == 0 ? 1.0f : 0.0f};
        next_whim_ = scene.time() + random_.real(0.5, 4);
    }
    const DVec3 way = normalized(to_local(pose, *goal_));
    DriverInput input = whim_;
    input.steer -= static_cast<float>(way.z > 0 ? 2 * way.x : std::copysign(2.0, way.x));
    scene.drive(0, input);

    if (scene.time() < next_look_)
        return {};
    if (length(pose.position - last_seen_) < least_progress)
        SCREE_TRY(rescue(scene));
    last_seen_ = scene.vehicle(0).pose.position;
    next_look_ = scene.time() + patience;
    return {};
}

Result<> RandomDriver::rescue(Scene& scene) {
    const DVec3 here = scene.vehicle(0).pose.position;
    ++rescues_;
    return scene.teleport(0, lat_lon_of(here + normalized(*goal_ - here) * near_enough));
}

} // namespace scree
