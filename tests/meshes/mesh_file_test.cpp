#include "io/meshes/little_endian.h"
#include "support/files.h"
#include "support/plain_mesh.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/mesh_file.h>
#include <scree/repair.h>

#include <fmt/format.h>

#include <cstdio>
// It needs <cstdio> first.
#include <jpeglib.h>

namespace scree::test {
namespace {

constexpr std::string_view tetrahedron_obj = "v 0 0 0\nv 1.5 0 0\nv 0 2 0\nv 0 0 4\n"
                                             "f 1 3 2\nf 1 2 4\nf 2 3 4\nf 3 1 4\n";
constexpr std::string_view tetrahedron_ply =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element face 4\nproperty list uchar int vertex_indices\nend_header\n"
    "0 0 0\n1.5 0 0\n0 2 0\n0 0 4\n3 0 2 1\n3 0 1 3\n3 1 2 3\n3 2 0 3\n";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string out(text);
    for (std::size_t at = 0; (at = out.find(from, at)) != std::string::npos; at += to.size())
        out.replace(at, from.size(), to);
    return out;
}

std::string utf16(std::string_view ascii) {
    std::string wide = "\xff\xfe";
    for (const char c : ascii)
        wide.append({c, '\0'});
    return wide;
}

std::string grey_jpeg(unsigned char grey) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    std::array<unsigned char, 4096> buffer{};
    unsigned char* start = buffer.data();
    unsigned long size = buffer.size();
    jpeg_mem_dest(&info, &start, &size);
    info.image_width = info.image_height = info.input_components = 1;
    info.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&info);
    jpeg_start_compress(&info, TRUE);
    JSAMPROW row = &grey;
    jpeg_write_scanlines(&info, &row, 1);
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    return {start, start + size};
}

class MeshFiles : public testing::Test {
protected:
    Result<MeshFile> read(const std::string& name, std::string_view bytes) const {
        return read_mesh(folder.write(std::u8string(name.begin(), name.end()), bytes));
    }
    double volume(const std::string& name, std::string_view bytes) const {
        const Triangles triangles = triangles_of(ok(read(name, bytes)).mesh);
        EXPECT_TRUE(plainly_closed(triangles)) << bytes;
        return plain_volume(triangles);
    }
    std::string written(const std::string& name, const Mesh& mesh) const {
        ok(write_mesh(folder / name, {mesh}));
        return contents(folder / name);
    }

    /// A tetrahedron of volume 2 as mesh 0, with its buffer beside it.
    std::string gltf(std::string_view nodes, char last_index = 3) const {
        std::string buffer;
        meshes::put_floats(buffer, {0, 0, 0, 1.5, 0, 0, 0, 2, 0, 0, 0, 4});
        folder.write("a b.bin", buffer.append({0, 2, 1, 0, 1, 3, 1, 2, 3, 2, 0, last_index}));
        return fmt::format(R"({{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{}],
            "meshes": [{{"name": "spike", "primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1,
                                                          "material": 0}}]}}],
            "materials": [{{"name": "brick"}}], "buffers": [{{"uri": "a%20b.bin", "byteLength": 60}}],
            "bufferViews": [{{"buffer": 0, "byteLength": 60}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"}},
                {{"bufferView": 0, "byteOffset": 48, "componentType": 5121, "count": 12, "type": "SCALAR"}}]}})",
                           nodes);
    }

    TempFolder folder;
};

TEST_F(MeshFiles, ObjIsReadHoweverItWasSaved) {
    const std::string_view obj = tetrahedron_obj;
    for (const std::string& text :
         {"\xef\xbb\xbf" + std::string(obj), replaced(obj, "\n", "\r\n"), replaced(obj, "\n", "\r"),
          utf16(obj), replaced(obj, "1.5", "1,5"), replaced(obj, " ", " \t"),
          replaced(obj, "\n", " # note\n\n  "), replaced(obj, "f 3 1 4\n", "l 1 2\nf -2 -4 \\\n -1"),
          "My model\n" + replaced(obj, "1.5", "+15E-1")})
        EXPECT_DOUBLE_EQ(volume("Mod\xc3\xa8le 1.OBJ", text), 2) << text;
}

