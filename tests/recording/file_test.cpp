// Recordings as stored bytes: old ones, and bad ones.
#include "core/fail.h"
#include "io/files.h"
#include "recording/forge.h"
#include "scene/scene_runs.h"
#include "support/random.h"

#include <scree/descriptions.h>

#include <ranges>

namespace scree::test {
namespace {

using recording::Kind;

const std::filesystem::path tests_folder = SCREE_TESTS_FOLDER;
const std::filesystem::path fixture = tests_folder / "recording" / "version-1.rec";

/// Every kind of input and of record. It ends on a planet.
void record_sample(const std::filesystem::path& file) {
    Scene scene = ok(Scene::create(small_yard()));
    ok(scene.start_recording(file, 0.5));
    scene.drive(0, {.throttle = 1, .steer = 0.25f});
    scene.walk(0, {{1, -0.5}});
    ok(scene.fire({{36, 1, 33}, {0, 0, -1}}, {.pattern = Pattern::punch, .radius = 0.3f}));
    run_for(scene, 0.6);
    ok(scene.shoot({{12, 5, 12}}, 0.5));
    ok(scene.fire({{12, 1.5, 46}, {1, -0.5f, 0}}, {.radius = 0.5f, .depth = 1, .digs = true}));
    ok(scene.set_soil(0, ok(read_soil("snow"))));
    scene.command_wheels(0, std::vector<WheelCommand>(4, {.speed = 3}));
    ok(scene.switch_method({{35, 1.5, 33}, {0, 0, -1}}));
    run_for(scene, 0.2);
    scene.reset_ground();
    run_for(scene, 0.1);

    scene = ok(Scene::create(ok(read_scene("earth"))));
    run_for(scene, 0.05);
    ok(scene.teleport(0, {radians(46.5), radians(8.001)}));
    run_for(scene, 0.05);
    scene.recover_vehicle(0);
    ok(scene.finish_recording());
}

// Only a new format version gets a new fixture. The old ones stay as they are.
TEST(RecordingFile, DISABLED_WriteTheFixtureAndTheFuzzersSeeds) {
    record_sample(fixture);
    const std::filesystem::path corpus = tests_folder / "fuzz" / "corpus" / "recording";
    create_directories(corpus);
    std::vector<LooseRecord> records = records_in(bytes_of(contents(fixture)));
    for (int number = 0; auto& [head, body] : records) {
        if (head.kind != Kind::inputs) {
            body.clear();
            continue;
        }
        body = ok(decompressed(body, recording::max_block_bytes));
        ok(write_whole(corpus / fmt::format("inputs-{}", number++), text_of(body)));
    }
    ok(write_whole(corpus / "records", file_of(records)));
}

TEST(RecordingFile, Version1OpensWholeAndEndsAsItWasRecorded) {
    Replay replay = ok(Replay::create(ok(Recording::open(fixture))));
    Recording& recording = replay.recording();
    EXPECT_EQ(recording.length(), 62);
    EXPECT_NEAR(recording.seconds(), 1, 1e-9);

    // This release's physics may differ, but its keyframes must be what they were.
    for (const Recording::Record& keyframe : recording.keyframes()) {
        while (replay.position() < keyframe.position)
            ok(replay.advance());
        EXPECT_EQ(replay.scene().world().hash(), keyframe.head.hash) << keyframe.position;
    }
    EXPECT_NEAR(lat_lon_of(replay.scene().vehicle(0).pose.position).longitude, radians(8.001), 1e-6);
    for (const Recording::Record& keyframe : std::views::reverse(recording.keyframes())) {
        ok(replay.seek(keyframe.position));
        EXPECT_EQ(replay.scene().world().hash(), keyframe.head.hash) << keyframe.position;
    }

    const auto first = ok(recording.inputs_after(0));
    ASSERT_EQ(first.size(), 4);
    EXPECT_EQ(std::get<input::Drive>(first[0].what).controls.steer, 0.25f);
    EXPECT_EQ(std::get<input::Walk>(first[1].what).velocity.z, -0.5);
    EXPECT_EQ(std::get<input::Fire>(first[2].what).weapon.pattern, Pattern::punch);
    EXPECT_EQ(std::get<input::Step>(first[3].what).dt, 1.0 / 60);
}

class BadRecording : public testing::Test {
protected:
    /// A scene, inputs, a keyframe, more inputs, a keyframe, and the end.
    void SetUp() override {
        const TempFolder folder;
        Scene scene = ok(Scene::create(small_yard()));
        ok(scene.start_recording(folder / "run.rec", 0.1));
        scene.drive(0, {.throttle = 1});
        ok(scene.fire({{36, 1, 33}, {0, 0, -1}}, {.radius = 0.3f}));
        run_for(scene, 0.2);
        ok(scene.finish_recording());
        good = contents(folder / "run.rec");
        records = records_in(bytes_of(good));
        ASSERT_EQ(file_of(records), good);
        ASSERT_EQ(records.size(), 6);
    }

