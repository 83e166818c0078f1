#include "sandbox/camera_rig.h"

namespace scree {
namespace {

constexpr double steepest = radians(88.0);
constexpr double clearance = 0.35;    // m
constexpr double highest_orbit = 1e9; // m from the centre
constexpr float first_person_field = radians(65.0f);
constexpr double tunnel_tilt = radians(9.0), tunnel_range = 1.6;

/// On a planet, the coarse ground stands in from high up, where the true one would have to be built.
std::optional<DVec3> ground_under(const World& world, DVec3 point) {
    constexpr double high = 60; // m
    if (const Planet* planet = world.planet())
        if (const DVec3 coarse = planet->ground_at(point); length(point) > length(coarse) + high)
            return coarse;
    const auto surface = world.ground().surface_at(point);
    return surface ? std::optional(surface->position) : std::nullopt;
}

/// The share of a gap that closes in `seconds`, whatever the frame rate.
double settled(double seconds, double lag) {
    return 1 - std::exp(-seconds / lag);
}

} // namespace

CameraRig::CameraRig(const Scene& scene)
    : walks_(player_of(scene.def()) == Player::walker),
      in_space_(scene.def().sky.space && scene.world().planet() == nullptr),
      swings_(!follows_walker(scene.def())) {
    const SceneDef& def = scene.def();
    const Subject subject = subject_of(scene);
    stay_level(scene.world().ground().up(subject.pose.position));
    heading_ = heading_of(subject);
    height_ = dot(subject.pose.position, camera_.up);
    chase(scene.world(), subject, {}, 0);
    if (player_of(def) == Player::camera) {
        camera_ = def.camera ? start_camera(scene)
                             : frame_view(scene.world().ground(), subject, def.sky, View::wide, 2);
        stay_level(camera_.up);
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
    free_tilt_ = first_person() ? 0 : -std::asin(std::clamp(dot(way, camera_.up), -1.0, 1.0));
    camera_.field_of_view = first_person() ? first_person_field : Camera{}.field_of_view;
}

void CameraRig::stay_level(DVec3 up) {
    const DVec3 was = rotate(level_, DVec3{0, 1, 0});
    const Vec3 axis = to_float(cross(was, up));
    const auto w = static_cast<float>(1 + dot(was, up));
    // A jump to the far side of the planet has no shortest turn.
    const Quat q = w > 1e-5f ? Quat{axis.x, axis.y, axis.z, w} * level_ : level_ * Quat{1, 0, 0, 0};
    const float size = std::hypot(std::hypot(q.x, q.y), std::hypot(q.z, q.w));
    level_ = {q.x / size, q.y / size, q.z / size, q.w / size};
    camera_.up = up;
}

double CameraRig::heading_of(DVec3 direction) const {
    const DVec3 level = rotate(inverse(level_), direction);
    return std::atan2(level.x, -level.z);
}

double CameraRig::heading_of(const Subject& subject) const {
    return heading_of(rotate(subject.pose.rotation, DVec3{0, 0, 1}));
}

DVec3 CameraRig::direction_at(double heading, double tilt) const {
    return rotate(level_, DVec3{std::sin(heading) * std::cos(tilt), -std::sin(tilt),
                                -std::cos(heading) * std::cos(tilt)});
}

void CameraRig::update(const World& world, const Subject& subject, const CameraInput& input, double seconds) {
    if (!flying())
        stay_level(world.ground().up(subject.pose.position));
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
    const double height = dot(at, camera_.up);
    height_ =
        std::clamp(std::lerp(height_, height, settled(seconds, 0.1)), height - most_lag, height + most_lag);
    camera_.eye = at + camera_.up * (height_ - height + eye_height);
    camera_.target = camera_.eye + ahead() * 4;
}

void CameraRig::chase(const World& world, const Subject& subject, const CameraInput& input, double seconds) {
    orbit_ += input.yaw;
    tilt_ = std::clamp(tilt_ + input.pitch, radians(-5.0), steepest);
    range_ = std::clamp(range_ * std::pow(0.88, input.zoom), 0.7, 80.0);
    if (swings_)
        heading_ += std::remainder(heading_of(subject) - heading_, radians(360.0)) * settled(seconds, 0.6);
    const DVec3 at = subject.pose.position;
    const double height = dot(at, camera_.up);
    height_ = std::clamp(std::lerp(height_, height, settled(seconds, 0.2)), height - 0.3 * subject.size,
                         height + 0.3 * subject.size);

    const bool underground = in_tunnel(world.ground(), subject);
    confined_ = std::lerp(confined_, underground ? 1.0 : 0.0, seconds > 0 ? settled(seconds, 0.25) : 1);
    // What the user has added to the usual view still counts there.
    const double orbit = orbit_ - (swings_ ? confined_ * usual_orbit : 0);
    const double tilt = std::lerp(tilt_, std::min(tilt_, tunnel_tilt), confined_);
    const double range = std::lerp(range_, std::min(range_, tunnel_range), confined_);

    camera_.target = at + camera_.up * (height_ - height + (0.2 + 0.14 * confined_) * subject.size);
    camera_.eye = camera_.target - direction_at(heading_ + orbit, tilt) * (range * subject.size);
    camera_ = underground ? inside_walls(world.ground(), camera_)
                          : clear_of_ground(world.ground(), camera_, clearance);

    // It comes in front of a wall that would hide the subject. Flying rubble would only shake it.
    const DVec3 back = camera_.eye - camera_.target;
    if (const auto wall = world.cast_ray_at_solids({camera_.target, to_float(back), length(back)});
        wall && !world.solid(wall->solid)->loose)
        camera_.eye = camera_.target + normalized(back) * std::max(0.9 * wall->surface.distance, 0.1);
}

void CameraRig::fly(const World& world, const CameraInput& input, double seconds) {
    constexpr double altitude_in_space = 25; // m
    const Ground& ground = world.ground();
    const bool on_planet = world.planet() != nullptr;
    const DVec3 right = direction_at(free_heading_ + radians(90.0), 0);

    // The higher it is, the faster it flies and the farther off it looks.
    const DVec3 below = ground_under(world, camera_.eye).value_or(ground.bounds().min);
    const double altitude = in_space_ ? altitude_in_space : std::abs(dot(camera_.eye - below, camera_.up));
    const double speed = on_planet ? 2 + altitude : std::min(5 + altitude, 5000.0);
    DVec3 move =
        (right * input.fly.x + camera_.up * input.fly.y + ahead() * input.fly.z) * (speed * seconds) +
        ahead() * (0.15 * speed * input.zoom);
    // However slow the picture, it must not pass through the planet.
    if (on_planet && length(move) > 0.8 * speed)
        move = normalized(move) * (0.8 * speed);
    camera_.eye = camera_.eye + move;
    if (on_planet && length(camera_.eye) > highest_orbit)
        camera_.eye = normalized(camera_.eye) * highest_orbit;
    stay_level(ground.up(camera_.eye));
    if (const auto floor = ground_under(world, camera_.eye))
        camera_.eye =
            camera_.eye + camera_.up * std::max(0.0, clearance - dot(camera_.eye - *floor, camera_.up));
    const double farthest = 4 + 1.5 * altitude;
    const auto nearer = world.cast_ray_at_solids({camera_.eye, to_float(ahead()), farthest});
    camera_.target = camera_.eye + ahead() * (nearer ? std::max(nearer->surface.distance, 4.0) : farthest);
}

} // namespace scree
