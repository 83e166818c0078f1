#include "render/models/figure_model.h"
#include "render/models/vehicle_look.h"
#include "support/results.h"

#include <scree/descriptions.h>

#include <gtest/gtest.h>

namespace scree::test {
namespace {

Box bounds_of(std::span<const Instance> instances) {
    Box bounds{{1e9, 1e9, 1e9}, {-1e9, -1e9, -1e9}};
    for (const Instance& instance : instances)
        for (const ModelVertex& vertex : instance.model->parts.at(0).vertices) {
            const DVec3 at = instance.pose.position +
                             to_double(rotate(instance.pose.rotation, vertex.position * instance.scale));
            EXPECT_TRUE(is_finite(at));
            bounds = merged(bounds, {at, at});
        }
    return bounds;
}

/// At rest on level ground, at the origin.
VehicleState standing(const VehicleDef& vehicle) {
    VehicleState state;
    for (const AxleDef& axle : vehicle.axles)
        for (const double side : {0.5, -0.5})
            state.wheels.push_back({.pose = {{side * axle.track, axle.wheel.radius, axle.position}}});
    const auto& [rocker, bogie] = vehicle.rocker_bogie;
    for (const int side : {0, 1}) {
        const double x = state.wheels[side].pose.position.x;
        state.rockers[side] = {{x, rocker.height, rocker.position}};
        state.bogies[side] = {{x, bogie.height, bogie.position}};
    }
    return state;
}

std::vector<Instance> drawn(const VehicleDef& vehicle, const VehicleState& state) {
    std::vector<Instance> instances;
    ok(VehicleLook::create(vehicle)).place(state, {}, instances);
    return instances;
}

TEST(MachineLooks, TheDozerAndTheRoverStandOnTheGroundAsWideAsTheirWheels) {
    for (const char* name : {"dozer", "rover"}) {
        const VehicleDef vehicle = ok(read_vehicle(name));
        const AxleDef& axle = vehicle.axles[0];
        const Box bounds = bounds_of(drawn(vehicle, standing(vehicle)));
        EXPECT_NEAR(bounds.min.y, 0, 0.15 * axle.wheel.radius) << name;
        EXPECT_NEAR(bounds.max.x, (axle.track + axle.wheel.width) / 2, 0.01) << name;
        EXPECT_NEAR(bounds.min.x, -bounds.max.x, 1e-3) << name;
        EXPECT_NEAR(bounds.max.z, std::max(axle.position + axle.wheel.radius, vehicle.chassis.size.z / 2),
                    0.06)
            << name;
    }
}

TEST(MachineLooks, ABladeIsAsWideAsItsFileSaysWithItsEdgeAtItsPose) {
    VehicleDef dozer = ok(read_vehicle("dozer"));
    dozer.blade = {.width = 3.4f, .position = 2.5f};
    VehicleState state = standing(dozer);
    state.blade = Pose{{0, -0.2, 2.5}};
    const Box bounds = bounds_of(drawn(dozer, state));
    EXPECT_NEAR(bounds.max.x, 1.7, 1e-3);
    EXPECT_NEAR(bounds.min.y, -0.2, 0.01);
    EXPECT_NEAR(bounds.max.z, 2.5, 0.05);
}

TEST(MachineLooks, TheShoesUnderATrackStandStillOnTheGroundAsItRuns) {
    const VehicleDef dozer = ok(read_vehicle("dozer"));
    const auto nearest_shoe = [&](double travel) {
        VehicleState state = standing(dozer);
        state.track_travel = {travel, travel};
        double nearest = 1e9;
        for (const Instance& instance : drawn(dozer, state))
            if (const DVec3 at = instance.pose.position; at.x > 0 && at.y < 1e-3 && at.z + travel > 0.3)
                nearest = std::min(nearest, at.z + travel);
        return nearest;
    };
    ASSERT_LT(nearest_shoe(0), 1);
    EXPECT_NEAR(nearest_shoe(0.07), nearest_shoe(0), 2e-3);
}

TEST(FigureModel, ALegFillsItsLimb) {
    const Limb thigh{.role = LimbRole::thigh, .size = {0.15f, 0.5f, 0.15f}};
    const Instance instance{shared(limb_model(thigh, 7))};
    const Box bounds = bounds_of({&instance, 1});
    EXPECT_LT(length(bounds.max - bounds.min - to_double(thigh.size)), 0.01);
}

} // namespace
} // namespace scree::test
