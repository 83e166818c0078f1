#include "ground/footing.h"

#include "ground/cave_wheel.h"
#include "ground/tread.h"

namespace scree {

Footing footing_under(const HeightField& field, Wheel wheel, DVec3 center, DVec3 axle) {
    const Grid& grid = field.grid;
    const WheelFrame level(axle, {0, 1, 0});
    const DVec2 middle = grid.to_fine(horizontal(center));
    const double half_length = 0.8 * wheel.radius;
    const double half_width = 0.4 * wheel.width;
    Probe under = field.probe(middle);
    MaterialId material = field.material(middle, under);
    const std::optional<CaveView> caves = caves_by_wheel(field, wheel, center);
    const auto on_floor = [](const CaveFooting& floor, double otherwise) {
        const double height = std::isnan(floor.height) ? otherwise : floor.height * heights_per_metre;
        return Probe{{height}, height, height};
    };
    if (const auto floor = caves ? cave_footing(*caves, wheel, center) : std::nullopt) {
        under = on_floor(*floor, (center.y - wheel.radius) * heights_per_metre);
        material = floor->material;
    }

    DVec3 tilt;
    DVec3 rest_tilt;
    for (const double ahead : {-half_length, half_length}) {
        for (const double aside : {-half_width, half_width}) {
            const DVec3 offset = level.forward * ahead + level.side * aside;
            Probe corner = field.probe(middle + grid.to_fine(horizontal(offset)));
            if (const auto floor = caves ? cave_footing(*caves, wheel, center + offset) : std::nullopt)
                corner = on_floor(*floor, under.surface.height);
            const DVec3 weight = level.forward * (0.25 / ahead) + level.side * (0.25 / aside);
            tilt = tilt + weight * to_metres(corner.surface.height);
            rest_tilt = rest_tilt + weight * to_metres(corner.rest);
        }
    }
    const DVec3 rest_normal = normalized(DVec3{0, 1, 0} - rest_tilt);
    return {.normal = to_float(normalized(DVec3{0, 1, 0} - tilt)),
            .rest_normal = to_float(rest_normal),
            .rest_gap = static_cast<float>((center.y - to_metres(under.rest)) * rest_normal.y),
            .rut_depth = static_cast<float>(to_metres(under.rest - under.surface.height)),
            .material = material};
}

} // namespace scree
