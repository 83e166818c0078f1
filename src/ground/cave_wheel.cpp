#include "ground/cave_wheel.h"

#include "ground/tread.h"

namespace scree {
namespace {

/// Where the tread is sounded, in radii ahead of the hub. On a plane the nearest is out by under 0.5% of one.
constexpr std::array<double, 11> soundings{0, -0.17, 0.17, -0.34, 0.34, -0.5, 0.5, -0.68, 0.68, -0.87, 0.87};
/// m. A floor that only grazes the surface leaves the wheel to the soil.
constexpr double least_depth = CaveView::lip / 2;
/// The cosine of 60 degrees. A wheel passes by a steeper wall, or it would climb the side of a tunnel.
constexpr double least_facing = 0.5;

} // namespace

double wheel_distance_to_wall(const CaveView& caves, Wheel wheel, DVec3 center, DVec3 axle, DVec3 direction,
                              double max_distance) {
    const WheelFrame frame(axle, -direction);
    const DVec3 hub = caves.field().grid.origin() + center;
    const DVec3 down = cross(axle, frame.forward); // In the wheel's own plane.
    double nearest = std::numeric_limits<double>::infinity();
    for (const double ahead : soundings) {
        const DVec3 rim = (frame.forward * ahead + down * std::sqrt(1 - ahead * ahead)) * wheel.radius;
        for (const double aside : {-wheel.width / 3.0, wheel.width / 3.0}) {
            const double back = 1.5 * wheel.radius;
            if (const auto hit = caves.cast(hub + rim + axle * aside - direction * back, direction,
                                            back + std::min(nearest, max_distance), least_depth);
                hit && -dot(hit->normal, direction) > least_facing)
                nearest = std::min(nearest, hit->distance - back);
        }
    }
    return nearest;
}

std::optional<CaveFooting> cave_footing(const CaveView& caves, Wheel wheel, DVec3 point) {
    const DVec3 origin = caves.field().grid.origin();
    const DVec3 start = origin + point;
    const double depth = caves.depth(start);
    const DVec3 top = start + DVec3{0, std::min(depth, 0.0), 0};
    if (!std::isfinite(depth) || (depth <= 0 && !caves.in_air(top)))
        return std::nullopt;
    if (const auto hit = caves.cast(start, {0, -1, 0}, 2.5 * wheel.radius, -CaveView::lip)) {
        const DVec3 floor = start - DVec3{0, hit->distance, 0};
        return CaveFooting{floor.y - origin.y, caves.material(floor)};
    }
    if (depth > 0 && depth < wheel.radius && !caves.sound(start).value_or(CaveSounding{}).wall)
        return std::nullopt;
    return CaveFooting{std::numeric_limits<double>::quiet_NaN(), caves.material(start)};
}

} // namespace scree
