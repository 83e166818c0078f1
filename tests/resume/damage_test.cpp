// Snapshots and saves of a scene that lack a part, are damaged, or are of another scene.
#include "resume/fingerprint.h"
#include "resume/mutation.h"
#include "resume/playground.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/descriptions.h>

namespace scree::test {
namespace {

using Bytes = std::vector<std::byte>;
using Block = SceneSnapshot::Block;

constexpr double dt = 1.0 / 60;

template <class Change>
SceneSnapshot changed(SceneSnapshot snapshot, Block SceneSnapshot::* block, const Change& change) {
    Bytes bytes = *(snapshot.*block);
    change(bytes);
    snapshot.*block = std::make_shared<const Bytes>(std::move(bytes));
    return snapshot;
}

/// A scene that has gone on a little since its snapshot.
class Damage : public testing::Test {
protected:
    Damage() {
        ok(scene.step(0.75));
        snapshot = snapshot_of(scene);
        ok(scene.step(0.1));
        live = fingerprint_of(scene);
    }

    testing::AssertionResult refused(const SceneSnapshot& bad, std::string_view words) {
        if (auto failed = fails_with(restore(scene, bad), words); !failed)
            return failed;
        if (fingerprint_of(scene) != live)
            return testing::AssertionFailure() << "the scene has changed";
        return testing::AssertionSuccess();
    }

    /// Empty if it was restored exactly.
    std::string warning_on_restoring(const SceneSnapshot& odd) {
        ok(restore(scene, odd));
        const std::vector<std::string> warnings = scene.take_warnings();
        return warnings.empty() ? "" : warnings[0];
    }

