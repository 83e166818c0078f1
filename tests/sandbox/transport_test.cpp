#include "recording/forge.h"
#include "sandbox/transport.h"
#include "scene/scene_runs.h"

namespace scree::test {
namespace {

/// Of two seconds at 60 Hz.
class TransportTest : public testing::Test {
protected:
    static Replay recorded() {
        const TempFolder folder;
        Scene scene = ok(Scene::create({.terrain = {.size = 32}}));
        ok(scene.start_recording(folder / "run.rec"));
        run_for(scene, 2);
        ok(scene.finish_recording());
        return ok(replay_of(contents(folder / "run.rec")));
    }

    /// On a machine that has time for so many steps in a frame.
    void frame(double seconds, int steps = 1000) {
        ok(transport.update(
            seconds, [&] { return steps > 0; },
            [&] {
                --steps;
                return replay.advance();
            }));
    }

    Replay replay = recorded();
    Transport transport{replay};
};

TEST_F(TransportTest, KeepsToItsSpeedAndBlendsWithinASlowStep) {
    for (int i = 0; i < 10; ++i)
        frame(0.049);
    EXPECT_EQ(replay.position(), 30);
    transport.go_to(30);
    frame(0.1);
    transport.change_speed(-2);
    frame(1.0 / 60);
    EXPECT_EQ(replay.position(), 31);
    EXPECT_NEAR(transport.lag(), 0.75, 1e-5);
    transport.change_speed(100);
    frame(1);
    frame(1);
    EXPECT_TRUE(replay.at_end() && !transport.playing());
    transport.toggle();
    frame(0.1);
    EXPECT_EQ(replay.position(), 0);
}

TEST_F(TransportTest, GoesToTheNearestStep) {
    for (const auto& [steps, nearest] : {std::pair(30.4, 30), {30.6, 31}, {-7.0, 0}, {500.0, 120}}) {
        transport.go_to_time(steps / 60);
        frame(0);
        EXPECT_EQ(replay.position(), nearest);
    }
}

TEST_F(TransportTest, ASlowMachinePlaysSlowlyAndSpreadsASeekOverFrames) {
    frame(0.5, 4);
    frame(0.01);
    EXPECT_EQ(replay.position(), 5);
    transport.step_by(20);
    transport.step_by(-1);
    frame(0.1, 10);
    EXPECT_TRUE(transport.seeking());
    EXPECT_NEAR(transport.goal_time(), 0.4, 1e-9);
    frame(0.1, 10);
    frame(0.1, 10);
    EXPECT_EQ(replay.position(), 24);
    EXPECT_FALSE(transport.seeking() || transport.playing());
}

} // namespace
} // namespace scree::test
