#include "plain_reader.h"
#include "program.h"

#include <scree/mesh_file.h>

#include <fmt/format.h>

namespace scree::test {
namespace {

using nlohmann::json;

constexpr std::array<std::string_view, 4> methods{"convex", "csg", "implicit", "voxel"};
constexpr std::array<std::string_view, 4> outputs{"out.obj", "out.ply", "out.stl", "out.glb"};

class Carve : public Program {
protected:
    Carve() {
        write_obj("wall.obj", box_triangles({}, {4, 2, 1}));
        write_obj("cube.obj", box_triangles({-1, -1, -1}, {1, 1, 1}));
        folder.write("one.csv", "x,y,z,radius\n2,1,1,0.5\n");
        folder.write("none.csv", "x,y,z,radius\n");
    }

    void write_obj(const std::filesystem::path& name, const Triangles& triangles) const {
        std::string text;
        for (const Corners& corners : triangles) {
            for (const DVec3 p : corners)
                text += fmt::format("v {} {} {}\n", p.x, p.y, p.z);
            text += "f -3 -2 -1\n";
        }
        folder.write(name, text);
    }

    /// Checks that the output is closed, and is what the report says.
    json made(const std::string& arguments, std::string_view out = "out.obj") const {
        const json figures = report(fmt::format("{} -o {}", arguments, out));
        const Triangles triangles = read_plainly(folder / out);
        EXPECT_TRUE(plainly_closed(triangles)) << arguments;
        EXPECT_EQ(figures["triangles"], triangles.size()) << arguments;
        EXPECT_NEAR(figures["volume_m3"], plain_volume(triangles), 1e-6 * plain_volume(triangles))
            << arguments;
        return figures;
    }
};

TEST_F(Carve, EveryMethodCutsWithACutterIntoEveryFormat) {
    folder.write("hits.csv", "x,y,z,radius\n1,1,0.5,0.25\n3,1,0.5,0.25\n2,1,0.5,0.25\n9,9,9,1\n");
    write_obj("blade.obj", box_triangles({-1, -8, -8}, {1, 8, 8}));
    for (std::size_t i = 0; i < methods.size(); ++i) {
        const std::string carve =
            fmt::format("carve wall.obj --method {} --hits hits.csv --cell 0.0625", methods[i]);
        const json hollow = made(carve + " --cutter cube.obj", outputs[i]);
        EXPECT_NEAR(hollow["volume_m3"], 8 - 3 * 0.125, methods[i] == "implicit" ? 0.05 : 1e-5) << methods[i];
        EXPECT_EQ(hollow["pieces"], 1) << "a cavity is no piece";
        EXPECT_EQ(hollow["hit_ms"].size(), 4U);
        folder.write("cuts.csv", "x,y,z,radius\n1,1,0.5,0.25\n3,1,0.5,0.25\n");
        EXPECT_EQ(made(fmt::format("carve wall.obj --method {} --hits cuts.csv --cutter blade.obj",
                                   methods[i]))["pieces"],
                  3);
    }
}

TEST_F(Carve, WithNoCutterItRemovesABallOrPunchesInward) {
    for (const std::string method : {"csg", "implicit", "voxel"}) {
        const std::string carve = "carve wall.obj --cell 0.04 --method " + method;
        const double whole = made(carve + " --hits none.csv")["volume_m3"];
        const double left = made(carve + " --hits one.csv")["volume_m3"];
        EXPECT_NEAR(whole - left, std::numbers::pi / 12, 0.01) << method;
    }
    // Two squares of side 1, one of them turned by 45 degrees, to a depth of 0.5.
    EXPECT_NEAR(made("carve wall.obj --method convex --hits one.csv")["volume_m3"], 8 - (2 - std::sqrt(2.0)),
                1e-4);
}

TEST_F(Carve, KeepsCoordinatesThatAreFarFromTheOrigin) {
    write_obj("site plan \xc3\xa9.OBJ", box_triangles({500'000.01, 0, 4e6}, {500'004.01, 2, 4e6 + 1}));
    folder.write("far.csv", "Radius;Z;Y;X\r\n0,25;4000001;1;500002,01\r\n");
    for (const std::string method : {"convex", "csg"}) {
        const json figures =
            made("carve 'site plan \xc3\xa9.OBJ' --hits far.csv --cutter cube.obj --method " + method);
        EXPECT_NEAR(figures["volume_m3"], 8 - 0.0625, 1e-4);
        EXPECT_NEAR(read_plainly(folder / "out.obj")[0][0].x, 500'002, 2.1);
    }
}

TEST_F(Carve, SaysWhatItRepairedAndOffersAThickness) {
    Triangles box = box_triangles({}, {4, 2, 1});
    box.resize(10);
    write_obj("open.obj", reversed(box));
    EXPECT_NE(scree("carve open.obj --method csg --hits none.csv -o out.obj")
                  .err.find("open.obj: repaired: flipped 10 triangles, closed 1 hole"),
              std::string::npos);
    EXPECT_EQ(scree("carve wall.obj --method csg --hits one.csv -o out.obj").err, "");
    box.resize(2);
    write_obj("card.obj", box);
    const std::string carve = "carve card.obj --method csg --hits none.csv";
    EXPECT_TRUE(refuses(carve + " -o out.obj", 1, "card.obj: the mesh encloses nothing"));
    EXPECT_NEAR(made(carve + " --thickness 0.25 --weld 0.001")["volume_m3"], 0.5, 1e-6);
}

TEST_F(Carve, WritesVoxelsThatEveryMethodReads) {
    report("carve wall.obj --method voxel --cell 0.25 --hits one.csv --cutter cube.obj -o wall.vox");
    EXPECT_EQ(report("info wall.vox"), json::parse(R"({"models": 1, "voxels": 480})"));
    for (const std::string method : {"convex", "csg", "voxel"})
        EXPECT_NEAR(made("carve wall.vox --hits none.csv --cell 0.25 --method " + method)["volume_m3"], 7.5,
                    1e-5);
    EXPECT_EQ(made("carve wall.vox --hits none.csv --method voxel")["volume_m3"], 480);
}

TEST_F(Carve, BadInputIsRefusedAndLeavesNoOutput) {
    folder.write("bad.csv", "x,y,z,radius\n1,1,1,-1\n");
    folder.write("cut.obj", "v 0 0 0\nv 1 0");
    write_obj("fine.obj",
              quartered(quartered(quartered(quartered(quartered(box_triangles({}, {1, 1, 1})))))));
    for (const auto& [arguments, status, words] :
         std::initializer_list<std::tuple<std::string, int, std::string>>{
             {"wall.obj --method csg --hits bad.csv -o o.obj", 1, "bad.csv: line 2: radius must be above 0"},
             {"cut.obj --method csg --hits one.csv -o o.obj", 1, "cut.obj: line 2"},
             {"wall.obj --method csg --hits one.csv --cutter no.obj -o o.obj", 1, "no.obj: no such file"},
             {"wall.obj --method voxel --hits one.csv --cell 0.0001 -o o.obj", 1, "cell"},
             {"wall.obj --method implicit --hits one.csv --cell 50 -o o.obj", 1, "cell"},
             {"fine.obj --method convex --hits one.csv -o o.obj", 1, "csg"},
             {"wall.obj --method csg --hits one.csv -o o.vox", 1, "only --method voxel"},
             {"wall.obj --method csg --hits one.csv -o o.fbx", 1, "is written as"},
             {"wall.obj --method laser --hits one.csv -o o.obj", 2, "--method must be"},
             {"wall.obj --method csg --hits one.csv", 2, "required"}})
        EXPECT_TRUE(refuses("carve " + arguments, status, words)) << arguments;
    EXPECT_FALSE(exists(folder / "o.obj"));
}

TEST_F(Carve, BooleansGiveTheVolumesAndPiecesOfBoxes) {
    write_obj("post.obj", box_triangles({1, -1, -1}, {2, 3, 2}));
    const auto expect = [&](const std::string& arguments, std::string_view out, double volume, int pieces) {
        const json figures = made("boolean " + arguments, out);
        EXPECT_NEAR(figures["volume_m3"], volume, 1e-5) << arguments;
        EXPECT_EQ(figures["pieces"], pieces) << arguments;
    };
    expect("wall.obj post.obj --op union", "out.glb", 18, 1);
    expect("wall.obj post.obj --op difference", "out.stl", 6, 2);
    expect("wall.obj post.obj --op intersection", "out.ply", 2, 1);
    for (const std::string_view out : outputs)
        expect("wall.obj wall.obj --op difference", out, 0, 0);
}

TEST_F(Carve, InfoDescribesAMeshBeforeRepair) {
    const json clean = report("info wall.obj");
    EXPECT_EQ(clean["closed"], true);
    EXPECT_EQ(clean["volume_m3"], 8);
    EXPECT_EQ(clean["flaws"], json::array());
    write_obj("two.obj", joined(box_triangles({}, {1, 1, 1}), {{{{5, 0, 0}, {6, 0, 0}, {5, 1, 0}}}}));
    const json flawed = report("info two.obj");
    EXPECT_EQ(flawed["triangles"], 13);
    EXPECT_EQ(flawed["closed"], false);
    EXPECT_EQ(flawed["shells"], 2);
    EXPECT_EQ(flawed["flaws"], json::parse(R"(["3 boundary edges"])"));
}

/// Hits on corners of the mesh, which is where cuts go wrong.
std::string hits_on(const Triangles& triangles) {
    Box box{triangles[0][0], triangles[0][0]};
    for (const Corners& corners : triangles)
        box = merged(box, {corners[0], corners[0]});
    std::string text = "x,y,z,radius\n";
    for (std::size_t i = 0; i < 6; ++i) {
        const DVec3 p = triangles[i * triangles.size() / 6][0];
        text += fmt::format("{},{},{},{}\n", p.x, p.y, p.z, length(box.max - box.min) / 20);
    }
    return text;
}

TEST_F(Carve, EveryRealMeshCarvesToAClosedResultByEveryMethod) {
    if (!exists(data_folder() / "meshes"))
        GTEST_SKIP() << "SCREE_TEST_DATA has no meshes";
    for (const auto& entry : std::filesystem::recursive_directory_iterator(data_folder() / "meshes")) {
        if (!is_mesh_file(entry.path()))
            continue;
        const Triangles given = triangles_of(read_mesh(entry.path()).value().mesh);
        folder.write("hits.csv", hits_on(given));
        const std::string carve = "carve " + shell_quoted(entry.path());
        const double whole = made(carve + " --method csg --hits none.csv", "out.stl")["volume_m3"];
        // Convex cells refuse a detailed mesh.
        for (std::size_t i = given.size() > 4096 ? 1 : 0; i < methods.size(); ++i) {
            const double left = made(fmt::format("{} --method {} --hits hits.csv", carve, methods[i]),
                                     i < 2 ? outputs[i] : "out.glb")["volume_m3"];
            EXPECT_LT(left, whole * (i < 2 ? 1 : 1.1)) << carve << " " << methods[i];
            EXPECT_GT(left, whole * 0.7) << carve << " " << methods[i];
        }
    }
}

} // namespace
} // namespace scree::test
