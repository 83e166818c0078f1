// Replays against the hashes that their runs had.
#include "recording/forge.h"
#include "scene/scene_lines.h"
#include "scene/scene_runs.h"
#include "support/random.h"

#include <scree/descriptions.h>

namespace scree::test {
namespace {

using Hashes = std::pair<std::uint64_t, std::uint64_t>;

Hashes hashes_of(const Scene& scene) {
    return {scene.world().hash(), scene.physics_hash()};
}

Replay open_replay(const std::filesystem::path& file, const SceneOptions& options = {},
                   std::size_t memory = Replay::default_waypoint_memory) {
    return ok(Replay::create(ok(Recording::open(file)), options, memory));
}

/// Every moment is simulated, so no keyframe can hide a difference.
void play_through(Replay& replay) {
    while (!replay.at_end())
        ok(replay.advance());
}

/// Plays `small_yard` at random, and notes its hashes after each step.
class RandomPlayer {
public:
    RandomPlayer(std::uint64_t seed, int steps) : random_(seed) {
        ok(scene.start_recording(file, 0.75));
        hashes[0] = hashes_of(scene);
        for (int step = 0; step < steps; ++step) {
            if (random_.whole(0, 3) == 0)
                steer();
            if (random_.whole(0, 7) == 0)
                meddle();
            if (random_.whole(0, 39) == 0)
                cut();
            ok(scene.step(random_.whole(0, 9) == 0 ? std::max(random_.real(-0.03, 0.08), 0.0) : 1.0 / 60));
            hashes[ok(scene.recording_position())] = hashes_of(scene);
        }
        scene.recover_vehicle(0); // No step follows it.
        ok(scene.finish_recording());
    }

    TempFolder folder;
    std::filesystem::path file = folder / "random.rec";
    Scene scene = ok(Scene::create(small_yard()));
    std::map<std::int64_t, Hashes> hashes;

private:
    float any() { return random_.whole(0, 49) == 0 ? std::nanf("") : random_.single(-1, 1); }
    Ray at_wall() { return {{36 + random_.real(-2, 2), random_.real(0.5, 2.5), 33}, {0, -0.1f, -1}}; }

    void steer() {
        switch (random_.whole(0, 3)) {
        case 0: scene.walk(0, {{2 * any(), 2 * any()}}); break;
        case 1: scene.command_wheels(0, std::vector<WheelCommand>(4, {8 * any(), any(), any()})); break;
        default: scene.drive(0, {.throttle = std::abs(any()), .steer = any()});
        }
    }

    void meddle() {
        const auto pattern = static_cast<Pattern>(random_.whole(0, 4));
        switch (random_.whole(0, 11)) {
        case 0: ok(scene.shoot({{random_.real(10, 50), 9, random_.real(10, 50)}}, 1)); break;
        case 1: ok(scene.switch_method(at_wall())); break;
        case 2: scene.recover_vehicle(0); break;
        case 3: ok(scene.set_soil(0, ok(read_soil(any() > 0 ? "snow" : "dry-sand")))); break;
        case 4: EXPECT_FALSE(scene.shoot({}, -1)); break;
        case 5:
            ok(scene.fire({{12, 1.5, 12}, {1, -0.5f, 0}}, {.radius = 1, .depth = 4, .digs = true}));
            break;
        default: ok(scene.fire(at_wall(), {.pattern = pattern, .radius = 0.4f}));
        }
    }

    void cut() {
        switch (cuts_++ % 5) {
        case 0: quick_save_ = snapshot_of(scene); break;
        case 1: ok(scene.replace_vehicle(0, ok(read_vehicle("buggy")))); break;
        case 2: ok(scene.drop_model(wedge_, {{random_.real(10, 20), 9, 50}})); break;
        case 3: ok(restore(scene, quick_save_)); break;
        default: scene = ok(Scene::create(small_yard()));
        }
    }

