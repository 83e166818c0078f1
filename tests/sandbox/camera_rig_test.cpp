#include "io/descriptions/scene_file.h"
#include "sandbox/camera_rig.h"
#include "support/results.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

double altitude_of(const World& world, DVec3 point) {
    return length(point) - length(world.planet()->ground_at(point));
}

TEST(CameraRig, TheChaseCameraStaysUprightAndBehindOverEitherPole) {
    const Scene scene = ok(Scene::create(ok(read_scene("earth"))));
    const World& world = scene.world();
    CameraRig rig(scene);
    for (const double pole : {1.0, -1.0}) {
        const Quat upright = pole > 0 ? Quat{} : Quat{0, 0, 1, 0};
        std::optional<DVec3> last;
        for (int metres = -60; metres <= 20; ++metres) {
            const DVec3 at = world.planet()->ground_at({0, pole * 6.4e6, static_cast<double>(metres)});
            rig.update(world, {{at, upright}}, {}, 0.1);
            const DVec3 offset = rig.camera().eye - at;
            if (metres > -10) {
                EXPECT_NEAR(rig.camera().up.y, pole, 1e-6);
                EXPECT_GT(offset.y * pole, 1);
                EXPECT_LT(offset.z, -5);
                EXPECT_LT(length(offset - *last), 0.5);
            }
            last = offset;
        }
    }
}

TEST(CameraRig, TheFreeCameraReachesOrbitAndTheGroundInSecondsAndNeverPassesThrough) {
    const Scene scene = ok(Scene::create(ok(read_scene("earth"))));
    const World& world = scene.world();
    CameraRig rig(scene);
    rig.set_mode(CameraRig::Mode::flying);
    const DVec3 start = rig.camera().eye;
    for (int frame = 0; frame < 16 * 30; ++frame)
        rig.update(world, {}, {.fly = {0, 1, 0}}, 1.0 / 30);
    EXPECT_GT(altitude_of(world, rig.camera().eye), 1e7);

    // In a hurry, at two pictures a second.
    for (int frame = 0; frame < 20; ++frame)
        rig.update(world, {}, {.fly = {0, -5, 0}}, 0.5);
    EXPECT_NEAR(altitude_of(world, rig.camera().eye), 0.35, 0.03);
    EXPECT_LT(length(rig.camera().eye - start), 20);
}

} // namespace
} // namespace scree::test
