// The soil that slipping wheels and shots throw. It is a function of the present state and the time, as if
// each wheel had slipped like this for a while, so a single picture needs no history. It is only drawn: the
// ground neither loses nor gains it.
#pragma once

#include "render/frame.h"
#include "scene/scene.h"

namespace scree {

class Spray {
public:
    /// The world must outlive it. `gravity` is in m/s².
    Spray(const World& world, double gravity, double time) : world_(&world), gravity_(gravity), time_(time) {}

    /// `velocity` is the vehicle's. Wheels with the same `seed` throw alike.
    void add(const Wheel& wheel, const WheelState& state, Vec3 velocity, int seed);
    void add(const Shot& shot);

    const std::vector<Particle>& particles() const { return particles_; }

private:
    struct Throw {
        DVec3 from{}, velocity{};
        double age = 0;  ///< s
        double size = 0; ///< m
        float seed = 0;  ///< 0 to 1
    };

    void add_clod(const Throw& clod, const Material& soil);
    void add_dust(const Throw& puff, const Material& soil, double lifetime, float opacity);
    void keep_if_airborne(const Particle& particle);

    const World* world_;
    double gravity_, time_;
    std::vector<Particle> particles_;
};

/// Of all a scene's vehicles and recent shots.
std::vector<Particle> spray_of(const Scene& scene);

} // namespace scree
