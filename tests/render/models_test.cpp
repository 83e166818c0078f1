#include "render/models/model_builder.h"
#include "render/models/prop_model.h"
#include "render/models/running_gear.h"
#include "render/models/vehicle_look.h"
#include "support/results.h"

#include <scree/descriptions.h>

#include <gtest/gtest.h>

#include <random>

namespace scree::test {
namespace {

/// Checks that normals are of unit length and agree with the winding, and returns the bounds.
Box checked_bounds(const Model& model) {
    const Model::Part& part = model.parts.at(0);
    Box bounds{{1e9, 1e9, 1e9}, {-1e9, -1e9, -1e9}};
    int flaws = 0;
    for (const ModelVertex& vertex : part.vertices) {
        flaws += is_finite(vertex.position) && std::abs(length(vertex.normal) - 1) < 1e-3f ? 0 : 1;
        bounds = merged(bounds, {to_double(vertex.position), to_double(vertex.position)});
    }
    const auto sliver = static_cast<float>(1e-7 * dot(bounds.max - bounds.min, bounds.max - bounds.min));
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        const auto corner = [&](int n) { return part.vertices.at(part.indices.at(i + n)); };
        const Vec3 facing =
            cross(corner(1).position - corner(0).position, corner(2).position - corner(0).position);
        flaws += dot(facing, corner(0).normal + corner(1).normal + corner(2).normal) > -sliver ? 0 : 1;
    }
    EXPECT_EQ(flaws, 0);
    return bounds;
}

/// By the divergence theorem, so it is right only for a closed surface that faces outward.
double volume(const Model& model) {
    const Model::Part& part = model.parts.at(0);
    double sum = 0;
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        const auto corner = [&](int n) {
            return to_double(part.vertices[part.indices[i + n]].position) + DVec3{1, 2, 3};
        };
        sum += dot(corner(0), cross(corner(1), corner(2))) / 6;
    }
    return sum;
}

TEST(ModelBuilder, AConcaveSlabEnclosesItsAreaTimesItsWidthWhicheverWayItWinds) {
    Outline letter_u{{0, 0}, {3, 0}, {3, 2}, {2, 2}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    for (int winding = 0; winding < 2; ++winding) {
        ModelBuilder model;
        model.mirrored([&] { model.slab(letter_u, 1, 3, {}, 0.01f); });
        EXPECT_NEAR(volume(model.finish()), 2 * 5 * 2, 0.01);
        std::ranges::reverse(letter_u);
    }
}

TEST(ModelBuilder, ABallEnclosesTheVolumeOfASphere) {
    ModelBuilder model;
    model.ball({1, 0, 0}, 2, {}, 96);
    EXPECT_NEAR(volume(model.finish()), 4 * std::numbers::pi / 3 * 8, 0.1);
}

TEST(GeneratedBody, FitsAnyChassisWithAnyAxles) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    const auto between = [&](float low, float high) {
        return std::uniform_real_distribution(low, high)(random);
    };
    for (int trial = 0; trial < 18; ++trial) {
        const float scale = std::exp(between(-2.5f, 1.5f));
        VehicleDef vehicle;
        vehicle.appearance.style = static_cast<BodyStyle>(trial % 3);
        const Vec3 size = Vec3{between(1.3f, 2.6f), between(0.9f, 2.5f), between(3, 9)} * scale;
        vehicle.chassis = {.size = size, .clearance = between(0.1f, 0.9f) * scale};
        vehicle.axles.resize(2 + trial % 4);
        for (float position = 0.35f * size.z; AxleDef& axle : vehicle.axles) {
            axle = {.position = position,
                    .track = between(0.7f, 1.05f) * size.x,
                    .wheel = {between(0.25f, 0.6f) * scale, 0.3f * scale}};
            position -= 0.7f * size.z / static_cast<float>(vehicle.axles.size() - 1);
        }

        SCOPED_TRACE(trial);
        const Box bounds = checked_bounds(generated_body(vehicle));
        // Mirrors, racks and mud flaps stick out a little.
        EXPECT_NEAR(bounds.max.x - bounds.min.x, 1.05 * size.x, 0.15 * size.x);
        EXPECT_NEAR(bounds.max.z, size.z / 2, 0.04 * size.z);
        EXPECT_NEAR(bounds.min.z, -size.z / 2, 0.04 * size.z);
        EXPECT_NEAR(bounds.max.y, vehicle.chassis.clearance + 1.1 * size.y, 0.12 * size.y);
        EXPECT_NEAR(bounds.min.y, vehicle.chassis.clearance, 0.1 * size.y);
    }
}

TEST(GeneratedBody, LeavesRoomForTheWheelsOfEachBuiltInVehicle) {
    for (const char* name : {"truck", "buggy", "lorry"}) {
        const VehicleDef vehicle = ok(read_vehicle(name));
        const Model body = generated_body(vehicle);
        for (const AxleDef& axle : vehicle.axles)
            EXPECT_EQ(std::ranges::count_if(body.parts[0].vertices,
                                            [&](const ModelVertex& vertex) {
                                                const Vec3 from_hub =
                                                    vertex.position -
                                                    Vec3{axle.track / 2, axle.wheel.radius, axle.position};
                                                return std::abs(from_hub.x) < axle.wheel.width / 2 &&
                                                       std::hypot(from_hub.y, from_hub.z) < axle.wheel.radius;
                                            }),
                      0)
                << name;
    }
}

TEST(GeneratedWheel, HasThePhysicalWheelsSize) {
    for (const Wheel wheel : {Wheel{0.43f, 0.32f}, Wheel{0.05f, 0.08f}, Wheel{1.8f, 0.5f}}) {
        const Box bounds = checked_bounds(wheel_model(wheel, BodyStyle::truck));
        EXPECT_NEAR(bounds.max.x, wheel.width / 2, 0.01 * wheel.width);
        EXPECT_NEAR(bounds.min.y, -wheel.radius, 0.02 * wheel.radius);
        EXPECT_NEAR(bounds.max.z, wheel.radius, 0.02 * wheel.radius);
    }
}

TEST(PropModel, FillsItsBoundingBox) {
    for (const PropDef& prop :
         {PropDef{PropShape::box, {0.9f, 0.6f, 1.2f}}, PropDef{PropShape::box, {0.3f, 0.05f, 3}},
          PropDef{PropShape::sphere, {2, 2, 2}}, PropDef{PropShape::capsule, {0.5f, 1.8f, 0.5f}},
          PropDef{PropShape::cylinder, {0.6f, 0.9f, 0.6f}}}) {
        const Box bounds = checked_bounds(prop_model(prop));
        EXPECT_LT(length(bounds.max - to_double(prop.size / 2)), 0.02);
        EXPECT_LT(length(bounds.min + to_double(prop.size / 2)), 0.02);
    }
}

} // namespace
} // namespace scree::test
