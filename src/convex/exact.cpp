#include "convex/exact.h"

#include <bit>
#include <numeric>

namespace scree::exact {
namespace {

using WideVec3 = std::array<Int128, 3>;

WideVec3 wide_cross(IVec3 a, IVec3 b) {
    return {multiply(a.y, b.z) - multiply(a.z, b.y), multiply(a.z, b.x) - multiply(a.x, b.z),
            multiply(a.x, b.y) - multiply(a.y, b.x)};
}

const Int256& coordinate(const Point& point, int axis) {
    if (axis == 0)
        return point.x;
    return axis == 1 ? point.y : point.z;
}

/// The quotient to 24 bits, with halves rounded away from zero.
double rounded_quotient(const Int256& top, const Int192& bottom) {
    constexpr std::uint64_t step = std::uint64_t{1} << 29; // Between floats, in a double's last places.
    constexpr std::uint64_t doubt = 16;
    const double rough = to_double(top) / to_double(bottom);
    const auto bits = std::bit_cast<std::uint64_t>(std::abs(rough));
    const std::uint64_t below = bits & ~(step - 1);
    const std::uint64_t middle = below + step / 2;

    bool up = bits >= middle;
    if (bits + doubt >= middle && bits <= middle + doubt) {
        // The middle is a 25-bit integer times a power of two. The two sides are near, so both fit.
        int exponent = 0;
        const double fraction = std::frexp(std::bit_cast<double>(middle), &exponent);
        const Int256 product = multiply<4>(bottom, Int64{static_cast<std::int64_t>(fraction * 0x1p25)});
        const Int256 size = top.negative() ? -top : top;
        exponent -= 25;
        up = exponent >= 0 ? size >= (product << exponent) : (size << -exponent) >= product;
    }
    return std::copysign(std::bit_cast<double>(up ? below + step : below), rough);
}

} // namespace

IVec3 reduced(IVec3 normal) {
    std::int64_t divisor = std::gcd(normal.x, normal.y);
    if (divisor != 1)
        divisor = std::gcd(divisor, divisor == 0 ? normal.z : normal.z % divisor);
    return divisor > 1 ? normal / divisor : normal;
}

Plane edge_plane(IVec3 from, IVec3 to, IVec3 normal) {
    // Along the axis nearest to the normal, since the normal itself would make the coefficients too long.
    const IVec3 size{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
    IVec3 axis{0, 0, normal.z < 0 ? -1 : 1};
    if (size.x >= size.y && size.x >= size.z)
        axis = {normal.x < 0 ? -1 : 1, 0, 0};
    else if (size.y >= size.z)
        axis = {0, normal.y < 0 ? -1 : 1, 0};
    return plane_at(from, cross(to - from, axis));
}

int handedness(IVec3 a, IVec3 b, IVec3 c) {
    const WideVec3 bc = wide_cross(b, c);
    return (multiply<3>(bc[0], Int64{a.x}) + multiply<3>(bc[1], Int64{a.y}) + multiply<3>(bc[2], Int64{a.z}))
        .sign();
}

Point meet(const Plane& p, const Plane& q, const Plane& r) {
    const WideVec3 qr = wide_cross(q.normal, r.normal);
    const WideVec3 rp = wide_cross(r.normal, p.normal);
    const WideVec3 pq = wide_cross(p.normal, q.normal);
    const auto sum = [&](int axis) {
        return multiply<4>(qr[axis], p.offset) + multiply<4>(rp[axis], q.offset) +
               multiply<4>(pq[axis], r.offset);
    };
    const Int192 w = multiply<3>(qr[0], Int64{p.normal.x}) + multiply<3>(qr[1], Int64{p.normal.y}) +
                     multiply<3>(qr[2], Int64{p.normal.z});
    const Point opposite{sum(0), sum(1), sum(2), -w};
    return w.negative() ? opposite : Point{-opposite.x, -opposite.y, -opposite.z, w};
}

int side(const Plane& plane, const Point& point) {
    return (multiply<4>(point.x, Int64{plane.normal.x}) + multiply<4>(point.y, Int64{plane.normal.y}) +
            multiply<4>(point.z, Int64{plane.normal.z}) + multiply<4>(point.w, plane.offset))
        .sign();
}

int compare(const Point& a, const Point& b, int axis) {
    return (multiply<6>(coordinate(a, axis), b.w) - multiply<6>(coordinate(b, axis), a.w)).sign();
}

DVec3 approximate(const Point& point) {
    return DVec3{to_double(point.x), to_double(point.y), to_double(point.z)} / to_double(point.w);
}

Vec3 rounded(const Point& point, double unit) {
    return to_float(DVec3{rounded_quotient(point.x, point.w), rounded_quotient(point.y, point.w),
                          rounded_quotient(point.z, point.w)} *
                    unit);
}

} // namespace scree::exact