    Random random_;
    int cuts_ = 0;
    SceneSnapshot quick_save_;
    std::filesystem::path wedge_ =
        folder.write("wedge.obj", "v 0 0 0\nv 2 0 0\nv 0 2 0\nv 0 0 2\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
};

TEST(Replay, GivesEachStepsHashesUnderRandomInputsAndCuts) {
    for (const std::uint64_t seed : {1, 2, 3}) {
        const RandomPlayer player(seed, 300);
        Replay replay = open_replay(player.file);
        for (const auto& [position, hashes] : player.hashes) {
            while (replay.position() < position)
                ok(replay.advance());
            ASSERT_EQ(hashes_of(replay.scene()), hashes) << "seed " << seed << ", position " << position;
        }
        play_through(replay);
        EXPECT_EQ(hashes_of(replay.scene()), hashes_of(player.scene));
        EXPECT_EQ(replay.take_warnings(), std::vector<std::string>());
        EXPECT_GE(replay.renewals(), 2);
    }
}

TEST(Replay, FollowsARollbackAndALoad) {
    const TempFolder folder;
    Scene scene = ok(Scene::create(small_yard()));
    ok(scene.start_recording(folder / "run.rec"));
    scene.drive(0, {.throttle = 1});
    run_for(scene, 0.3);
    const SceneSnapshot snapshot = snapshot_of(scene);
    ok(save_scene(capture(scene), folder / "quick.scree"));
    ok(scene.fire({{12, 1.5, 12}, {1, -0.5f, 0}}, {.radius = 1, .depth = 4, .digs = true}));
    run_for(scene, 0.3);
    ok(restore(scene, snapshot));
    run_for(scene, 0.6);
    scene = ok(load_scene(folder / "quick.scree"));
    run_for(scene, 0.1);
    ok(scene.finish_recording());

    std::filesystem::remove(folder / "quick.scree");
    Replay replay = open_replay(folder / "run.rec");
    play_through(replay);
    EXPECT_EQ(replay.take_warnings(), std::vector<std::string>());
    EXPECT_EQ(replay.renewals(), 2);
    EXPECT_NEAR(replay.time(), 1.3, 1e-9);
    EXPECT_NEAR(replay.scene().time(), 0.4, 1e-9);
    EXPECT_EQ(hashes_of(replay.scene()), hashes_of(scene));
}

TEST(Replay, ScrubbingToAnyStepGivesTheHashesThatTheRunHadThereWithinAnyMemory) {
    const RandomPlayer player(4, 300);
    for (const std::size_t memory : {std::size_t{0}, std::size_t{400'000}, Replay::default_waypoint_memory}) {
        Replay replay = open_replay(player.file, {.keep_changes = true}, memory);
        Random random(memory);
        for (int jump = 0; jump < 25; ++jump) {
            // To anywhere, and then back step by step.
            auto wanted = std::next(player.hashes.begin(), random.whole(2, 300));
            for (int back = 0; back < 2; ++back, --wanted) {
                ok(replay.seek(wanted->first));
                ASSERT_EQ(hashes_of(replay.scene()), wanted->second) << "position " << wanted->first;
                std::vector<DebugLine> lines;
                add_debug_lines(replay.scene(), {.center = {33, 0, 33}, .radius = 8}, lines);
            }
            ASSERT_LE(replay.waypoint_bytes(), memory);
        }
        ok(replay.seek(0));
        EXPECT_EQ(hashes_of(replay.scene()), player.hashes.at(0));
        EXPECT_TRUE(replay.drifts().empty());
        EXPECT_EQ(replay.waypoint_bytes() > 0, memory > 0);
    }
}

TEST(Replay, FollowsATeleportAndAResetOnAPlanet) {
    const TempFolder folder;
    Scene scene = ok(Scene::create(ok(read_scene("earth"))));
    run_for(scene, 0.5);
    ok(scene.start_recording(folder / "run.rec"));
    run_for(scene, 0.5);
    scene.reset_ground();
    ok(scene.teleport(0, {radians(-20.0), radians(130.0)}));
    run_for(scene, 1);
    ok(scene.finish_recording());

    Replay replay = open_replay(folder / "run.rec");
    play_through(replay);
    EXPECT_EQ(replay.take_warnings(), std::vector<std::string>());
    EXPECT_EQ(hashes_of(replay.scene()), hashes_of(scene));
    EXPECT_NEAR(replay.time(), 1.5, 1e-9);
}

TEST(Replay, ThatDiffersSaysSoAndTakesUpTheNextKeyframe) {
    const TempFolder folder;
    Scene scene = ok(Scene::create(small_yard()));
    ok(scene.start_recording(folder / "run.rec", 2));
    // What is done to the world behind the scene's back is as another release's physics would be.
    run_for(scene, 0.75);
    ok(scene.world().apply(Crater{{10, 0, 10}}));
    run_for(scene, 1.75);
    const Hashes after_keyframe = hashes_of(scene);
    // This moves no volume, so only the whole hash can tell.
    ok(scene.world().apply(Edit{.pose = {{36, 1, 28}}, .operation = Operation::paint, .material = 0}));
    run_for(scene, 0.2);
    ok(scene.finish_recording());

    Replay replay = open_replay(folder / "run.rec");
    while (replay.position() < 150)
        ok(replay.advance());
    EXPECT_EQ(hashes_of(replay.scene()), after_keyframe);
    play_through(replay);
    EXPECT_EQ(hashes_of(replay.scene()), hashes_of(scene));
    const std::vector<std::string> warnings = replay.take_warnings();
    ASSERT_EQ(warnings.size(), 2);
    EXPECT_TRUE(warnings[0].starts_with("at 1.00 s") && warnings[0].ends_with("keyframe at 2.00 s"))
        << warnings[0];
    EXPECT_TRUE(warnings[1].starts_with("at 2.70 s")) << warnings[1];
}

TEST(Recording, FindsTimesAcrossBlocksAndStaysSmall) {
    const TempFolder folder;
    Scene scene = ok(Scene::create({.terrain = {.size = 32}}));
    ok(scene.start_recording(folder / "run.rec"));
    run_for(scene, 65);
    ok(scene.finish_recording());

    Recording recording = ok(Recording::open(folder / "run.rec"));
    EXPECT_EQ(recording.length(), 3900);
    EXPECT_EQ(recording.keyframes().size(), 8);
    for (const std::int64_t position : {0, 1, 599, 600, 601, 3899, 3900}) {
        const double time = static_cast<double>(position) / 60;
        EXPECT_NEAR(ok(recording.time_at(position)), time, 1e-9);
        EXPECT_EQ(ok(recording.position_at(time)), position);
        EXPECT_EQ(ok(recording.position_at(time - 0.01)), position);
    }
    EXPECT_EQ(ok(recording.position_at(1e9)), 3900);
    EXPECT_LT(std::filesystem::file_size(folder / "run.rec"), 16'000);
}

TEST(Recording, AFloodOfInputsBetweenTwoStepsBecomesACut) {
    const TempFolder folder;
    Scene scene = ok(Scene::create(small_yard()));
    ok(scene.start_recording(folder / "run.rec"));
    for (const int inputs : {4094, 4095, 50'000}) {
        for (int i = 1; i <= inputs; ++i)
            scene.drive(0, {.throttle = 1, .steer = static_cast<float>(i % 7) / 7});
        run_for(scene, 0.2);
    }
    ok(scene.finish_recording());
    Replay replay = open_replay(folder / "run.rec");
    play_through(replay);
    EXPECT_EQ(replay.renewals(), 2);
    EXPECT_TRUE(replay.drifts().empty());
    EXPECT_EQ(hashes_of(replay.scene()), hashes_of(scene));
}

TEST(Recording, ThatIsNotFinishedLeavesTheOldFileAndNothingElse) {
    const TempFolder folder;
    const auto file = folder.write("run.rec", "the old one");
    {
        Scene scene = ok(Scene::create(small_yard()));
        EXPECT_TRUE(fails_with(scene.start_recording(folder / "nowhere" / "run.rec"), "cannot be written"));
        ok(scene.start_recording(file, 0.1));
        EXPECT_TRUE(fails_with(scene.start_recording(file), "already"));
        run_for(scene, 0.5);
        EXPECT_EQ(contents(file), "the old one");
    }
    EXPECT_EQ(contents(file), "the old one");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

} // namespace
} // namespace scree::test
