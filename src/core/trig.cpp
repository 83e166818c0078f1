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

double arc_tangent(double y, double x) {
    constexpr double pi = std::numbers::pi;
    const double larger = std::max(std::abs(x), std::abs(y));
    double t = larger > 0 ? std::min(std::abs(x), std::abs(y)) / larger : 0;
    // Two halvings of the angle bring it to where Taylor's series reaches double precision in eleven terms.
    for (int i = 0; i < 2; ++i)
        t /= 1 + std::sqrt(1 + t * t);
    double sum = 0;
    for (int n = 21; n > 0; n -= 2)
        sum = 1.0 / n - sum * t * t;
    const double in_quadrant = std::abs(y) > std::abs(x) ? pi / 2 - 4 * t * sum : 4 * t * sum;
    return std::copysign(x < 0 ? pi - in_quadrant : in_quadrant, y);
}

double exponential(double x) {
    const double halvings = std::floor(std::clamp(x, -750.0, 750.0) / std::numbers::ln2 + 0.5);
    const double rest = std::clamp(x - halvings * std::numbers::ln2, -1.0, 1.0);
    double sum = 1;
    for (int n = 12; n > 0; --n)
        sum = 1 + sum * rest * (1.0 / n);
    return std::ldexp(sum, static_cast<int>(halvings));
}

double power(double base, double exponent) {
    if (base <= 0)
        return 0;
    int doublings = 0;
    const double mantissa = std::frexp(base * std::numbers::sqrt2, &doublings) * std::numbers::sqrt2;
    // The logarithm is twice the inverse hyperbolic tangent of this.
    const double t = (mantissa - 1) / (mantissa + 1);
    double sum = 0;
    for (int n = 17; n > 0; n -= 2)
        sum = 1.0 / n + sum * t * t;
    return exponential(exponent * (2 * t * sum + (doublings - 1) * std::numbers::ln2));
}

Quat axis_angle(Vec3 axis, double angle) {
    const SinCos half = sin_cos(angle / 2);
    const Vec3 v = axis * static_cast<float>(half.sin);
    return {v.x, v.y, v.z, static_cast<float>(half.cos)};
}

} // namespace scree
