#include "render/framing.h"

#include "ground/ground_access.h"
#include "render/lattice_frame.h"
#include "solid/shapes.h"

#include <numeric>

namespace scree {
namespace {

constexpr DVec3 up{0, 1, 0};

DVec3 turned(DVec3 direction, double angle) {
    return rotate(axis_angle({0, 1, 0}, angle), direction);
}

DVec3 level_direction(DVec3 direction) {
    direction.y = 0;
    return length(direction) > 1e-6 ? normalized(direction) : DVec3{0, 0, 1};
}

/// The way along the ruts that the subject came by, or else straight back from it.
DVec3 toward_ruts(const Ground& ground, const Subject& subject) {
    const DVec3 back = level_direction(rotate(subject.pose.rotation, DVec3{0, 0, -1}));
    DVec3 sum = back * 1e-6;
    for (int degrees = -60; degrees <= 60; ++degrees)
        for (const double lengths : {1.0, 1.3, 1.6}) {
            const DVec3 way = turned(back, radians<double>(degrees));
            if (const auto surface =
                    ground.surface_at(subject.pose.position + way * (lengths * subject.size)))
                sum = sum + way * std::abs(surface->change);
        }
    return level_direction(sum);
}

/// A subject that has fallen off the map is shown by the place where it left.
Subject on_the_map(const Ground& ground, Subject subject) {
    const Box map = ground.bounds();
    DVec3& at = subject.pose.position;
    if (at.y < map.min.y - subject.size) {
        at = {std::clamp(at.x, map.min.x, map.max.x), map.min.y, std::clamp(at.z, map.min.z, map.max.z)};
        const auto surface = ground.surface_at(at + ((map.min + map.max) / 2 - at) * 1e-6);
        at.y = surface ? surface->position.y : map.max.y;
    }
    return subject;
}

/// The subject and every rut, as seen from above.
Box rutted_area(const Ground& ground, const Subject& subject) {
    Box area = expanded({subject.pose.position, subject.pose.position}, subject.size);
    const Region region = ground.changed_region();
    const LatticeFrame frame(ground.lattice(0));
    for (int corner = 0; corner < 4 && region.size() > 0; ++corner) {
        DVec3 point =
            frame.point({region.x + corner % 2 * region.columns, region.z + corner / 2 * region.rows}, 0);
        point.y = subject.pose.position.y;
        area = merged(area, {point, point});
    }
    return area;
}

/// The subject's chart is a flat map, so it is framed there.
Camera frame_on_planet(const Ground& ground, Subject subject, SkyDef sky, View view, double aspect) {
    const auto chart = ground.chart_at(subject.pose.position);
    if (!chart)
        return {};
    const DVec3 sunward = heading_at(lat_lon_of(subject.pose.position), sky.sun_heading);
    const DVec3 on_chart = rotate(inverse(chart->frame.rotation), sunward);
    sky.sun_heading = std::atan2(on_chart.x, -on_chart.z);
    subject.pose = to_local(chart->frame, subject.pose);
    Camera camera = frame_view(chart->ground, subject, sky, view, aspect);
    camera.eye = from_local(chart->frame, camera.eye);
    camera.target = from_local(chart->frame, camera.target);
    camera.up = ground.up(camera.eye);
    return camera;
}

} // namespace

std::vector<Box> bounds_of_solids(const World& world) {
    std::vector<Box> boxes;
    for (const SolidId id : world.solids())
        if (const SolidState& state = *world.solid(id); !state.solid.empty())
            boxes.push_back(bounds_of(state.solid.bounds(), state.pose));
    return boxes;
}

Subject subject_of(const Scene& scene) {
    const SceneDef& def = scene.def();
    if (follows_walker(def))
        return {scene.walker(0).pose, 3.4};
    if (!def.vehicles.empty()) {
        const VehicleDef& vehicle = def.vehicles[0].def;
        const Vec3 size = vehicle.chassis.size;
        return {scene.vehicle(0).pose,
                std::max({size.z, 2 * size.x, 2.5f * size.y, 2 * vehicle.axles[0].track})};
    }
    if (const std::vector<Box> solids = bounds_of_solids(scene.world()); !solids.empty()) {
        const Box all = std::accumulate(solids.begin(), solids.end(), solids[0], merged);
        const DVec3 middle = (all.min + all.max) / 2;
        if (const Planet* planet = scene.world().planet())
            return {{planet->ground_at(middle), scene.to_world({}).rotation}, length(all.max - all.min)};
        return {{{middle.x, all.min.y, middle.z}},
                std::max(length(all.max - all.min), 2.4 * (all.max.y - all.min.y))};
    }
    const Ground& ground = scene.world().ground();
    Subject subject{scene.world().planet() != nullptr
                        ? scene.to_world({})
                        : Pose{(ground.bounds().min + ground.bounds().max) / 2}};
    if (!def.shots.empty()) {
        const ShotDef& shot = *std::ranges::max_element(def.shots, {}, &ShotDef::radius);
        subject = {scene.to_world({shot.position.x, 0, shot.position.z}), 2.5 * shot.radius};
    }
    if (const auto surface = ground.surface_at(subject.pose.position))
        subject.pose.position = surface->position;
    return subject;
}

Camera start_camera(const Scene& scene) {
    const CameraDef& def = *scene.def().camera;
    const DVec3 eye = scene.to_world(def.position).position;
    return {.eye = eye, .target = scene.to_world(def.target).position, .up = scene.world().ground().up(eye)};
}

Ray ray_through(const Camera& camera, double x, double y) {
    const DVec3 ahead = normalized(camera.target - camera.eye);
    const DVec3 level = cross(ahead, camera.up);
    const DVec3 right = length(level) > 1e-6 ? normalized(level) : DVec3{1, 0, 0};
    const DVec3 aside = (right * x + cross(right, ahead) * y) * std::tan(camera.field_of_view / 2);
    return {camera.eye, to_float(ahead + aside)};
}

Camera frame_view(const Ground& ground, Subject subject, const SkyDef& sky, View view, double aspect) {
    if ((view == View::chase || view == View::close) && in_tunnel(ground, subject)) {
        const auto at = [&](DVec3 sizes) { return from_local(subject.pose, sizes * subject.size); };
        return inside_walls(ground, {at({0.26, 0.46, view == View::chase ? -1.6 : -1.1}), at({0, 0.3, 0}),
                                     radians(55.0f), ground.up(subject.pose.position)});
    }
    if (atlas_of(ground) != nullptr)
        return frame_on_planet(ground, subject, sky, view, aspect);
    subject = on_the_map(ground, subject);
    const DVec3 at = subject.pose.position;
    const double size = subject.size * std::max(1.0, 1.3 / aspect);
    const DVec3 back = toward_ruts(ground, subject);
    const DVec3 to_sun{std::sin(sky.sun_heading), 0, -std::cos(sky.sun_heading)};
    const double side = dot(turned(back, radians(90.0)), to_sun) >= 0 ? 1 : -1;
    // From `degrees` round the subject, looking at a point `behind` it on its ruts. Lengths are in sizes.
    const auto shot = [&](double degrees, double range, double height, double behind, double aim,
                          float field) {
        Camera camera{at + (turned(back, side * radians(degrees)) * range + up * height) * size,
                      at + (back * behind + up * aim) * size, radians(field)};
        return clear_of_ground(ground, camera, 0.6 * height * size);
    };

    switch (view) {
    case View::chase: return shot(27, 2.05, 0.46, 0.25, 0.17, 42);
    case View::close: return shot(28, 1.3, 0.25, 0.27, 0.1, 44);
    case View::wide: return shot(38, 8.5, 2.5, 1, 0.95, 44);
    case View::above: break;
    }
    const Box area = rutted_area(ground, subject);
    const DVec3 middle = (area.min + area.max) / 2;
    const DVec3 extent = area.max - area.min;
    const float field = radians(35.0f);
    const double range = 0.58 * std::max(extent.z, extent.x / aspect) / std::tan(field / 2);
    return clear_of_ground(ground, {middle + DVec3{0, range, 0.2 * range}, middle, field}, size);
}

Camera raised(const World& world, const Subject& subject, const SkyDef& sky, double altitude) {
    constexpr double probed_altitude = 500; // m. From higher, each probe would build a chart of its own.
    const Ground& ground = world.ground();
    const Planet* planet = world.planet();
    const DVec3 at = subject.pose.position;
    const DVec3 above = ground.up(at);
    // From near, the ruts lead to the subject. From afar, light from the side shows the relief.
    const double bearing = sky.sun_heading - radians(100.0);
    DVec3 back = planet != nullptr ? heading_at(lat_lon_of(at), bearing)
                                   : DVec3{std::sin(bearing), 0, -std::cos(bearing)};
    if (altitude < 4 * subject.size)
        back =
            normalized(cross(above, cross(frame_view(ground, subject, sky, View::chase, 2).eye - at, above)));
    const double distance = 2.2 * altitude + 0.8 * subject.size;
    Camera high{at + back * distance + above * altitude, at};

    // From straight down to the horizon, in rad.
    double horizon = radians(90.0);
    if (planet != nullptr) {
        const double radius = length(at);
        horizon = std::asin(radius / (radius + altitude));
        const double arc = std::min({distance / radius, 0.5 * (radians(90.0) - horizon) + 0.05, 0.3});
        high.eye = (above * std::cos(arc) + back * std::sin(arc)) * (radius + altitude);
        high.eye = normalized(high.eye) *
                   std::max(length(high.eye), length(planet->ground_at(high.eye)) + 0.1 * altitude);
    }
    if (altitude < probed_altitude)
        high = clear_of_ground(ground, high, 0.5 * altitude);

    const DVec3 down = -ground.up(high.eye);
    const DVec3 ahead = normalized(cross(down, cross(at - high.eye, down)));
    const double to_subject = std::acos(dot(normalized(at - high.eye), down));
    const double field = high.field_of_view;
    const double pitch = horizon < 0.46 * field ? 0
                                                : std::min(horizon - (0.1 + 0.25 * std::cos(horizon)) * field,
                                                           to_subject + 0.33 * field);
    high.target = high.eye + (down * std::cos(pitch) + ahead * std::sin(pitch)) * length(at - high.eye);
    high.up = ahead * std::cos(pitch) - down * std::sin(pitch);
    return high;
}

Camera looking_down_on(const World& world, const Subject& subject, double altitude) {
    const DVec3 at = subject.pose.position;
    return {.eye = at + world.ground().up(at) * altitude,
            .target = at,
            .up = world.planet() != nullptr ? heading_at(lat_lon_of(at), 0) : DVec3{0, 0, -1}};
}

bool in_tunnel(const Ground& ground, const Subject& subject) {
    return std::ranges::any_of(std::array{0.0, 1.0, -1.0, -2.0}, [&](double sizes) {
        const DVec3 point = from_local(subject.pose, DVec3{0, 0.25, sizes} * subject.size);
        return !ground.contains(point) &&
               ground.cast_ray({point, to_float(ground.up(point)), TunnelDef::max_size}).has_value();
    });
}

Camera inside_walls(const Ground& ground, Camera camera) {
    const DVec3 back = camera.eye - camera.target;
    if (const auto wall = ground.cast_ray({camera.target, to_float(back), length(back) / 0.85}))
        camera.eye = camera.target + normalized(back) * std::max(0.85 * wall->distance, 0.1);
    return camera;
}

Camera clear_of_ground(const Ground& ground, Camera camera, double clearance) {
    constexpr int probes = 16;
    // Ground close by the target is left alone: to see over it, the eye would have to soar.
    for (int probe = probes / 4; probe <= probes; ++probe) {
        const double share = static_cast<double>(probe) / probes;
        const DVec3 point = camera.target + (camera.eye - camera.target) * share;
        if (const auto surface = ground.surface_at(point)) {
            // Ruts and berms must not shake the camera, but it follows craters and heaps.
            const double rut = std::clamp(surface->change, -0.4f, 0.25f);
            const DVec3 above = ground.up(point);
            const double lacking = dot(surface->position - point, above) - rut + clearance * share * share;
            camera.eye = camera.eye + above * (std::max(0.0, lacking) / share);
        }
    }
    return camera;
}

} // namespace scree