    static Result<Replay> played(const std::string& bytes) {
        auto replay = replay_of(bytes);
        while (replay && !replay->at_end())
            SCREE_TRY(replay->advance());
        return replay;
    }
    Result<Replay> played_with(const std::vector<SceneInput>& inputs) const {
        ByteWriter out;
        for (const SceneInput& input : inputs)
            out(input);
        return played(file_of({records[0], inputs_record(out.bytes()), records[4], records[5]}));
    }

    std::string good;
    std::vector<LooseRecord> records;
};

TEST_F(BadRecording, CutShortOrChangedAnywhereItIsRefusedAsItIsOpened) {
    for (std::size_t size = 0; size < good.size(); ++size)
        ASSERT_TRUE(fails_with(replay_of(good.substr(0, size)), "forged.rec: it is truncated")) << size;
    for (std::size_t at = recording::header_size; at < good.size(); ++at) {
        std::string bad = good;
        bad[at] = static_cast<char>(bad[at] ^ 1 << at % 8);
        ASSERT_TRUE(fails_with(replay_of(bad), "checksum")) << at;
    }
    EXPECT_TRUE(fails_with(replay_of(good + "x"), "bytes follow its end"));
    const std::size_t start = recording::header_size + recording::Head::size + records[0].body.size();
    EXPECT_TRUE(
        fails_with(replay_of(good.erase(start, recording::Head::size + records[1].body.size())), "checksum"));
}

TEST_F(BadRecording, ANewerOneOrAnotherFileIsNamedAsSuch) {
    good[8] = 2;
    EXPECT_TRUE(fails_with(replay_of(good), "newer version of Scree: its format version is 2"));
    EXPECT_TRUE(fails_with(replay_of(text_of(records[0].body)), "not a recording"));
    EXPECT_TRUE(fails_with(Recording::open("no-such.rec"), "no-such.rec"));
}

TEST_F(BadRecording, RecordsOutOfPlaceOrTooLargeAreRefused) {
    const auto picked = [&](std::initializer_list<int> indices) {
        std::vector<LooseRecord> some;
        for (const int index : indices)
            some.push_back(records[index]);
        return played(file_of(some));
    };
    EXPECT_TRUE(fails_with(picked({1, 2, 5}), "no scene comes before it"));
    EXPECT_TRUE(fails_with(picked({0, 1, 5}), "no keyframe comes before the end"));
    EXPECT_TRUE(fails_with(picked({0, 1, 2, 2, 5}), "repeats a keyframe"));
    EXPECT_TRUE(picked({0, 5}));

    records[1].head.moments = 7;
    EXPECT_TRUE(fails_with(played(file_of(records)), "the record at byte"));
    records[1].head.moments = 1'000'000'000;
    EXPECT_TRUE(fails_with(played(file_of(records)), "too long"));
    records[1] = {records[3].head, compressed(std::vector<std::byte>(recording::max_block_bytes + 1))};
    EXPECT_FALSE(played(file_of(records)));
    EXPECT_TRUE(fails_with(played_with({{input::Step{2}}, {input::Step{0}}, {input::Rest{}}}), "damaged"));
    std::vector<SceneInput> flood(5000, {input::Recover{}});
    flood.push_back({input::Rest{}});
    EXPECT_TRUE(fails_with(played_with(flood), "too many inputs"));
}

TEST_F(BadRecording, AnInputThatTheSceneRefusesIsReportedAndTheKeyframeTakenUp) {
    for (const SceneInput& input : std::vector<SceneInput>{{input::Drive{1}},
                                                           {input::CommandWheels{-1}},
                                                           {input::Walk{7}},
                                                           {input::Recover{1 << 30}},
                                                           {input::Teleport{}},
                                                           {input::SetSoil{3}},
                                                           {input::Shoot{{}, 1e9}}}) {
        Replay replay = ok(played_with({input, {input::Step{0.01}}}));
        ASSERT_EQ(replay.drifts().size(), 1);
        EXPECT_FALSE(replay.drifts().begin()->second.cause.starts_with("its hash")) << input.what.index();
        EXPECT_EQ(replay.scene().world().hash(), records[4].head.hash);
    }
}

TEST_F(BadRecording, InputsAtTheEndsOfTheirRangesLeaveTheBodiesFinite) {
    constexpr float infinite = std::numeric_limits<float>::infinity();
    for (const SceneInput& input : std::vector<SceneInput>{
             {input::Step{1e-300}},
             {input::Step{1e-42}},
             {input::Step{1e-20}},
             {input::Step{1e-9}},
             {input::Drive{0, {infinite, -infinite, infinite, -infinite, infinite}}},
             {input::CommandWheels{0, std::vector<WheelCommand>(4, {infinite, -infinite, infinite})}},
             {input::CommandWheels{0, std::vector<WheelCommand>(99, {{}, infinite, 1e30f})}},
             {input::CommandWheels{0, {}}},
             {input::Walk{0, {1e150, -1e150}}},
             {input::Walk{0, {1e30, 0}}},
             {input::Walk{0, {1e-200, 0}}},
             {input::Fire{{{36, 1, 33}, {0, 0, -3e38f}}, {.radius = 0.3f}}},
             {input::Fire{{{36, 1, 33}, {0, 0, -1e-40f}}, {.radius = 0.3f}}},
             {input::Fire{{{12, 1e300, 12}}, {.radius = 0.5f, .digs = true}}}}) {
        SCOPED_TRACE(testing::Message() << "input " << input.what.index() << ", " << input.seconds() << " s");
        Scene scene = ok(Scene::create(small_yard()));
        scene.drive(0, {.throttle = 1});
        run_for(scene, 0.1);
        std::ignore = give(scene, input);
        EXPECT_NO_THROW(run_for(scene, 0.1));
        EXPECT_LT(length(scene.vehicle(0).pose.position - DVec3{30, 0, 40}), 5);
        EXPECT_LT(length(scene.walker(0).pose.position - DVec3{22, 0, 36}), 30);
        EXPECT_TRUE(restore(scene, snapshot_of(scene)));
    }
}

TEST_F(BadRecording, MutatedInputsAreRefusedOrPlayedToTheRecordedEnd) {
    const std::vector<std::byte> inputs = ok(decompressed(records[1].body, recording::max_block_bytes));
    Random random(5);
    int refused = 0;
    constexpr int rounds = 80;
    for (int round = 0; round < rounds; ++round) {
        std::vector<std::byte> bad = inputs;
        for (int flips = random.whole(1, 3); flips > 0; --flips)
            bad[random.whole(0, static_cast<int>(bad.size()) - 1)] =
                static_cast<std::byte>(random.whole(0, 255));
        records[1] = inputs_record(bad);
        if (const auto replay = played(file_of(records)))
            ASSERT_EQ(replay->scene().world().hash(), records[4].head.hash) << round;
        else
            ++refused;
    }
    EXPECT_GT(refused, 0);
    EXPECT_LT(refused, rounds);
}

} // namespace
} // namespace scree::test
