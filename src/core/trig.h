// Sines, cosines and powers from plain arithmetic. The C library's differ between platforms in the last bit,
// which would reach the state hash.
#pragma once

namespace scree {

struct SinCos {
    double sin, cos;
};

SinCos sin_cos(double angle);

/// The angle of the point (x, y), from -pi to pi.
double arc_tangent(double y, double x);

double exponential(double x);
/// For `base` of 0 or more.
double power(double base, double exponent);

} // namespace scree
