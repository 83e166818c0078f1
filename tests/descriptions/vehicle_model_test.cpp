#include "io/descriptions/vehicle_model.h"

#include "io/descriptions/scene_file.h"
#include "support/files.h"
#include "support/results.h"

#include <scree/descriptions.h>

#include <fmt/ranges.h>

#include <array>

namespace scree::test {
namespace {

/// A glTF file whose nodes all show one octahedron, which reaches 1 along each axis. Its u is x, and v is y.
class Model : public testing::Test {
protected:
    void node(std::string_view name, Vec3 at, Vec3 half_size) {
        nodes.push_back(fmt::format(R"({{"name": "{}", "mesh": 0, "translation": [{}, {}, {}],
            "scale": [{}, {}, {}]}})",
                                    name, at.x, at.y, at.z, half_size.x, half_size.y, half_size.z));
        roots.push_back(static_cast<int>(nodes.size()) - 1);
    }

    /// Puts every node so far under a new one.
    void wrap(std::string_view properties) {
        nodes.push_back(fmt::format(R"({{{}, "children": {}}})", properties, roots));
        roots = {static_cast<int>(nodes.size()) - 1};
    }

    /// In the vehicle's frame: axles at 1.5 and -1, a track of 2, and a body from 0.5 to 1.5 m up.
    void add_car() {
        node("Wheel_rear_R", {-1, 0.5f, -1}, {-0.2f, 0.5f, 0.5f});
        node("frontTyreL", {1, 0.5f, 1.5f}, {0.2f, 0.5f, 0.5f});
        node("Wheel_rear_L", {1, 0.5f, -1}, {0.2f, 0.5f, 0.5f});
        node("frontTyreR", {-1, 0.5f, 1.5f}, {-0.2f, 0.5f, 0.5f});
        node("hull", {0, 1, 0}, {0.75f, 0.5f, 2});
    }

    std::filesystem::path write(std::string_view material = "{}",
                                std::string_view image = R"({"uri": "x.png"})",
                                const std::string& embedded = "....") const {
        constexpr std::array<float, 30> floats{1, 0, 0,  -1, 0, 0,  0, 1, 0, 0, -1, 0, 0, 0, 1,
                                               0, 0, -1, 1,  0, -1, 0, 0, 1, 0, -1, 0, 0, 0, 0};
        constexpr std::array<char, 24> indices{0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                               2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
        folder.write("car.bin", std::string(reinterpret_cast<const char*>(floats.data()), sizeof floats) +
                                    std::string(indices.begin(), indices.end()) + embedded);
        return folder.write("car.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
            "extensionsUsed": ["KHR_texture_transform"], "scene": 0, "scenes": [{{"nodes": {}}}],
            "nodes": [{}], "materials": [{{"pbrMetallicRoughness": {}}}],
            "textures": [{{"source": 0}}], "images": [{}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0, "TEXCOORD_0": 1}}, "indices": 2,
                                         "material": 0}}]}}],
            "buffers": [{{"uri": "car.bin", "byteLength": {}}}],
            "bufferViews": [{{"buffer": 0, "byteLength": 144}},
                            {{"buffer": 0, "byteOffset": 144, "byteLength": {}}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"}},
                {{"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 6, "type": "VEC2"}},
                {{"bufferView": 0, "byteOffset": 120, "componentType": 5121, "count": 24, "type": "SCALAR"}}]
            }})",
                                                    roots, fmt::join(nodes, ","), material, image,
                                                    144 + embedded.size(), embedded.size()));
    }

    Result<VehicleModel> model() const { return read_vehicle_model({.model = write()}); }

    Result<VehicleDef> vehicle(std::string_view json) const {
        write();
        return read_vehicle(folder.write("car.json", json));
    }

    TempFolder folder;
    std::vector<std::string> nodes;
    std::vector<int> roots;
};

void expect_car(const VehicleModel& model, float scale) {
    const std::array<Vec3, 4> hubs{{{1, 0.5f, 1.5f}, {-1, 0.5f, 1.5f}, {1, 0.5f, -1}, {-1, 0.5f, -1}}};
    ASSERT_EQ(model.wheels.size(), hubs.size());
    for (std::size_t i = 0; i < hubs.size(); ++i) {
        EXPECT_LT(length(model.wheels[i].center - hubs[i] * scale), 1e-4) << i;
        EXPECT_NEAR(model.wheels[i].size.radius, 0.5 * scale, 1e-4);
        EXPECT_NEAR(model.wheels[i].size.width, 0.4 * scale, 1e-4);
    }
}

