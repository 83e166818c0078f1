// glTF's colours are linear, and Scree's are sRGB.
#pragma once

#include "core/trig.h"

#include <algorithm>

namespace scree::meshes {

inline float to_srgb(float linear) {
    const double x = linear > 0 ? std::min(linear, 1.0f) : 0;
    return static_cast<float>(x <= 0.0031308 ? 12.92 * x : 1.055 * power(x, 1 / 2.4) - 0.055);
}

inline float to_linear(float srgb) {
    const double x = srgb > 0 ? std::min(srgb, 1.0f) : 0;
    return static_cast<float>(x <= 0.04045 ? x / 12.92 : power((x + 0.055) / 1.055, 2.4));
}

} // namespace scree::meshes
