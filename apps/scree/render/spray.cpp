#include "render/spray.h"

#include "render/dice.h"
#include "render/soil_colors.h"

namespace scree {
namespace {

constexpr std::size_t max_particles = 30000;

/// Whether a particle is dust. Dry soil makes the most.
bool is_dust(int slot, const Material& soil) {
    return slot % 6 == 0 && soil.wetness < 0.45f;
}

} // namespace

void Spray::add(const Wheel& wheel, const WheelState& state, Vec3 velocity, int seed) {
    constexpr int slots = 800;
    constexpr double least_slip = 0.5; // m/s
    constexpr double most_slip = 8;
    const double slip = std::min<double>(std::hypot(state.longitudinal_slip, state.lateral_slip), most_slip);
    if (!state.on_ground || slip <= least_slip)
        return;
    const Material soil = churned(world_->soils(), state.material);
    const DVec3 up = world_->ground().up(state.pose.position);
    const DVec3 left = rotate(state.pose.rotation, DVec3{1, 0, 0});
    const DVec3 tread = to_double(velocity) - cross(left, up) * (state.spin * wheel.radius);
    const DVec3 sliding = tread - up * dot(tread, up);
    if (soil.softness <= 0 || length(sliding) < 1e-3)
        return;

    // Soil leaves the way that the tread slides over the ground. Each slot throws once a period.
    const DVec3 away = normalized(sliding);
    const double period = std::min(13 / std::max(gravity_, 0.1), 5.0);
    const auto count = static_cast<int>(slots * (slip - least_slip) / (most_slip - least_slip));
    for (int slot = 0; slot < count; ++slot) {
        const std::uint64_t key = pack_pair(seed, slot);
        const double turns = time_ / period + Dice(key, 0).roll();
        Dice dice(key, static_cast<std::uint64_t>(turns) + 1);
        const double age = (turns - std::floor(turns)) * period;
        const double angle = radians(dice.between(18, 65));
        const double speed = (2 + 0.6 * slip) * dice.between(0.45, 1);
        const DVec3 rim = (away * std::sin(angle) - up * std::cos(angle)) * wheel.radius;
        const DVec3 aim =
            away * std::cos(angle) + up * std::sin(angle) + cross(away, up) * dice.between(-0.17, 0.17);
        const DVec3 across = left * (wheel.width * dice.between(-0.5, 0.5));
        Throw thrown{state.pose.position + rim + across - to_double(velocity) * age, aim * speed, age};
        thrown.seed = static_cast<float>(dice.roll());
        if (is_dust(slot, soil)) {
            thrown.size = wheel.radius * dice.between(0.7, 1.5);
            add_dust(thrown, soil, period, 0.4f);
        } else {
            thrown.size = wheel.radius * (0.026 + (0.03 + 0.1 * soil.wetness) * std::pow(dice.roll(), 4));
            add_clod(thrown, soil);
        }
    }
}

void Spray::add(const Shot& shot) {
    constexpr int slots = 900;
    const Material soil = churned(world_->soils(), shot.material);
    const DVec3 up = world_->ground().up(shot.position);
    const DVec3 across = normalized(cross(up, std::abs(up.z) < 0.9 ? DVec3{0, 0, 1} : DVec3{1, 0, 0}));
    const double age = time_ - shot.time;
    const double pull = std::max(gravity_, 1.0);
    const double speed = std::sqrt(pull * shot.radius); // It carries about one radius.
    const double lifetime = std::min(5.5 * speed / pull, 9.5);
    for (int slot = 0; slot < slots && age >= 0 && age < lifetime; ++slot) {
        Dice dice(static_cast<std::uint64_t>(shot.time * 1000) + std::llround(shot.position.x * 16), slot);
        const double heading = radians(dice.between(0, 360));
        const double lean = radians(dice.between(4, 42));
        const DVec3 outward = across * std::cos(heading) + cross(across, up) * std::sin(heading);
        Throw thrown{shot.position + outward * (0.6 * lean * shot.radius),
                     (outward * std::sin(lean) + up * std::cos(lean)) * (speed * dice.between(0.6, 2.2)),
                     age};
        thrown.seed = static_cast<float>(dice.roll());
        if (slot % 12 == 0) {
            thrown.size = shot.radius * dice.between(0.4, 0.8);
            add_dust(thrown, soil, lifetime, 0.6f);
        } else {
            thrown.size = shot.radius * (0.008 + 0.035 * std::pow(dice.roll(), 5));
            add_clod(thrown, soil);
        }
    }
}

void Spray::add_clod(const Throw& clod, const Material& soil) {
    const DVec3 up = world_->ground().up(clod.from);
    const DVec3 position = clod.from + clod.velocity * clod.age - up * (gravity_ * clod.age * clod.age / 2);
    keep_if_airborne({position, static_cast<float>(clod.size), soil.color, soil.wetness, 1, clod.seed});
}

/// The air soon stops dust, which then swells and thins.
void Spray::add_dust(const Throw& puff, const Material& soil, double lifetime, float opacity) {
    const double share = puff.age / lifetime;
    const double travel = 0.22 * lifetime * (1 - std::exp(-share / 0.22));
    keep_if_airborne({puff.from + puff.velocity * travel,
                      static_cast<float>(puff.size * (0.25 + std::sqrt(share))),
                      mixed(soil.color, {0.8f, 0.76f, 0.7f}, 0.25f), 0,
                      opacity * static_cast<float>((1 - share) * (1 - share)), puff.seed});
}

void Spray::keep_if_airborne(const Particle& particle) {
    if (particles_.size() >= max_particles)
        return;
    const auto surface = world_->ground().surface_at(particle.position);
    if (!surface || dot(particle.position - surface->position, world_->ground().up(particle.position)) > 0)
        particles_.push_back(particle);
}

std::vector<Particle> spray_of(const Scene& scene) {
    Spray spray(scene.world(), scene.def().gravity, scene.time());
    for (const Shot& shot : scene.recent_shots())
        spray.add(shot);
    for (int i = 0, seed = 0; std::cmp_less(i, scene.def().vehicles.size()); ++i) {
        const VehicleState& vehicle = scene.vehicle(i);
        for (std::size_t wheel = 0; wheel < vehicle.wheels.size(); ++wheel)
            spray.add(scene.def().vehicles[i].def.axles[wheel / 2].wheel, vehicle.wheels[wheel],
                      vehicle.velocity, seed++);
    }
    return spray.particles();
}

} // namespace scree
