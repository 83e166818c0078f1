#include "scene/tunnels.h"

#include "core/trig.h"
#include "scene/placement.h"

namespace scree {
namespace {

constexpr double bite_length = 1.5, overlap = 0.6; // m
/// A cutting would slump into the mouth. So a tunnel's first bite is long enough to come under this much
/// roof, if that is within reach, and then all of it is cave.
constexpr double first_roof = 0.4, longest_cutting = 30; // m

/// Removes an arch from one point of its floor to another. Both are from `frame`, whose Y is up.
Result<> bore(World& world, const Pose& frame, DVec3 from, DVec3 to, double width, double height) {
    constexpr std::size_t sides = 10; // Of the roof.
    const DVec3 across = normalized(cross(DVec3{0, 1, 0}, to - from)) * (width / 2);
    const double rise = std::min(width / 2, 0.6 * height);
    std::array<Vec3, 2 * (sides + 3)> points;
    auto* next = points.data();
    for (const DVec3 end : {from, to}) {
        *next++ = to_float(end + across);
        *next++ = to_float(end - across);
        for (std::size_t i = 0; i <= sides; ++i) {
            const SinCos turn = sin_cos(std::numbers::pi * static_cast<double>(i) / sides);
            *next++ = to_float(end + across * turn.cos + DVec3{0, height - rise * (1 - turn.sin), 0});
        }
    }
    return world.apply(Edit{.shape = ConvexHull{points}, .pose = frame, .min_roof = 0});
}

/// Before anything was done to it, so that a tunnel lies in the same place whenever it is dug.
double first_height(const Stage& stage, DVec2 position) {
    const DVec3 point = stage.to_world(DVec3{position.x, 0, position.z}).position;
    if (const Planet* planet = stage.planet())
        return stage.from_world(planet->ground_at(point)).y;
    const Ground& ground = stage.ground();
    const Region around = ground.region_of({point, point}, 0);
    float height = 0;
    std::ignore = ground.read_map_heights({0, around.x, around.z, 1, 1}, {&height, 1});
    return ground.lattice(0).origin.y + height;
}

double leg_length(const TunnelDef& tunnel, std::size_t leg) {
    return length(tunnel.points[leg + 1].position - tunnel.points[leg].position);
}

DVec2 leg_direction(const TunnelDef& tunnel, std::size_t leg) {
    return (tunnel.points[leg + 1].position - tunnel.points[leg].position) * (1 / leg_length(tunnel, leg));
}

/// The y of the floor at one of the points.
double floor_at(const Stage& stage, const TunnelDef& tunnel, std::size_t point) {
    const auto is_fixed = [&](std::size_t i) {
        return tunnel.points[i].y || i == 0 || i + 1 == tunnel.points.size();
    };
    const auto height_of = [&](std::size_t i) {
        const Place& place = tunnel.points[i];
        return place.y ? *place.y : first_height(stage, place.position);
    };
    if (is_fixed(point))
        return height_of(point);
    std::size_t first = point;
    std::size_t last = point;
    double behind = 0;
    double ahead = 0;
    while (!is_fixed(first))
        behind += leg_length(tunnel, --first);
    while (!is_fixed(last))
        ahead += leg_length(tunnel, last++);
    return (height_of(first) * ahead + height_of(last) * behind) / (behind + ahead);
}

/// m that the legs on both sides of a point run past it, so that their outer walls meet.
double overrun_at(const TunnelDef& tunnel, std::size_t point) {
    if (point == 0 || point + 1 == tunnel.points.size())
        return 0;
    const DVec2 before = leg_direction(tunnel, point - 1);
    const DVec2 after = leg_direction(tunnel, point);
    const double cosine = dot(before, after);
    return overlap / 2 + tunnel.width / 2 * (cosine > 0 ? std::abs(cross(before, after)) / (1 + cosine) : 1);
}

} // namespace

std::vector<TunnelBite> bites_of(std::span<const TunnelDef> tunnels) {
    std::vector<TunnelBite> bites;
    for (std::size_t index = 0; index < tunnels.size(); ++index) {
        const TunnelDef& tunnel = tunnels[index];
        double dug = 0; // m
        for (std::size_t leg = 0; leg + 1 < tunnel.points.size(); ++leg) {
            const double whole = leg_length(tunnel, leg);
            const auto count = static_cast<int>(std::ceil(whole / bite_length));
            for (int i = 0; i < count; ++i) {
                const double from = whole * i / count;
                bites.push_back(
                    {tunnel.time + (tunnel.speed > 0 ? (dug + from) / tunnel.speed : 0), index, leg,
                     from - (i == 0 ? overrun_at(tunnel, leg) : overlap),
                     whole * (i + 1) / count + (i + 1 == count ? overrun_at(tunnel, leg + 1) : 0)});
            }
            dug += whole;
        }
    }
    return bites;
}

Result<> dig(World& world, const Stage& stage, const TunnelDef& tunnel, const TunnelBite& bite) {
    const DVec2 start = tunnel.points[bite.leg].position;
    const DVec2 way = leg_direction(tunnel, bite.leg);
    const double floor = floor_at(stage, tunnel, bite.leg);
    const double climb = (floor_at(stage, tunnel, bite.leg + 1) - floor) / leg_length(tunnel, bite.leg);
    const DVec3 step{way.x, climb, way.z};
    const auto floor_point = [&](double along) { return DVec3{start.x, floor, start.z} + step * along; };

    double from = bite.from;
    const double reach = bite.leg == 0 ? std::min(leg_length(tunnel, 0), longest_cutting) : 0;
    for (int portal = 1; portal < reach && bite.from < reach; ++portal) {
        const DVec3 point = floor_point(portal);
        if (first_height(stage, horizontal(point)) < point.y + tunnel.height + first_roof)
            continue;
        if (bite.to < portal)
            return {};
        from = bite.from < portal ? 0 : from;
        break;
    }
    return bore(world, stage.to_world(floor_point(from)), {}, step * (bite.to - from), tunnel.width,
                tunnel.height);
}

Result<> dig(World& world, DVec3 struck, Vec3 aim, const Weapon& weapon) {
    constexpr double usual_width = 5; // m
    constexpr double tallness = 0.9;  // Of the width.
    constexpr double stride = 0.5;    // m
    constexpr int most_strides = 40;
    constexpr double gentle = 0.985; // The cosine of 10 degrees.
    const double width = weapon.radius > 0
                             ? std::clamp(2.0 * weapon.radius, TunnelDef::min_size, TunnelDef::max_size)
                             : usual_width;
    const double depth = weapon.depth > 0 ? std::min<double>(weapon.depth, TunnelDef::max_size) : width;

    const Ground& ground = world.ground();
    const DVec3 up = ground.up(struck);
    const Quat axes = Stage(world, lat_lon_of(up)).to_world(DVec3{}).rotation;
    const DVec2 heading = horizontal(rotate(inverse(axes), normalized(to_double(aim))));
    const DVec3 way = length(heading) > 1e-6 ? normalized(DVec3{heading.x, 0, heading.z}) : DVec3{0, 0, -1};

    // With no such ground in reach, it is centred on the aim.
    DVec3 foot = struck - up * (tallness * width / 2) - rotate(axes, way) * (width / 2);
    for (int i = 1; i <= most_strides; ++i) {
        const auto below = ground.surface_at(struck + up * 0.05 - rotate(axes, way) * (stride * i));
        if (below && dot(to_double(below->normal), up) > gentle) {
            foot = below->position;
            break;
        }
    }
    double reach = dot(struck - foot, rotate(axes, way)) + depth;
    for (int more = 0; reach + more < longest_cutting; ++more) {
        if (ground.contains(foot + rotate(axes, way) * (reach + more) +
                            up * (tallness * width + first_roof))) {
            reach += more;
            break;
        }
    }
    return bore(world, {foot, axes}, way * -overlap, way * reach, width, tallness * width);
}

} // namespace scree