    Scene scene = ok(Scene::create(playground()));
    SceneSnapshot snapshot;
    Fingerprint live{};
};

void expect_alike(const Scene& a, const Scene& b, double metres) {
    for (int i = 0; i < 3; ++i) {
        EXPECT_LT(length(a.vehicle(i).pose.position - b.vehicle(i).pose.position), metres) << i;
        EXPECT_NEAR(a.vehicle(i).speed, b.vehicle(i).speed, 0.1) << i;
        EXPECT_NEAR(a.vehicle(i).rpm, b.vehicle(i).rpm, 0.1 * b.vehicle(i).rpm) << i;
        EXPECT_EQ(a.vehicle(i).gear, b.vehicle(i).gear) << i;
    }
    EXPECT_LT(length(a.prop_pose(0).position - b.prop_pose(0).position), metres);
    for (std::size_t figure = 0; figure < 2; ++figure)
        EXPECT_LT(length(a.figures()[figure][0].pose.position - b.figures()[figure][0].pose.position),
                  metres);
    ASSERT_TRUE(std::ranges::equal(a.world().solids(), b.world().solids()));
    for (const SolidId id : a.world().solids()) {
        const auto center = [&](const Scene& scene) {
            const SolidState& state = *scene.world().solid(id);
            return from_local(state.pose, state.solid.mass_properties().center);
        };
        EXPECT_LT(length(center(a) - center(b)), metres) << id.index;
    }
}

TEST_F(Damage, ASaveWithoutJoltsStateLoadsWholeAndGoesOnAlike) {
    SaveFile save = ok(SaveFile::from_bytes(save_to_bytes(scene)));
    ASSERT_NE(save.find("scree.jolt"), nullptr);
    save.remove("scree.jolt");
    Scene loaded = load(save);
    EXPECT_EQ(loaded.world().hash(), live.hash);
    EXPECT_EQ(fingerprint_of(loaded).scene, live.scene);
    expect_alike(loaded, scene, 1e-5);

    // In this time, the truck would be 5 cm off if it had lost its speed.
    ASSERT_GT(scene.vehicle(0).speed, 1);
    ASSERT_GT(scene.world().solid_totals().loose, 5);
    ok(scene.step(0.05));
    ok(loaded.step(0.05));
    expect_alike(loaded, scene, 0.02);
    ok(loaded.step(1));
    EXPECT_EQ(loaded.bodies_lost(), 0);
}

TEST_F(Damage, JoltsStateFromAnotherBuildOrMomentIsLeftOutWithAWarning) {
    const Block later = snapshot_of(scene).exact;
    EXPECT_EQ(warning_on_restoring(snapshot), "");
    const std::uint64_t hash = scene.world().hash();
    const DVec3 truck = scene.vehicle(0).pose.position;

    const SceneSnapshot foreign =
        changed(snapshot, &SceneSnapshot::exact, [](Bytes& b) { b[1] ^= std::byte{1}; });
    EXPECT_FALSE(resumes_exactly(foreign));
    EXPECT_TRUE(warning_on_restoring(foreign).find("another build of Jolt") != std::string::npos);

    SceneSnapshot mixed = snapshot;
    mixed.exact = later;
    for (const SceneSnapshot& odd :
         {mixed, changed(snapshot, &SceneSnapshot::exact, [](Bytes& b) { b.pop_back(); })}) {
        EXPECT_TRUE(warning_on_restoring(odd).find("could not be used") != std::string::npos);
        EXPECT_EQ(scene.world().hash(), hash);
        ok(scene.step(dt));
        EXPECT_LT(length(scene.vehicle(0).pose.position - truck), 0.06);
    }
}

TEST_F(Damage, ABlockThatIsCutShortTooLongOrNewerIsRefusedWithTheCause) {
    for (const auto& [block, name] : {std::pair(&SceneSnapshot::scene, "the snapshot of the scene"),
                                      std::pair(&SceneSnapshot::bodies, "the snapshot of the bodies")}) {
        for (std::size_t size = 0; size < (snapshot.*block)->size(); size += 1 + size / 16)
            ASSERT_TRUE(refused(changed(snapshot, block, [&](Bytes& b) { b.resize(size); }), name)) << size;
        EXPECT_TRUE(refused(changed(snapshot, block, [](Bytes& b) { b.pop_back(); }), "ends too soon"));
        EXPECT_TRUE(
            refused(changed(snapshot, block, [](Bytes& b) { b.emplace_back(); }), "more after its end"));
        EXPECT_TRUE(
            refused(changed(snapshot, block, [](Bytes& b) { b[0] = std::byte{2}; }), "later version"));
        // Each starts with a double.
        EXPECT_TRUE(
            refused(changed(snapshot, block, [](Bytes& b) { b[7] = b[8] = std::byte{0xff}; }), "NaN"));
        EXPECT_TRUE(refused(changed(snapshot, block, [](Bytes& b) { b[8] = std::byte{0x70}; }), "too large"));
    }
    EXPECT_TRUE(refused({}, "must have a world"));
}

TEST_F(Damage, ASnapshotOfAnotherSceneIsRefusedWithTheCause) {
    const auto other = [](const std::string& change) {
        return snapshot_of(ok(Scene::create(with(playground(), {change}))));
    };
    EXPECT_TRUE(refused(other("vehicles=[]"), "other vehicles"));
    EXPECT_TRUE(refused(other("walkers=[]"), "other walkers"));
    EXPECT_TRUE(refused(other("props=[]"), "other props"));
    EXPECT_TRUE(refused(other("terrain.size=50"), "made differently"));
}

TEST_F(Damage, ARefusalThatComesAfterVehiclesWereReplacedPutsThemBack) {
    const SceneSnapshot before = snapshot_of(scene);
    ok(scene.step(0.1));
    const Fingerprint expected = fingerprint_of(scene);
    ok(scene.replace_vehicle(0, ok(read_vehicle("dozer"))));
    const SceneSnapshot bad =
        changed(snapshot_of(scene), &SceneSnapshot::bodies, [](Bytes& b) { b.pop_back(); });
    ok(restore(scene, before));
    EXPECT_TRUE(refused(bad, "the snapshot of the bodies"));
    EXPECT_EQ(scene.def().vehicles[0].def.name, playground().vehicles[0].def.name);
    ok(scene.step(0.1));
    EXPECT_EQ(fingerprint_of(scene), expected);
}

TEST_F(Damage, AtRandomIsRefusedUntouchedOrElseRunsAndCanBeRolledBack) {
    const SceneSnapshot before = snapshot_of(scene);
    ok(scene.step(dt));
    const Fingerprint expected = fingerprint_of(scene);
    ok(restore(scene, before));

    Random random(1);
    constexpr int tries = 300;
    int refusals = 0;
    for (int i = 0; i < tries; ++i) {
        std::array<std::uint8_t, 4> edit{};
        std::ranges::generate(edit, [&] { return static_cast<std::uint8_t>(random.whole(0, 255)); });
        edit[0] &= i % 8 == 0 ? 0xff : 3; // Most overwrite one byte.
        if (!restore(scene, mutated(snapshot, edit))) {
            ++refusals;
            ASSERT_EQ(fingerprint_of(scene), live) << i;
            continue;
        }
        std::ignore = scene.step(3 * dt);
        ok(restore(scene, before));
        ok(scene.step(dt));
        ASSERT_EQ(fingerprint_of(scene), expected) << i;
        ok(restore(scene, before));
    }
    EXPECT_GT(refusals, tries / 10);
    EXPECT_LT(refusals, tries - tries / 10);
}

} // namespace
} // namespace scree::test
