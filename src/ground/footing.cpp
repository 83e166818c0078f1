#include "ground/footing.h"

#include "ground/tread.h"

namespace scree {

Footing footing_under(const HeightField& field, Wheel wheel, DVec3 center, DVec3 axle) {
    const Grid& grid = field.grid;
    const WheelFrame level(axle, {0, 1, 0});
    const DVec2 middle = grid.to_fine(horizontal(center));
    const double half_length = 0.8 * wheel.radius;
    const double half_width = 0.4 * wheel.width;
    DVec3 tilt;
    DVec3 rest_tilt;
    for (const double ahead : {-half_length, half_length}) {
        for (const double aside : {-half_width, half_width}) {
            const Probe corner =
                field.probe(middle + grid.to_fine(horizontal(level.forward * ahead + level.side * aside)));
            const DVec3 weight = level.forward * (0.25 / ahead) + level.side * (0.25 / aside);
            tilt = tilt + weight * to_metres(corner.surface.height);
            rest_tilt = rest_tilt + weight * to_metres(corner.rest);
        }
    }
    const Probe under = field.probe(middle);
    const DVec3 rest_normal = normalized(DVec3{0, 1, 0} - rest_tilt);
    return {.normal = to_float(normalized(DVec3{0, 1, 0} - tilt)),
            .rest_normal = to_float(rest_normal),
            .rest_gap = static_cast<float>((center.y - to_metres(under.rest)) * rest_normal.y),
            .rut_depth = static_cast<float>(to_metres(under.rest - under.surface.height)),
            .material = field.material(middle, under)};
}

} // namespace scree