TEST_F(MeshFiles, AConcavePolygonKeepsItsAreaAndEveryCorner) {
    const Triangles triangles = triangles_of(
        ok(read("l.obj", "v 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 1 0\nv 0 0 0\nv 2 0 0\nf 1 2 3 4 5 6 7\n"))
            .mesh);
    EXPECT_EQ(triangles.size(), 5U);
    EXPECT_DOUBLE_EQ(plain_area(triangles), 3);
}

TEST_F(MeshFiles, ObjHasGroupsColoursAndTexturesAndWarnsOfThoseThatAreMissing) {
    folder.write("My Walls.mtl",
                 "\xef\xbb\xbfnewmtl red brick\nKd 1 0.5 0\nnewmtl tile\nmap_Kd C:\\art\\Tile.JPG\n"
                 "newmtl lost\nmap_Kd lost.png\n");
    folder.write("tile.jpg", grey_jpeg(200));
    const MeshFile file =
        ok(read("walls.obj", "mtllib My Walls.mtl\nmtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
                             "vt 0.25 0.125\no wall\nusemtl red brick\nf 1 2 3\nf 1 2 3\no roof\n"
                             "usemtl tile\nf 1/1 2/1 3/1\nusemtl lost\nf 1/1 2/1 3/1\n"));
    ASSERT_EQ(file.groups.size(), 3U);
    EXPECT_EQ(file.groups[0].names, std::vector<std::string>{"wall"});
    EXPECT_EQ(file.groups[1].names.front(), "roof");
    EXPECT_EQ(file.groups[1].first_triangle, 2U);
    const Material& brick = file.materials[file.mesh.facets[1].material];
    EXPECT_EQ(brick.name, "red brick");
    EXPECT_EQ(brick.color, (Color{1, 0.5f, 0}));
    ASSERT_EQ(file.textures.size(), 1U);
    EXPECT_EQ(file.materials[file.mesh.facets[2].material].texture, file.textures[0].name);
    EXPECT_NEAR(file.textures[0].image.rgba[1], 200, 2);
    EXPECT_EQ(file.mesh.vertices[file.mesh.indices[6]].v, 0.875f);
    ASSERT_EQ(file.warnings.size(), 2U);
    EXPECT_TRUE(file.warnings[0].ends_with("gone.mtl: no such file"));
    EXPECT_TRUE(file.warnings[1].ends_with("lost.png: no such file"));

    folder.write("tile.jpg", grey_jpeg(200).substr(0, 100));
    EXPECT_NE(ok(read_mesh(folder / "walls.obj")).warnings[1].find("JPEG"), std::string::npos);
}

TEST_F(MeshFiles, PlyIsReadAsTextAndInEitherByteOrder) {
    EXPECT_DOUBLE_EQ(volume("a.ply", replaced(tetrahedron_ply, "\n", "\r\n")), 2);
    // The body begins with a line feed.
    std::string big = replaced(replaced(tetrahedron_ply, "ascii", "binary_big_endian"), "float", "short");
    big.resize(big.find("end_header") + 11);
    for (const int value : {0xa00, 0, -1, 0xa03, 0, -1, 0xa00, 2, -1, 0xa00, 0, 3})
        big.append({static_cast<char>(value >> 8), static_cast<char>(value)});
    for (const auto& [a, b, c] : {std::array<char, 3>{0, 2, 1}, {0, 1, 3}, {1, 2, 3}, {2, 0, 3}})
        big.append({3, 0, 0, 0, a, 0, 0, 0, b, 0, 0, 0, c});
    EXPECT_DOUBLE_EQ(volume("b.ply", big), 4);
}

