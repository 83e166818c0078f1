// A scene's description and assets in a save, and saving in the background.
#include "io/descriptions/built_in.h"
#include "io/descriptions/scene_file.h"
#include "io/saves/stored_defs.h"
#include "scene/player_plan.h"
#include "scene/saves/background_saver.h"
#include "support/files.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/descriptions.h>

#include <sys/stat.h>

namespace scree::test {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::byte>;

const fs::path fixtures = SCREE_SAVE_FIXTURES;

Bytes stored(const auto&... values) {
    ByteWriter out;
    out(values...);
    return out.take();
}

Result<SceneDef> description_in(const Bytes& bytes) {
    ByteReader in(bytes, 1 << 24);
    const auto def = in.read<SceneDef>();
    return in.finish().and_then([&] { return validate(def); }).map([&] { return SceneDef(def); });
}

void run(Scene& scene, int steps) {
    for (int i = 0; i < steps; ++i)
        ok(scene.step(1.0 / 60));
}

TEST(StoredDescription, OfEachBuiltInSceneComesBackBitForBit) {
    for (const BuiltIn& built_in : built_ins()) {
        if (built_in.kind != "scene")
            continue;
        const SceneDef def = ok(read_scene(built_in.name));
        const SceneDef back = ok(description_in(stored(def)));
        EXPECT_EQ(stored(back), stored(def)) << built_in.name;
        EXPECT_EQ(back.soils, def.soils) << built_in.name;
        EXPECT_EQ(solids_of(back).solids.size(), solids_of(def).solids.size()) << built_in.name;
    }
}

TEST(StoredDescription, IsRefusedOrValidHoweverItIsChanged) {
    Random random(1);
    int refused = 0;
    for (const char* name : {"mud", "blobs", "earth", "beach"}) {
        const Bytes good = stored(ok(read_scene(name)));
        for (int i = 0; i < 500; ++i) {
            Bytes bytes = good;
            const int at = random.whole(0, static_cast<int>(bytes.size()) - 1);
            bytes[at] = static_cast<std::byte>(random.whole(0, 255));
            if (const auto def = description_in(bytes))
                EXPECT_TRUE(description_in(stored(*def)));
            else
                ++refused;
            bytes.resize(at);
            EXPECT_FALSE(description_in(bytes));
        }
    }
    EXPECT_GT(refused, 200);
}

TEST(StoredDescription, CannotBeNestedWithoutEnd) {
    SceneSolid solid;
    BlockDef* innermost = &solid.source.blocks.emplace_back();
    for (int depth = 0; depth < 100; ++depth)
        innermost = &innermost->blocks.emplace_back();
    const SceneDef def{.solids = std::make_shared<SolidsDef>(SolidsDef{.solids = {solid}})};
    EXPECT_TRUE(fails_with(description_in(stored(def)), "nested too deeply"));
}

TEST(SceneSave, HoldsTheBuiltInMaterialsAndAReplacedVehicle) {
    const TempFolder folder;
    ok(save_scene(capture(ok(Scene::create(ok(read_scene(fixtures / "scenes/convex.json"))))), folder / "a"));
    const SceneDef wall = ok(read_saved_scene(folder / "a")).def;
    EXPECT_EQ(std::ranges::count(wall.solids->materials, "brick", &SceneMaterial::name), 1);

    Scene scene = ok(Scene::create(ok(read_scene(fixtures / "scenes/ruts.json"))));
    run(scene, 30);
    VehicleDef buggy = ok(read_vehicle("buggy"));
    buggy.mass = 777.7f;
    ok(scene.replace_vehicle(0, buggy));
    run(scene, 30);
    ok(save_scene(capture(scene), folder / "b"));
    Scene loaded = ok(load_scene(folder / "b"));
    EXPECT_EQ(loaded.def().vehicles[0].def.mass, 777.7f);
    run(scene, 30);
    run(loaded, 30);
    EXPECT_EQ(loaded.world().hash(), scene.world().hash());
    EXPECT_EQ(loaded.physics_hash(), scene.physics_hash());
}

TEST(SceneSave, IsTheSameBytesOnAnyNumberOfThreadsAndAfterALoad) {
    const TempFolder folder;
    const SavedScene saved = ok(read_saved_scene(fixtures / "v1/vehicles.scree"));
    ok(save_scene(capture(ok(resume(saved))), folder / "one"));
    ok(save_scene(capture(ok(load_scene(folder / "one", {.threads = 3}))), folder / "three", 3));
    EXPECT_TRUE(contents(folder / "one") == contents(folder / "three"));
}

TEST(SceneSave, KnowsWhetherThePlayerHadTakenTheControls) {
    for (const char* name : {"v1/ruts.scree", "v1/figures.scree"}) {
        Scene scene = ok(load_scene(fixtures / name));
        EXPECT_TRUE(player_follows_plan(scene)) << name;
        if (scene.def().vehicles.empty())
            scene.walk(0, {});
        else
            scene.drive(0, {});
        EXPECT_FALSE(player_follows_plan(ok(resume(capture(scene))))) << name;
    }
}

TEST(SceneSave, RefusesANewerChunkAndSkipsAnUnknownOne) {
    const fs::path file = fixtures / "v1/ruts.scree";
    SaveFile chunks = ok(SaveFile::read(file));
    ok(chunks.put({"a.mod", 99, Bytes(3)}));
    EXPECT_TRUE(from_chunks(chunks, file));
    for (const char* name :
         {"scree.description", "scree.assets", "scree.scene", "scree.bodies", "scree.world"}) {
        SaveFile newer = chunks;
        SaveChunk chunk = *newer.find(name);
        chunk.version = 1000;
        ok(newer.put(chunk));
        EXPECT_TRUE(fails_with(from_chunks(newer, file), "needs a newer")) << name;
        newer.remove(name);
        EXPECT_TRUE(fails_with(from_chunks(newer, file), "ruts.scree: it ")) << name;
    }
}

/// A project with a map, a mesh and images, under names with spaces and accents.
class Assets : public testing::Test {
protected:
    void SetUp() override {
        fs::create_directories(project / "saves");
        fs::copy(fixtures / "assets", project / "assets");
        fs::copy(fixtures / "scenes", project / "scenes");
    }
    Scene make_scene() const {
        return ok(Scene::create(ok(read_scene(project / "scenes/assets.json")), {.threads = 2}));
    }
    /// With the description's map, and the list of assets, replaced.
    Result<SavedScene> tampered(const fs::path& map, bool listed) const {
        SaveFile chunks = ok(to_chunks(capture(make_scene()), file));
        const SceneDef def{.terrain = {.kind = TerrainKind::file, .file = map}};
        ok(chunks.put({"scree.description", 1, stored(def, 0U)}));
        ok(chunks.put({"scree.assets", 1, listed ? stored(1U, map, 0U, 0U) : stored(0U)}));
        return from_chunks(chunks, file);
    }

