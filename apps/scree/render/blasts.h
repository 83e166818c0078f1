// The flash, the dust and the crumbs of impacts on solids. Like the spray, they are a function of the time,
// so a single picture needs no history of its own.
#pragma once

#include "render/frame.h"
#include "scene/scene.h"

namespace scree {

class Dice;

class Blasts {
public:
    /// The world must outlive it. `gravity` is in m/s².
    Blasts(const World& world, double gravity, double time, CrumbStyle style = CrumbStyle::cubes)
        : world_(&world), gravity_(gravity), time_(time), style_(style) {}

    void add(const TimedImpact& timed);
    void add(const TimedCrumb& timed);

    std::vector<Particle> particles;
    std::vector<Cube> cubes;

private:
    struct Burst {
        DVec3 center{}, direction{};
        double radius = 0; ///< m
        double age = 0;    ///< s
        Color color{};
    };

    void add_flash(const Burst& burst, Dice dice);
    void add_dust(const Burst& burst, Dice dice);
    void add_chips(const Burst& burst, Dice dice);
    void add_flying(const Crumb& crumb, Color color, double age, Dice dice);

    const World* world_;
    double gravity_, time_;
    CrumbStyle style_;
};

/// Of a scene's recent impacts and crumbs. The particles include the spray of its wheels and shots.
Blasts blasts_of(const Scene& scene, CrumbStyle style = CrumbStyle::cubes);

} // namespace scree
