#include "planet/landmarks.h"

#include "core/fail.h"
#include "core/field_checker.h"
#include "core/hash.h"

namespace scree::planet {
namespace {

constexpr float raggedness = 0.3f; // The most that an outline strays, as a share of the bank.
constexpr float most_stray = 12;   // m
constexpr float lumpiness = 0.16f; // Of the rise.

/// From 1 at 0 to 0 at 1. It has no jump in curvature, which a patch's field would not follow.
float fade(float out) {
    const float t = std::clamp(1 - out, 0.0f, 1.0f);
    return t * t * t * (10 - t * (15 - 6 * t));
}

} // namespace

Result<> Landmarks::check(std::span<const Landmark> landmarks) {
    FieldChecker check;
    check.count("landmarks", landmarks.size(), 0, 256);
    for (std::size_t i = 0; i < landmarks.size() && check.result(); ++i) {
        const Landmark& mark = landmarks[i];
        check.set_prefix(fmt::format("landmarks[{}].", i));
        check.range("place's latitude", mark.place.latitude / radians(1.0), -90.000001, 90.000001, "degrees");
        check.range("place's longitude", mark.place.longitude, -1e3, 1e3, "rad");
        check.range("radius", mark.radius, 0, 10'000, "m");
        check.range("bank", mark.bank, 10, 10'000, "m");
        check.range("flatten", mark.flatten, 0, 1);
        check.range("rise", mark.rise, -mark.bank, mark.bank, "m (its bank)");
        check.range("moisture", mark.moisture, -2, 2);
    }
    return check.result();
}

Landmarks::Landmarks(const PlanetDef& def, double radius)
    : radius_(radius), scalar_(def.scalar), outline_(47, scramble(def.seed + 1)),
      lumps_(29, scramble(def.seed + 2)) {}

void Landmarks::add(const Landmark& landmark, float height) {
    placed_.push_back({landmark, direction_of(landmark.place) * radius_, height});
}

void Landmarks::apply(const PointBlock& points, double spacing, std::span<Land> land) const {
    if (placed_.empty())
        return;
    const auto point = [&](int i) { return Vec3{points.x[i], points.y[i], points.z[i]}; };
    Box box;
    for (int i = 0; i < points.count; ++i)
        box = merged(box, {to_double(point(i)), to_double(point(i))});

    Values outline;
    Values lumps;
    bool has_noise = false;
    for (const auto& [mark, center, height] : placed_) {
        // One that is much smaller than the spacing would show only by chance.
        const double reach = mark.radius + mark.bank + most_stray;
        if (reach < spacing || !contains(expanded(box, reach), center - points.origin))
            continue;
        if (!std::exchange(has_noise, true)) {
            noise(points, outline_, scalar_, outline);
            noise(points, lumps_, scalar_, lumps);
        }
        const Vec3 middle = to_float(center - points.origin);
        const float stray = std::min(raggedness * mark.bank, most_stray);
        for (int i = 0; i < points.count; ++i) {
            // Rounded, so that one with no radius has no point at its middle.
            const Vec3 offset = point(i) - middle;
            const float away = std::sqrt(dot(offset, offset) + 4) - 2;
            const float share =
                fade((away + stray * std::clamp(outline[i], -1.0f, 1.0f) - mark.radius) / mark.bank);
            land[i].height +=
                share * (mark.flatten * (height - land[i].height) + mark.rise * (1 + lumpiness * lumps[i]));
            land[i].moisture += share * mark.moisture;
        }
    }
}

} // namespace scree::planet