    TempFolder folder;
    fs::path project = folder / u8"mon été";
    fs::path file = project / u8"saves/jour 1 é.scree";
};

TEST_F(Assets, AreFoundWhenTheWholeFolderHasMoved) {
    SceneDef def = ok(read_scene(project / "scenes/assets.json"));
    const auto solids = std::make_shared<SolidsDef>(*def.solids);
    solids->materials = {{{.name = "poster"}, project / "assets/check.png"},
                         {{.name = "unused"}, project / "assets/gone.png"}};
    solids->solids.push_back(
        {.source = {.material = "poster", .blocks = {BlockDef{}}}, .placement = {{{8, 8}}}});
    def.solids = solids;
    Scene scene = ok(Scene::create(def));
    run(scene, 10);
    ok(save_scene(capture(scene), file));
    fs::create_directories(folder / "deeper");
    fs::rename(project, folder / "deeper/elsewhere");

    const Scene loaded = ok(load_scene(folder / "deeper/elsewhere/saves" / file.filename()));
    EXPECT_EQ(loaded.world().hash(), scene.world().hash());
    const WorldRayHit poster = loaded.world().cast_ray({{8, 200, 8}, {0, -1, 0}});
    EXPECT_NE(loaded.image(loaded.world().material(poster.material).texture), nullptr);

    ok(save_scene(capture(loaded), folder / "again.scree"));
    EXPECT_EQ(ok(load_scene(folder / "again.scree")).world().hash(), scene.world().hash());
}

TEST_F(Assets, AreFoundThroughALinkedFolder) {
    fs::create_directory_symlink(project / "scenes", folder / "link");
    ok(save_scene(capture(ok(Scene::create(ok(read_scene(folder / "link/assets.json"))))),
                  folder / "a.scree"));
    EXPECT_TRUE(load_scene(folder / "a.scree"));
}

TEST_F(Assets, EachIsNamedIfItIsMissingOrChanged) {
    ok(save_scene(capture(make_scene()), file));
    for (const std::string name :
         {"map.asc", "map.prj", "crate.obj", "crate.mtl", "planks.png", "check.png"}) {
        const fs::path asset = project / "assets" / name;
        const std::string good = contents(asset);
        fs::remove(asset);
        EXPECT_TRUE(fails_with(load_scene(file), name + " is missing"));
        folder.write(asset, good + " ");
        EXPECT_TRUE(fails_with(load_scene(file), name + " has changed"));
        folder.write(asset, good.substr(0, good.size() - 1) + " ");
        EXPECT_TRUE(fails_with(load_scene(file), name + " has changed"));
        folder.write(asset, good);
    }
    EXPECT_TRUE(load_scene(file));
}

TEST_F(Assets, CountAsTheyWereWhenTheSceneReadThem) {
    const Scene scene = make_scene();
    std::ofstream(project / "assets/map.asc", std::ios::app) << "\n";
    ok(save_scene(capture(scene), file));
    EXPECT_TRUE(fails_with(load_scene(file), "map.asc has changed"));
}

TEST_F(Assets, IncludeAModelThatWasDroppedIn) {
    Scene scene = ok(Scene::create({.terrain = {.size = 64}}));
    const SolidId crate = ok(scene.drop_model(project / "assets/crate.obj", {{32, 9, 32}, {0, -1, 0}}));
    run(scene, 2);
    ok(save_scene(capture(scene), file));
    fs::rename(project, folder / "moved");
    const fs::path moved = folder / "moved/saves" / file.filename();
    EXPECT_NE(ok(load_scene(moved)).world().solid(crate), nullptr);
    fs::remove(folder / "moved/assets/planks.png");
    EXPECT_TRUE(fails_with(load_scene(moved), "planks.png is missing"));
}

TEST_F(Assets, IncludeAVehiclesModelAndItsTexture) {
    if (data_folder().empty())
        GTEST_SKIP() << "SCREE_TEST_DATA is not set";
    fs::create_directories(project / "Textures");
    for (const char* name : {"vehicle-truck-red.glb", "Textures/colormap.png"})
        folder.write(project / name, contents(data_folder() / "meshes/kenney_truck" / name));
    const fs::path scene = folder.write(project / "drive.json", R"({"terrain": {"size": 64},
        "vehicles": [{"base": "truck", "appearance": {"model": "vehicle-truck-red.glb", "model_scale": 1.6}}]})");
    ok(save_scene(capture(ok(Scene::create(ok(read_scene(scene))))), file));
    fs::rename(project, folder / "moved");
    const fs::path moved = folder / "moved/saves" / file.filename();
    EXPECT_TRUE(fs::equivalent(ok(load_scene(moved)).def().vehicles[0].def.appearance.model,
                               folder / "moved/vehicle-truck-red.glb"));
    fs::remove(folder / "moved/Textures/colormap.png");
    EXPECT_TRUE(fails_with(load_scene(moved), "colormap.png is missing"));
}

