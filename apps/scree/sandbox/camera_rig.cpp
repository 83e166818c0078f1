#include "sandbox/camera_rig.h"

namespace scree {
namespace {

constexpr double steepest = radians(88.0);
constexpr double clearance = 0.35; // m
constexpr float first_person_field = radians(65.0f);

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

CameraRig::CameraRig(const Scene& scene)
    : walks_(player_of(scene.def()) == Player::walker), in_space_(scene.def().sky.space),
      swings_(!follows_walker(scene.def())) {
    const SceneDef& def = scene.def();
    const Subject subject = subject_of(scene);
    heading_ = heading_of(subject);
    height_ = subject.pose.position.y;
    chase(scene.world(), subject, {}, 0);
    if (player_of(def) == Player::camera) {
        camera_ = def.camera ? start_camera(*def.camera)
                             : frame_view(scene.world().ground(), subject, def.sky, View::wide, 2);
        set_mode(Mode::flying);
    } else if (walks_ && def.walkers[0].first_person) {
        set_mode(Mode::first_person);
        free_heading_ = heading_;
    }
}

CameraRig::Mode CameraRig::next_mode() const {
    if (mode_ == Mode::flying)
        return in_space_ ? Mode::flying : Mode::chase;
    return mode_ == Mode::chase && walks_ ? Mode::first_person : Mode::flying;
}

void CameraRig::set_mode(Mode mode) {
    mode_ = mode;
    const DVec3 way = normalized(camera_.target - camera_.eye);
    free_heading_ = heading_of(way);
    free_tilt_ = first_person() ? 0 : -std::asin(way.y);
    camera_.field_of_view = first_person() ? first_person_field : Camera{}.field_of_view;
}

DVec3 CameraRig::ahead() const {
    return direction_of(free_heading_, free_tilt_);
}

void CameraRig::update(const World& world, const Subject& subject, const CameraInput& input, double seconds) {
    if (mode_ == Mode::chase) {
        chase(world, subject, input, seconds);
        return;
    }
    free_heading_ += input.yaw;
    free_tilt_ = std::clamp(free_tilt_ + input.pitch, -steepest, steepest);
    if (flying())
        fly(world, input, seconds);
    else
        stand(subject, seconds);
}

void CameraRig::stand(const Subject& subject, double seconds) {
    constexpr double eye_height = 1.62; // m
    constexpr double most_lag = 0.3;    // m
    const DVec3 at = subject.pose.position;
    height_ = std::clamp(std::lerp(height_, at.y, settled(seconds, 0.1)), at.y - most_lag, at.y + most_lag);
    camera_.eye = {at.x, height_ + eye_height, at.z};
    camera_.target = camera_.eye + ahead() * 4;
}

void CameraRig::chase(const World& world, const Subject& subject, const CameraInput& input, double seconds) {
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
    camera_ = clear_of_ground(world.ground(), camera_, clearance);

    // It comes in front of a wall that would hide the subject. Flying rubble would only shake it.
    const DVec3 back = camera_.eye - camera_.target;
    if (const auto wall = world.cast_ray_at_solids({camera_.target, to_float(back), length(back)});
        wall && !world.solid(wall->solid)->loose)
        camera_.eye = camera_.target + normalized(back) * std::max(0.9 * wall->surface.distance, 0.1);
}

void CameraRig::fly(const World& world, const CameraInput& input, double seconds) {
    constexpr double altitude_in_space = 25; // m
    const Ground& ground = world.ground();
    const DVec3 right = direction_of(free_heading_ + radians(90.0), 0);

    // The higher it is, the faster it flies and the farther off it looks.
    const auto below = ground.surface_at(camera_.eye);
    const double altitude =
        in_space_ ? altitude_in_space
                  : std::abs(camera_.eye.y - (below ? below->position.y : ground.bounds().min.y));
    const double speed = std::min(5 + altitude, 5000.0);
    camera_.eye =
        camera_.eye +
        (right * input.fly.x + DVec3{0, input.fly.y, 0} + ahead() * input.fly.z) * (speed * seconds) +
        ahead() * (0.15 * speed * input.zoom);
    if (const auto surface = ground.surface_at(camera_.eye))
        camera_.eye.y = std::max(camera_.eye.y, surface->position.y + clearance);
    const double farthest = 4 + 1.5 * altitude;
    const auto nearer = world.cast_ray_at_solids({camera_.eye, to_float(ahead()), farthest});
    camera_.target = camera_.eye + ahead() * (nearer ? std::max(nearer->surface.distance, 4.0) : farthest);
}

} // namespace scree