TEST_F(MeshFiles, GltfNodesPlaceMirrorAndNameTheirMeshes) {
    const MeshFile file = ok(read("a.gltf", gltf(R"({"name": "house", "children": [1, 2], "scale": [2, 2, 2]},
        {"name": "left", "mesh": 0, "scale": [-1, 1, 1]}, {"mesh": 0, "translation": [5, 0, 0]})")));
    EXPECT_DOUBLE_EQ(plain_volume(triangles_of(file.mesh)), 32);
    EXPECT_EQ(file.groups[0].names, (std::vector<std::string>{"house", "left", "spike"}));
    EXPECT_EQ(triangles_of(file.mesh)[4][0], (DVec3{10, 0, 0}));
    ASSERT_EQ(file.materials.size(), 1U);
    EXPECT_EQ(file.materials[0].name, "brick");
}

TEST_F(MeshFiles, EveryFormatGivesBackTheSamePositionsNearTheOriginAndFarFromIt) {
    Random random(1);
    const auto corner = [&](double side) {
        return DVec3{random.real(0.1, 0.4), random.real(0.1, 0.4), random.real(0.1, 0.4)} * side;
    };
    Mesh mesh = soup_of(box_triangles(corner(-1), corner(1)));
    for (const DVec3 origin : {DVec3(), DVec3{500'000, 300, -5'000'000}})
        for (const std::string name : {"a.obj", "a.PLY", "a.stl", "a.glb"}) {
            mesh.origin = origin;
            EXPECT_EQ(triangles_of(ok(read(name, written(name, mesh))).mesh), triangles_of(mesh)) << name;
        }
}

TEST_F(MeshFiles, GlbKeepsAwkwardNamesColoursUvsAndTextures) {
    MeshFile given{.mesh = soup_of(box_triangles({}, {1, 1, 1})),
                   .materials = {{.name = "a \"b\"\n\\c", .color = {0.5f, 0, 1}}, {.texture = "t"}},
                   .textures = {{"t", {2, 1, {1, 2, 3, 255, 4, 5, 6, 255}}}}};
    given.mesh.facets.resize(12);
    given.mesh.facets[11].material = 1;
    given.mesh.vertices.back().v = 0.25f;
    ok(write_mesh(folder / "a.glb", given));
    const MeshFile back = ok(read_mesh(folder / "a.glb"));
    EXPECT_EQ(back.materials[0].name, given.materials[0].name);
    EXPECT_NEAR(back.materials[0].color.r, 0.5, 1e-5);
    EXPECT_EQ(back.mesh.facets, given.mesh.facets);
    EXPECT_EQ(back.mesh.vertices[back.mesh.indices.back()].v, 0.25f);
    EXPECT_EQ(back.textures.at(0).image.rgba, given.textures[0].image.rgba);

    ok(write_mesh(folder / "a.obj", given));
    EXPECT_EQ(ok(read_mesh(folder / "a.obj")).materials[0].name, "a_\"b\"__c");
}

TEST_F(MeshFiles, AFileThatIsCutAnywhereIsRefused) {
    Mesh mesh = soup_of(box_triangles({}, {1, 1, 1}));
    std::vector<std::pair<std::string, std::string>> files{{"text.ply", std::string(tetrahedron_ply)}};
    for (const std::string name : {"a.ply", "a.stl", "a.glb"})
        files.emplace_back(name, written(name, mesh));
    mesh.origin.x = 1e6;
    files.emplace_back("text.stl", replaced(written("text.stl", mesh), "endsolid scree", "endsolid"));
    for (const auto& [name, bytes] : files)
        for (std::size_t size = 0; size + 1 < bytes.size(); size += 1 + size / 8)
            EXPECT_TRUE(fails_with(read(name, bytes.substr(0, size)), name)) << name << " cut to " << size;

    const std::string obj = written("a.obj", soup_of(quartered(box_triangles({}, {1, 1, 1}))));
    EXPECT_TRUE(
        fails_with(read("a.obj", obj.substr(0, obj.find('\n', obj.find("\nf") + 1))), "is truncated"));
}

TEST_F(MeshFiles, BadContentsAreRefusedWithThePlaceAndTheCause) {
    const auto obj = [&](std::string_view from, std::string_view to) {
        return read("a.obj", replaced(tetrahedron_obj, from, to));
    };
    EXPECT_TRUE(fails_with(obj("f 2 3 4", "f 2 3 5"), "a.obj: line 7: index 5 is out of range"));
    EXPECT_TRUE(fails_with(obj("f 2 3 4", "f 2 3 0"), "line 7: index 0 is out of range"));
    EXPECT_TRUE(fails_with(obj("1.5", "nan"), "line 2: a vertex is NaN"));
    EXPECT_TRUE(fails_with(obj("1 4\n", "1"), "line 8: a face has fewer than 3 corners"));
    EXPECT_TRUE(fails_with(obj("f", "l"), "has no triangles"));
    EXPECT_TRUE(fails_with(read("a.ply", replaced(tetrahedron_ply, "3 2 0 3", "3 2 0 4")),
                           "face 4 of 4: index 4 is out of range"));
    EXPECT_TRUE(fails_with(read("a.ply", replaced(tetrahedron_ply, "face 4", "face 3")), "more numbers"));
    EXPECT_TRUE(fails_with(read("a.gltf", gltf(R"({"mesh": 0})", 9)), "out of range"));
    EXPECT_TRUE(fails_with(read("a.gltf", gltf(R"({"mesh": 0, "children": [0]})")), "cycle"));
    EXPECT_TRUE(fails_with(read("a.gltf", "{\"a\":" + std::string(100'000, '[')), "cannot be read as glTF"));
    EXPECT_TRUE(fails_with(read("a.fbx", "x"), "a mesh must be"));
    EXPECT_TRUE(fails_with(read_mesh(folder / "none.obj"), "no such file"));

    std::string stl = written("a.stl", soup_of(box_triangles({}, {1, 1, 1})));
    EXPECT_TRUE(fails_with(read("a.stl", stl.replace(100, 4, "\xff\xff\xff\xff")), "a vertex is NaN"));
}

TEST_F(MeshFiles, MoreTrianglesThanTheLimitAreRefusedFromTheHeader) {
    std::string stl(80, ' ');
    meshes::put_word(stl, max_mesh_triangles + 1);
    for (const auto& read_back :
         {read("a.stl", stl + std::string(50, '\0')),
          read("a.ply", replaced(tetrahedron_ply, "face 4", "face 4000001")),
          read("a.gltf", replaced(gltf(R"({"mesh": 0})"), R"("count": 12)", R"("count": 12000003)"))})
        EXPECT_TRUE(fails_with(read_back, "limit of 4000000 triangles"));
}

TEST_F(MeshFiles, AWriteThatFailsLeavesNothing) {
    Mesh mesh = soup_of(box_triangles({}, {1, 1, 1}));
    EXPECT_TRUE(fails_with(write_mesh(folder / "a.fbx", {mesh}), "is written as .obj"));
    EXPECT_TRUE(fails_with(write_mesh(folder / "none" / "a.obj", {mesh}), "cannot be written"));
    mesh.indices[0] = 99;
    EXPECT_TRUE(fails_with(write_mesh(folder / "a.obj", {mesh}), "out of range"));
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

/// The value of a key in one line of the manifest, or 0.
double stated(const std::string& line, const std::string& key) {
    const std::size_t at = line.find(key + "=");
    return at == std::string::npos ? 0 : std::stod(line.substr(at + key.size() + 1));
}

TEST(RealMeshes, GiveTheFiguresOfTheirManifest) {
    std::ifstream manifest(data_folder() / "MANIFEST.tsv");
    if (!manifest)
        GTEST_SKIP() << "SCREE_TEST_DATA has no manifest";
    int meshes = 0;
    for (std::string line; std::getline(manifest, line);) {
        const std::string name = line.substr(0, line.find('\t'));
        if (!is_mesh_file(name))
            continue;
        SCOPED_TRACE(name);
        ++meshes;
        const MeshFile file = ok(read_mesh(data_folder() / name));
        EXPECT_EQ(file.textures.size(), name.ends_with(".glb") ? 1U : 0U);
        const Inspection found = ok(inspect(file.mesh));
        EXPECT_EQ(found.closed, line.find("closed=yes") != std::string::npos);
        EXPECT_NEAR(found.volume / stated(line, "signed_volume"), 1, 1e-6);
        for (const auto& [key, value] : {std::pair{"triangles", found.triangles},
                                         {"shells", found.shells},
                                         {"welded_vertices", found.vertices},
                                         {"boundary_edges", found.boundary_edges},
                                         {"nonmanifold_edges", found.nonmanifold_edges},
                                         {"misoriented_edges", found.misoriented_edges}})
            EXPECT_EQ(static_cast<double>(value), stated(line, key)) << key;
        EXPECT_GE(static_cast<double>(found.crossing_pairs),
                  stated(line, "crossing_triangle_pairs_at_least"));
    }
    EXPECT_GT(meshes, 0);
}

} // namespace
} // namespace scree::test
