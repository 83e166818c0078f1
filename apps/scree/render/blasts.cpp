#include "render/blasts.h"

#include "render/dice.h"
#include "render/soil_colors.h"
#include "render/spray.h"

#include <bit>

namespace scree {
namespace {

// Lifetimes, in s.
constexpr double flash_life = 0.25;
constexpr double dust_life = 5;
constexpr double crumb_life = 4.5;

DVec3 any_direction(Dice& dice) {
    const double y = dice.between(-1, 1);
    const double heading = radians(dice.between(0, 360));
    return DVec3{std::cos(heading), 0, std::sin(heading)} * std::sqrt(1 - y * y) + DVec3{0, y, 0};
}

std::uint64_t key_of(double time, DVec3 position) {
    return scramble(std::bit_cast<std::uint64_t>(time)) ^
           std::bit_cast<std::uint64_t>(dot(position, {1, 17.3, 291.7}));
}

Color inside_of(const Material& material) {
    return material.inner_color.value_or(material.color);
}

} // namespace

void Blasts::add(const TimedImpact& timed) {
    const Impact& impact = timed.impact;
    if (timed.time > time_ || impact.added > impact.removed)
        return;
    const Burst burst{impact.position, to_double(impact.direction),
                      std::clamp<double>(impact.radius, 0.1, 20), time_ - timed.time,
                      inside_of(world_->material(impact.material))};
    const std::uint64_t key = key_of(timed.time, impact.position);
    if (burst.age < flash_life)
        add_flash(burst, {key, 0});
    if (burst.age < dust_life)
        add_dust(burst, {key, 1});
    if (burst.age < crumb_life && impact.removed > 0)
        add_chips(burst, {key, 2});
}

void Blasts::add(const TimedCrumb& timed) {
    const Crumb& crumb = timed.crumb;
    const Color color = world_->material(crumb.material).color;
    const auto tinted = [](float channel, std::uint8_t tint) {
        return channel * static_cast<float>(tint) / 255;
    };
    add_flying(crumb,
               {tinted(color.r, crumb.tint.r), tinted(color.g, crumb.tint.g), tinted(color.b, crumb.tint.b)},
               time_ - timed.time, {key_of(timed.time, crumb.position), 3});
}

/// A ball of fire in front of the hole, and sparks.
void Blasts::add_flash(const Burst& burst, Dice dice) {
    constexpr int flames = 9;
    constexpr int sparks = 40;
    const double share = burst.age / flash_life;
    const DVec3 mouth = burst.center - burst.direction * (0.6 * burst.radius);
    for (int slot = 0; slot < flames + sparks; ++slot) {
        const bool spark = slot >= flames;
        const DVec3 way = any_direction(dice) - burst.direction * 0.5;
        const double travel = spark ? dice.between(0.3, 1) * (1 + 5 * share) : 0.35 + 0.5 * share;
        const double size = spark ? 0.045 : dice.between(0.5, 0.95) * (0.8 + 0.7 * std::sqrt(share));
        particles.push_back({.position = mouth + way * (travel * burst.radius),
                             .radius = static_cast<float>(size * burst.radius),
                             .color = burst.color,
                             .opacity = static_cast<float>(0.95 * (1 - share * share)),
                             .seed = static_cast<float>(dice.roll()),
                             .glow = static_cast<float>(spark ? 1 : 1 - share)});
    }
}

/// It bursts from both ends of the hole. The air soon stops it, and then it swells, sinks and thins.
void Blasts::add_dust(const Burst& burst, Dice dice) {
    constexpr int puffs = 18;
    const DVec3 up = world_->ground().up(burst.center);
    for (int slot = 0; slot < puffs; ++slot) {
        const DVec3 way = any_direction(dice) + burst.direction * (slot % 4 == 0 ? 1.1 : -1.3);
        const double reach = dice.between(0.5, 1.5) * burst.radius;
        const double size = dice.between(0.6, 1.2) * burst.radius;
        const double share = burst.age / (dust_life * dice.between(0.5, 1));
        const auto seed = static_cast<float>(dice.roll());
        if (share >= 1)
            continue;
        const double travel = reach * (1.25 - std::exp(-burst.age / 0.25) + 0.5 * share);
        particles.push_back({.position = burst.center + way * travel - up * (0.025 * gravity_ * burst.age),
                             .radius = static_cast<float>(size * (0.5 + 1.3 * std::sqrt(share))),
                             .color = mixed(burst.color, {0.8f, 0.77f, 0.72f}, 0.35f),
                             .opacity = static_cast<float>(0.7 * std::pow(1 - share, 2)),
                             .seed = seed});
    }
}

/// Not every kind of solid makes crumbs, so every impact throws a few of its own.
void Blasts::add_chips(const Burst& burst, Dice dice) {
    constexpr int chips = 60;
    const DVec3 up = world_->ground().up(burst.center);
    for (int slot = 0; slot < chips; ++slot) {
        const DVec3 outward = any_direction(dice);
        const DVec3 way = outward + burst.direction * (slot % 3 == 0 ? 1 : -0.8) + up * 0.25;
        const double speed = dice.between(1, 5.5) * std::sqrt(burst.radius);
        const double size = std::sqrt(burst.radius) * (0.02 + 0.07 * std::pow(dice.roll(), 4));
        const Color color = mixed(burst.color, {0.1f, 0.1f, 0.1f}, static_cast<float>(0.35 * dice.roll()));
        add_flying(
            {burst.center + outward * (0.6 * burst.radius), to_float(way * speed), static_cast<float>(size)},
            color, burst.age, {std::bit_cast<std::uint64_t>(speed), 4});
    }
}

/// It flies on a parabola, stays where it meets the ground, and dwindles away.
void Blasts::add_flying(const Crumb& crumb, Color color, double age, Dice dice) {
    const double left = 1 - age / (crumb_life * dice.between(0.55, 1));
    if (age < 0 || left <= 0)
        return;
    const Ground& ground = world_->ground();
    const DVec3 up = ground.up(crumb.position);
    const auto after = [&](double seconds) {
        return crumb.position + to_double(crumb.velocity) * seconds - up * (gravity_ * seconds * seconds / 2);
    };
    const auto size = static_cast<float>(crumb.size * std::min(1.0, 4 * left));
    DVec3 position = after(age);
    if (const auto below = ground.surface_at(position);
        below && dot(position - below->position, up) < 0 && gravity_ > 0) {
        const double rise = dot(to_double(crumb.velocity), up);
        const double drop = std::max(0.0, dot(crumb.position - below->position, up));
        age = (rise + std::sqrt(rise * rise + 2 * gravity_ * drop)) / gravity_;
        position = after(age);
        const DVec3 landing = ground.surface_at(position).value_or(*below).position;
        position = position + up * (dot(landing - position, up) + 0.3 * size);
    }
    if (style_ == CrumbStyle::sprites) {
        particles.push_back({position, 0.7f * size, color, 0, 1, static_cast<float>(dice.roll())});
        return;
    }
    const Vec3 axis = to_float(any_direction(dice));
    cubes.push_back({{position, axis_angle(axis, age * dice.between(2, 12))}, size, color});
}

Blasts blasts_of(const Scene& scene, CrumbStyle style) {
    // Dust costs by the pixels that it covers, and a collapse raises more than can be seen through.
    constexpr std::size_t most_impacts = 48;
    Blasts blasts(scene.world(), scene.def().gravity, scene.time(), style);
    blasts.particles = spray_of(scene);
    const auto impacts = scene.recent_impacts();
    const TimedImpact* last = nullptr;
    for (const TimedImpact& timed : impacts.last(std::min(impacts.size(), most_impacts))) {
        // A hit that reaches several solids makes an impact on each.
        if (last == nullptr || last->time != timed.time || last->impact.position != timed.impact.position)
            blasts.add(timed);
        last = &timed;
    }
    for (const TimedCrumb& timed : scene.recent_crumbs())
        blasts.add(timed);
    return blasts;
}

} // namespace scree
