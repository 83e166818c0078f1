#include "solid/measures.h"

namespace scree {

Moments Moments::tetrahedron(DVec3 a, DVec3 b, DVec3 c, DVec3 d) {
    const double volume = dot(b - a, cross(c - a, d - a)) / 6;
    const DVec3 sum = a + b + c + d;
    return {volume, sum * (volume / 4),
            (outer(a) + outer(b) + outer(c) + outer(d) + outer(sum)) * (volume / 20)};
}

Moments Moments::box(const Box& box) {
    const DVec3 side = box.max - box.min;
    const DVec3 center = (box.min + box.max) / 2;
    const Symmetric spread{side.x * side.x / 12, side.y * side.y / 12, side.z * side.z / 12};
    return Moments{1, center, outer(center) + spread} * (side.x * side.y * side.z);
}

Moments Moments::triangle(DVec3 a, DVec3 b, DVec3 c) {
    const double area = length(cross(b - a, c - a)) / 2;
    const DVec3 sum = a + b + c;
    return {area, sum * (area / 3), (outer(a) + outer(b) + outer(c) + outer(sum)) * (area / 12)};
}

Moments Moments::rectangle(DVec3 center, DVec3 u, DVec3 v) {
    return Moments{1, center, outer(center) + (outer(u) + outer(v)) * (1.0 / 3)} * (4 * length(cross(u, v)));
}

Moments Moments::moved(DVec3 offset) const {
    const Symmetric mixed{2 * first.x * offset.x,
                          2 * first.y * offset.y,
                          2 * first.z * offset.z,
                          first.x * offset.y + first.y * offset.x,
                          first.x * offset.z + first.z * offset.x,
                          first.y * offset.z + first.z * offset.y};
    return {size, first + offset * size, second + mixed + outer(offset) * size};
}

MassProperties mass_properties_of(const Moments& mass, double volume) {
    if (!(mass.size > 0))
        return {};
    const Symmetric s = mass.spread() * mass.size;
    return {volume, mass.size, mass.centroid(), {s.yy + s.zz, s.xx + s.zz, s.xx + s.yy, -s.xy, -s.xz, -s.yz}};
}

} // namespace scree
