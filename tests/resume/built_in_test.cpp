// Ten seconds of every built-in scene, run in each of the ways that must not matter.
//
// One run serves for several ways at once. A difference cannot cancel another in a hash, so it is as strict
// as a run for each.
#include "io/descriptions/built_in.h"
#include "resume/fingerprint.h"
#include "scene/recording/replay.h"
#include "scene/scene_runs.h"
#include "support/executors.h"
#include "support/files.h"

#include <gtest/gtest.h>

namespace scree::test {
namespace {

constexpr int seconds = 10;

/// After each second.
using Course = std::vector<Fingerprint>;

std::vector<std::string> built_in_scenes() {
    std::vector<std::string> names;
    for (const BuiltIn& built_in : built_ins())
        if (built_in.kind == "scene")
            names.emplace_back(built_in.name);
    return names;
}

/// On one thread, with SIMD.
Course run_straight(const SceneDef& def, const std::filesystem::path& recording) {
    Scene scene = ok(Scene::create(def));
    ok(scene.start_recording(recording, 2 * seconds));
    Course course(seconds);
    for (Fingerprint& fingerprint : course) {
        run_for(scene, 1);
        fingerprint = fingerprint_of(scene);
    }
    ok(scene.finish_recording());
    return course;
}

void check_saved_halfway_shuffled_and_scalar(const SceneDef& def, const Course& straight) {
    ShufflingExecutor shuffling;
    const SceneOptions options{.executor = &shuffling, .scalar = true};
    Scene scene = ok(Scene::create(def, options));
    for (int second = 1; second <= seconds; ++second) {
        run_for(scene, 1);
        ASSERT_EQ(fingerprint_of(scene), straight[second - 1])
            << "shuffled and scalar, at " << second << " s";
        if (second == seconds / 2) {
            scene = saved_and_loaded(scene, options);
            ASSERT_EQ(fingerprint_of(scene), straight[second - 1]) << "as it was loaded";
        }
    }
    EXPECT_EQ(scene.world().simd(), "scalar");
}

/// It takes no snapshot on the way, so it also shows that those of the other runs changed nothing.
void check_replayed_on_two_threads(const std::filesystem::path& recording, const Course& straight) {
    Replay replay = ok(Replay::create(ok(Recording::open(recording)), {.threads = 2}, 0));
    while (!replay.at_end())
        ok(replay.advance());
    // A replay that differs takes up the last keyframe, and warns.
    EXPECT_EQ(replay.take_warnings(), std::vector<std::string>());
    EXPECT_EQ(replay.position(), 60 * seconds);
    EXPECT_EQ(fingerprint_of(replay.scene()), straight.back()) << "replayed on two threads";
}

class BuiltInScene : public testing::TestWithParam<std::string> {};

TEST_P(BuiltInScene, GivesTheSameHashesSavedReplayedThreadedShuffledAndScalar) {
    const TempFolder folder;
    const SceneDef def = ok(read_scene(GetParam()));
    const Course straight = run_straight(def, folder / "run.rec");
    check_saved_halfway_shuffled_and_scalar(def, straight);
    check_replayed_on_two_threads(folder / "run.rec", straight);
}

INSTANTIATE_TEST_SUITE_P(Every, BuiltInScene, testing::ValuesIn(built_in_scenes()),
                         [](const auto& scene) { return scene.param; });

} // namespace
} // namespace scree::test