TEST_F(Assets, CannotBePipesOrUnlistedOrAbsolute) {
    ASSERT_EQ(mkfifo((project / "saves/pipe").c_str(), 0600), 0);
    EXPECT_TRUE(fails_with(tampered("pipe", true), "a device or a pipe"));
    EXPECT_TRUE(fails_with(tampered("pipe", false), "not among its assets"));
    folder.write(project / "saves/empty", "");
    EXPECT_TRUE(fails_with(tampered("empty", true), "not among its assets"));
    EXPECT_TRUE(fails_with(tampered(project / "assets/map.asc", true), "not relative"));
}

TEST(BackgroundSaver, SavesTheSceneAsItWasWhileItGoesOn) {
    const TempFolder folder;
    Scene scene = ok(Scene::create(ok(read_scene(fixtures / "scenes/ruts.json"))));
    std::vector<std::uint64_t> hashes;
    {
        BackgroundSaver saver;
        for (int i = 0; i < 8; ++i) {
            run(scene, 10);
            hashes.push_back(scene.world().hash());
            saver.save(scene, folder / std::to_string(i));
            saver.save(scene, folder / "latest");
        }
    }
    for (int i = 0; i < 8; ++i)
        EXPECT_EQ(ok(load_scene(folder / std::to_string(i))).world().hash(), hashes[i]);
    EXPECT_EQ(ok(load_scene(folder / "latest")).world().hash(), hashes.back());
}

TEST(BackgroundSaver, SavesTheSameWhetherOrNotItHasKeptUp) {
    const TempFolder folder;
    BackgroundSaver saver;
    for (const bool keeps_up : {false, true}) {
        Scene scene = ok(Scene::create(ok(read_scene(fixtures / "scenes/ruts.json"))));
        for (int i = 0; i < 20; ++i) {
            run(scene, 10);
            if (keeps_up)
                saver.keep_up_with(scene);
        }
        saver.save(scene, folder / (keeps_up ? "kept" : "plain"));
    }
    saver.wait();
    EXPECT_TRUE(load_scene(folder / "kept"));
    EXPECT_TRUE(contents(folder / "kept") == contents(folder / "plain"));
}

TEST(BackgroundSaver, TellsOfEachSaveOnce) {
    const TempFolder folder;
    const Scene scene = ok(Scene::create({.terrain = {.size = 64}}));
    BackgroundSaver saver;
    saver.save(scene, folder / "no folder/a.scree");
    saver.save(scene, folder / "b.scree");
    saver.wait();
    EXPECT_FALSE(saver.busy());
    const auto outcomes = saver.take_outcomes();
    ASSERT_EQ(outcomes.size(), 2);
    EXPECT_TRUE(fails_with(outcomes[0].result, "a.scree: cannot be written"));
    EXPECT_TRUE(outcomes[1].result);
    EXPECT_TRUE(saver.take_outcomes().empty());
}

} // namespace
} // namespace scree::test
