#include "core/trig.h"

#include <scree/math.h>

namespace scree {

SinCos sin_cos(double angle) {
    const double quarter_turn = std::numbers::pi / 2;
    const double quarters = std::floor(angle / quarter_turn + 0.5);
    const double x = angle - quarters * quarter_turn;

    // Taylor's series, which reaches double precision in nine terms within an eighth of a turn.
    double sin = 1;
    double cos = 1;
    for (int n = 18; n > 0; n -= 2) {
        sin = 1 - sin * x * x / (n * (n + 1));
        cos = 1 - cos * x * x / (n * (n - 1));
    }
    sin *= x;

    const double quadrant = quarters - 4 * std::floor(quarters / 4);
    if (quadrant == 0)
        return {sin, cos};
    if (quadrant == 1)
        return {cos, -sin};
    return quadrant == 2 ? SinCos{-sin, -cos} : SinCos{-cos, sin};
}

Quat axis_angle(Vec3 axis, double angle) {
    const SinCos half = sin_cos(angle / 2);
    const Vec3 v = axis * static_cast<float>(half.sin);
    return {v.x, v.y, v.z, static_cast<float>(half.cos)};
}

} // namespace scree
