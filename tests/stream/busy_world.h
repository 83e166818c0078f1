// A small world, and seeded play that gives it every kind of input.
#pragma once

#include "support/ok.h"
#include "support/random.h"

#include <scree/convex.h>
#include <scree/world.h>

namespace scree::test {

inline World small_world() {
    return ok(World::create({.ground = {.columns = 129, .rows = 129}, .budget = {.max_pieces = 24}}));
}

inline Solid small_wall() {
    return ok(convex_solid({{{.shape = Cuboid{{2, 1.5f, 0.2f}}, .cell = 1}}}));
}

inline const Pose wall_pose{{20.3, 1.5, 20.1}};

class Play {
public:
    explicit Play(World& world, std::uint64_t seed = 1) : world_(&world), random_(seed) {}

    /// Queues a frame's inputs, and steps.
    Events frame() {
        drive();
        if (frame_ % 40 == 0)
            ok(world_->add_solid(
                {.solid = small_wall(), .pose = {wall_pose.position + DVec3{0, 0, frame_ / 20.0}}}));
        if (frame_ % 10 == 5)
            damage();
        tumble();
        ++frame_;
        return ok(world_->step(random_.real(0.01, 0.02)));
    }

private:
    static Pose along(double x, double y, int frame) {
        return {{x + std::sin(frame / 30.0), y, 5 + frame * 0.04}, axis_angle({0, 1, 0}, frame / 90.0)};
    }

    void drive() {
        for (const double x : {5.0, 6.6})
            if (random_.real(0, 1) < 0.9)
                ok(world_->press(WheelImprint{.from = along(x, 0.4, frame_),
                                              .to = along(x, 0.4, frame_ + 1),
                                              .load = random_.single(4000, 6000),
                                              .longitudinal_slip = random_.single(-1, 1)}));
        if (frame_ % 32 < 4) {
            static constexpr std::array<Vec3, 4> points{
                {{0, -0.3f, 0}, {0.3f, 0, 0}, {0, 0, 0.3f}, {-0.2f, 0, -0.2f}}};
            ok(world_->press(
                BodyImprint{ConvexHull{points}, along(10, 0.3, frame_), along(10, 0.3, frame_ + 1), 900}));
            ok(world_->press(BladeImprint{{1, 0.5f}, along(14, 0.2, frame_), along(14, 0.2, frame_ + 1)}));
        }
    }

    void damage() {
        const DVec3 at =
            wall_pose.position + DVec3{random_.real(-2, 2), random_.real(-1.5, 0.5), random_.real(0, 0.1)};
        const float radius = random_.single(0.3, 0.8);
        switch (frame_ / 10 % 4) {
        case 0: ok(world_->apply(Blast{.center = at, .radius = radius, .depth = 0.2f, .seed = 7})); break;
        case 1:
            ok(world_->apply(Hit{.position = at, .direction = {0.1f, 0, 1}, .pattern = Pattern::punch}));
            break;
        case 2: ok(world_->apply(Edit{.shape = Sphere{radius}, .pose = {at}})); break;
        default: ok(world_->apply(Crater{{at.x, 0, 10}, radius, 0.2f}));
        }
    }

    void tumble() {
        for (const SolidId id : world_->solids()) {
            const SolidState& state = *world_->solid(id);
            if (state.loose)
                ok(world_->move_solid(id,
                                      {state.pose.position + DVec3{0.01, 0, -0.02},
                                       axis_angle({1, 0, 0}, 0.01 * (id.index % 3)) * state.pose.rotation}));
            else
                ok(world_->press_solid(id, from_local(state.pose, DVec3{1, 1.5, 0}), {0, -3000, 100}));
        }
    }

    World* world_;
    Random random_;
    int frame_ = 0;
};

} // namespace scree::test