TEST_F(Model, WheelsComeInAxleOrderInTheVehiclesFrame) {
    add_car();
    wrap(R"("name": "four-wheeler", "translation": [7, -3, 20], "scale": [2, 2, 2])");
    expect_car(ok(read_vehicle_model({.model = write(), .model_scale = 1.5f})), 3);
}

TEST_F(Model, TheWheelsNamesSayWhichWayItFaces) {
    add_car();
    for (int quarter_turns = 1; quarter_turns < 4; ++quarter_turns) {
        wrap(R"("rotation": [0, 0.70710678, 0, 0.70710678])");
        expect_car(ok(model()), 1);
    }
}

TEST_F(Model, WheelsAreCentredAndFaceOutwardEvenWhenMirrored) {
    add_car();
    for (const ModelWheel& wheel : ok(model()).wheels) {
        const Mesh& mesh = wheel.parts.at(0).mesh;
        ASSERT_EQ(mesh.indices.size(), 24U);
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](int k) { return mesh.vertices[mesh.indices[i + k]].position; };
            const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
            EXPECT_NEAR(dot(area, corner(0)), 0.2 * 0.5 * 0.5, 1e-5);
            EXPECT_NEAR(dot(normalized(area), mesh.vertices[mesh.indices[i]].normal), 1, 1e-5);
        }
    }
}

TEST_F(Model, RimsJoinTheirTyresAndOtherWheelsJoinTheBody) {
    add_car();
    node("wheel rim", {1.05f, 0.5f, 1.5f}, {0.1f, 0.3f, 0.3f});
    node("SteeringWheel", {0.3f, 1.2f, 0.5f}, {0.2f, 0.2f, 0.02f});
    node("spare_tire", {0, 0.6f, -1.5f}, {0.2f, 0.5f, 0.5f});
    node("wheel_arch", {1, 0.8f, 1.5f}, {0.2f, 0.3f, 0.5f});
    node("wheel.005", {0, 2, 0}, {0.2f, 0.5f, 0.5f});
    const VehicleModel car = ok(model());
    expect_car(car, 1);
    EXPECT_EQ(car.wheels[0].parts.size(), 2U);
    EXPECT_EQ(car.body.size(), 5U);
}

TEST_F(Model, TexturesAreReadFromBesideItOrFromWithinIt) {
    add_car();
    const Image image{2, 1, {255, 0, 0, 255, 0, 9, 0, 255}};
    ok(write_png(folder / "a b.png", image));
    for (const char* source : {R"({"uri": "a%20b.png"})", R"({"bufferView": 1, "mimeType": "image/png"})"}) {
        const auto file =
            write(R"({"baseColorTexture": {"index": 0}})", source, contents(folder / "a b.png"));
        const VehicleModel car = ok(read_vehicle_model({.model = file}));
        ASSERT_EQ(car.textures.size(), 1U) << source;
        EXPECT_EQ(car.textures[0].rgba, image.rgba);
        EXPECT_EQ(car.body[0].texture, 0);
    }
}

TEST_F(Model, ATextureThatCannotBeReadLeavesTheColourInSrgb) {
    add_car();
    const VehicleModel car = ok(read_vehicle_model({.model = write(R"({"baseColorTexture": {"index": 0},
        "baseColorFactor": [0.21404, 1, 0, 1], "metallicFactor": 0.25, "roughnessFactor": 0.75})")}));
    EXPECT_EQ(car.body[0].texture, -1);
    EXPECT_NEAR(car.body[0].color.r, 0.5, 1e-4);
    EXPECT_EQ(car.body[0].metallic, 0.25f);
    EXPECT_EQ(car.body[0].roughness, 0.75f);
    ASSERT_EQ(car.warnings.size(), 1U);
    EXPECT_TRUE(car.warnings[0].ends_with("x.png: no such file")) << car.warnings[0];
}

TEST_F(Model, UvsFollowTheTextureTransformOfTheGltfSpecification) {
    add_car();
    ok(write_png(folder / "x.png", {1, 1, {0, 0, 0, 255}}));
    const auto file = write(R"({"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [0.1, 0.2], "rotation": 0.5, "scale": [2, 3]}}}})");
    const VehicleModel car = ok(read_vehicle_model({.model = file}));
    for (const Vertex& vertex : car.body[0].mesh.vertices) {
        const double u = 2 * vertex.position.x / 0.75;
        const double v = 3 * (vertex.position.y - 1) / 0.5;
        EXPECT_NEAR(vertex.u, 0.1 + std::cos(0.5) * u + std::sin(0.5) * v, 1e-5);
        EXPECT_NEAR(vertex.v, 0.2 - std::sin(0.5) * u + std::cos(0.5) * v, 1e-5);
    }
}

