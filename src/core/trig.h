// Sines and cosines from plain arithmetic. The C library's differ between platforms in the last bit,
// which would reach the state hash.
#pragma once

namespace scree {

struct SinCos {
    double sin, cos;
};

SinCos sin_cos(double angle);

} // namespace scree
