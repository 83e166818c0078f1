#include "sandbox/camera_rig.h"

namespace scree {
namespace {

constexpr double steepest = radians(88.0);
constexpr double clearance = 0.35; // m

double heading_of(DVec3 direction) {
    return std::atan2(direction.x, -direction.z);
}

double heading_of(const Subject& subject) {
    return heading_of(rotate(subject.pose.rotation, DVec3{0, 0, 1}));
}

DVec3 direction_of(double heading, double tilt) {
    return {std::sin(heading) * std::cos(tilt), -std::sin(tilt), -std::cos(heading) * std::cos(tilt)};
}

/// The share of a gap that closes in `seconds`, whatever the frame rate.
double settled(double seconds, double lag) {
    return 1 - std::exp(-seconds / lag);
}

} // namespace

CameraRig::CameraRig(const Scene& scene) : swings_(!follows_walker(scene.def())) {
    const SceneDef& def = scene.def();
    const Subject subject = subject_of(scene);
    heading_ = heading_of(subject);
    height_ = subject.pose.position.y;
    chase(scene.world().ground(), subject, {}, 0);
    if (player_of(def) == Player::camera) {
        camera_ = def.camera ? start_camera(*def.camera)
                             : frame_view(scene.world().ground(), subject, def.sky, View::wide, 2);
        switch_mode();
    }
}

void CameraRig::switch_mode() {
    flying_ = !flying_;
    const DVec3 ahead = normalized(camera_.target - camera_.eye);
    free_heading_ = heading_of(ahead);
    free_tilt_ = -std::asin(ahead.y);
}

void CameraRig::update(const Ground& ground, const Subject& subject, const CameraInput& input,
                       double seconds) {
    if (flying_)
        fly(ground, input, seconds);
    else
        chase(ground, subject, input, seconds);
}

void CameraRig::chase(const Ground& ground, const Subject& subject, const CameraInput& input,
                      double seconds) {
    orbit_ += input.yaw;
    tilt_ = std::clamp(tilt_ + input.pitch, radians(-5.0), steepest);
    range_ = std::clamp(range_ * std::pow(0.88, input.zoom), 0.7, 80.0);
    if (swings_)
        heading_ += std::remainder(heading_of(subject) - heading_, radians(360.0)) * settled(seconds, 0.6);
    const DVec3 at = subject.pose.position;
    height_ = std::clamp(std::lerp(height_, at.y, settled(seconds, 0.2)), at.y - 0.3 * subject.size,
                         at.y + 0.3 * subject.size);

    camera_.target = {at.x, height_ + 0.2 * subject.size, at.z};
    camera_.eye = camera_.target - direction_of(heading_ + orbit_, tilt_) * (range_ * subject.size);
    camera_ = clear_of_ground(ground, camera_, clearance);
}

void CameraRig::fly(const Ground& ground, const CameraInput& input, double seconds) {
    free_heading_ += input.yaw;
    free_tilt_ = std::clamp(free_tilt_ + input.pitch, -steepest, steepest);
    const DVec3 ahead = direction_of(free_heading_, free_tilt_);
    const DVec3 right = direction_of(free_heading_ + radians(90.0), 0);

    // The higher it is, the faster it flies and the farther off it looks.
    const auto below = ground.surface_at(camera_.eye);
    const double altitude = std::abs(camera_.eye.y - (below ? below->position.y : ground.bounds().min.y));
    const double speed = std::min(5 + altitude, 5000.0);
    camera_.eye = camera_.eye +
                  (right * input.fly.x + DVec3{0, input.fly.y, 0} + ahead * input.fly.z) * (speed * seconds) +
                  ahead * (0.15 * speed * input.zoom);
    if (const auto surface = ground.surface_at(camera_.eye))
        camera_.eye.y = std::max(camera_.eye.y, surface->position.y + clearance);
    camera_.target = camera_.eye + ahead * (4 + 1.5 * altitude);
}

} // namespace scree