TEST_F(Model, AVehicleTakesItsMeasurementsUnlessItGivesItsOwn) {
    add_car();
    const VehicleDef car = ok(vehicle(R"({"base": "lorry", "axles": [{}, {"track": 3}],
        "appearance": {"model": "car.gltf", "model_scale": 2}})"));
    ASSERT_EQ(car.axles.size(), 2U);
    EXPECT_EQ(car.axles[0].position, 3);
    EXPECT_EQ(car.axles[0].track, 4);
    EXPECT_EQ(car.axles[0].wheel.radius, 1);
    EXPECT_EQ(car.axles[1].position, -2);
    EXPECT_EQ(car.axles[1].track, 3);
    EXPECT_EQ(car.axles[1].handbrake_torque, ok(read_vehicle("lorry")).axles.back().handbrake_torque);
    EXPECT_EQ(car.chassis.size, (Vec3{3, 2, 8}));
    EXPECT_EQ(car.chassis.clearance, 1);
}

TEST_F(Model, AnOverriddenScaleMeasuresAgainAndKeepsTheBalance) {
    add_car();
    const SceneDef scene{.vehicles = {{ok(vehicle(R"({"appearance": {"model": "car.gltf"}})"))}}};
    const std::vector<std::string> overrides{"vehicle.appearance.model_scale=0.25"};
    const VehicleDef car = ok(with_overrides(scene, overrides)).vehicles[0].def;
    EXPECT_EQ(car.axles[0].wheel.radius, 0.125f);
    EXPECT_NEAR(car.chassis.center_of_mass.z, (car.axles[0].position + car.axles[1].position) / 2, 1e-6);
}

TEST_F(Model, WhatCannotBeAVehicleIsRefusedWithTheReason) {
    node("hull", {0, 1, 0}, {1, 1, 1});
    EXPECT_TRUE(fails_with(model(), "car.gltf: has no wheels"));
    add_car();
    EXPECT_TRUE(fails_with(vehicle(R"({"appearance": {"model": "van.glb"}})"), "van.glb: no such file"));
    EXPECT_TRUE(fails_with(vehicle(R"({"appearance": {"model": "car.gltf"}, "axles": [{}, {}, {}]})"),
                           "axles must be a list of 2"));
    EXPECT_TRUE(
        fails_with(read_vehicle_model({.model = folder.write("cut.gltf", contents(write()).substr(0, 99))}),
                   "cut.gltf: cannot be read as glTF"));
    node("fifth wheel", {0, 0.5f, 3}, {0.2f, 0.5f, 0.5f});
    EXPECT_TRUE(fails_with(model(), R"("fifth wheel" has no partner)"));
}

TEST_F(Model, KenneysTruckHasTheMeasurementsOfItsNodes) {
    const auto file = data_folder() / "meshes/kenney_truck/vehicle-truck-red.glb";
    if (!exists(file))
        GTEST_SKIP() << "SCREE_TEST_DATA has no " << file;
    const VehicleDef truck =
        ok(vehicle(fmt::format(R"({{"base": "truck", "appearance": {{"model": "{}", "model_scale": 2}}}})",
                               absolute(file).generic_string())));
    EXPECT_NEAR(truck.axles[0].position, 2 * 0.857, 1e-4);
    EXPECT_NEAR(truck.axles[1].position, 2 * -0.657, 1e-4);
    EXPECT_NEAR(truck.axles[1].track, 2 * 1.1, 1e-4);
    EXPECT_NEAR(truck.axles[1].wheel.radius, 2 * 0.3, 1e-4);
    const VehicleModel drawn = ok(read_vehicle_model(truck.appearance));
    EXPECT_EQ(drawn.textures.size(), 1U);
    EXPECT_EQ(drawn.body.size(), 2U);
}

} // namespace
} // namespace scree::test
