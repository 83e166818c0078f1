#include "scene/landforms.h"

#include "core/noise.h"

namespace scree {
namespace {

double smooth_step(double t) {
    t = std::clamp(t, 0.0, 1.0);
    return t * t * (3 - 2 * t);
}

/// About 0 to 1. Noise folded at zero makes ridges, and each octave is strongest on the ridges of the last,
/// which leaves the valleys smooth (after Musgrave's ridged multifractal).
double mountains(DVec2 point, std::uint64_t seed) {
    const double range = smooth_step(0.55 + 0.9 * fractal_noise(point * 0.6, 2, seed));
    double sum = 0;
    double amplitude = 0.62;
    double weight = 1;
    for (std::uint64_t octave = 1; octave <= 6; ++octave) {
        const double ridge = std::max(1 - 1.3 * std::abs(fractal_noise(point, 1, seed + octave)), 0.0);
        weight = std::min(1.5 * weight, 1.0) * ridge * ridge;
        sum += amplitude * weight;
        amplitude *= 0.42;
        point = {1.6 * point.x - 1.2 * point.z + 0.37, 1.2 * point.x + 1.6 * point.z + 0.71};
    }
    return sum * (0.06 + 0.8 * range * range) + 0.14 * range;
}

/// A beach that is `scale` wide and crosses height 0 halfway down the map, with dunes to the north of it.
double shore(const TerrainDef& def, DVec2 point) {
    constexpr double beach_slope = 0.035;
    const DVec2 at = point * (1 / def.scale);
    const double inland =
        (def.origin.z + def.size / 2 - point.z) / def.scale + 0.25 * fractal_noise(at * 0.4, 3, def.seed);
    const double dunes = 0.6 + 0.6 * fractal_noise(at * 1.1, 3, def.seed + 1);
    return beach_slope * def.scale * std::min(inland, 1.5) +
           def.relief * dunes * smooth_step((inland - 0.6) / 0.8);
}

} // namespace

double landform_height(const TerrainDef& def, DVec2 point) {
    switch (def.kind) {
    case TerrainKind::hills: return def.relief * fractal_noise(point * (1 / def.scale), 5, def.seed);
    case TerrainKind::mountains: return def.relief * mountains(point * (1 / def.scale), def.seed);
    case TerrainKind::shore: return shore(def, point);
    default: return 0;
    }
}

} // namespace scree
