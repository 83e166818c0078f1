// Snapshots in a game that has Jolt bodies, joints and vehicles of its own.
#include "jolt/site.h"

#include <scree/jolt_snapshot.h>

#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
#include <Jolt/Physics/Constraints/DistanceConstraint.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <bit>
#include <map>

namespace scree::test {
namespace {

/// One of Jolt's own cars tows a crate, beside one of Scree's trucks and a building.
struct TowingGame : Site {
    explicit TowingGame(const SiteDef& def = {}) : Site(def) {
        JPH::VehicleConstraintSettings settings;
        for (const float z : {1.4f, -1.4f})
            for (const float x : {1.0f, -1.0f})
                settings.mWheels.emplace_back(new JPH::WheelSettingsWV)->mPosition = {x, -0.2f, z};
        auto* drivetrain = new JPH::WheeledVehicleControllerSettings;
        drivetrain->mDifferentials.resize(1);
        drivetrain->mDifferentials[0].mLeftWheel = 0;
        drivetrain->mDifferentials[0].mRightWheel = 1;
        settings.mController = drivetrain;
        car = new JPH::VehicleConstraint(body(add(box(1.8f, 0.4f, 3), {{20, 0.9, 10}})), settings);
        physics.system().AddConstraint(car);
        physics.system().AddStepListener(car);
        ok(adapter.add_vehicle(*car));

        JPH::DistanceConstraintSettings rope;
        rope.mPoint1 = {20, 0.7f, 8.5f};
        rope.mPoint2 = {20, 0.3f, 6.2f};
        physics.system().AddConstraint(rope.Create(*car->GetVehicleBody(), body(own[0])));
        building = ok(world.add_solid({.solid = frame_building(1, masonry), .pose = {site}}));
        ok(adapter.step(0));
    }

    JPH::Body& body(JPH::BodyID id) const {
        return *physics.system().GetBodyLockInterfaceNoLock().TryGetBody(id);
    }
    JPH::WheeledVehicleController& controls() const {
        return *static_cast<JPH::WheeledVehicleController*>(car->GetController());
    }

    void start() {
        controls().SetDriverInput(1, 0.1f, 0, 0);
        cut_legs(site, 1);
        play(1);
    }
    void play(double seconds) { drive(truck, {.throttle = 1}, seconds); }
    jolt::AdapterSnapshot snapshot() const { return ok(jolt::snapshot_of(adapter, own)); }
    Result<jolt::Restored> restore(const jolt::AdapterSnapshot& from) {
        return jolt::restore(adapter, from, own);
    }

    /// Read from Jolt, and not from a snapshot.
    std::pair<std::uint64_t, std::map<JPH::uint32, std::array<double, 3>>> outcome() {
        JPH::BodyIDVector ids;
        physics.system().GetBodies(ids);
        std::map<JPH::uint32, std::array<double, 3>> places;
        for (const JPH::BodyID id : ids)
            places[id.GetIndexAndSequenceNumber()] = {position(id).x, position(id).y, position(id).z};
        return {world.hash(), places};
    }

    static constexpr DVec3 site{40, 0, 40};
    std::array<JPH::BodyID, 1> own{add(box(0.4f, 0.4f, 0.4f), {{20, 0.2, 6}})};
    jolt::Vehicle truck = add_vehicle({60, 60}, 0);
    JPH::Ref<JPH::VehicleConstraint> car;
    SolidId building;
};

TEST(AdapterSnapshot, AGameGoesOnExactlyAfterARollbackAndInANewSystem) {
    TowingGame game;
    game.start();
    jolt::AdapterSnapshot snapshot = game.snapshot();
    game.play(1.5);
    const auto expected = game.outcome();
    EXPECT_GT(game.position(game.own[0]).z, 7);
    EXPECT_GT(game.pieces().size(), 0);

    ok(game.adapter.move_frame({{100, 3, -50}, axis_angle({0, 1, 0}, 1)}));
    const jolt::Restored restored = ok(game.restore(snapshot));
    EXPECT_TRUE(restored.exact);
    EXPECT_FALSE(restored.changes.tiles.empty());
    game.play(1.5);
    EXPECT_EQ(game.outcome(), expected);

    TowingGame other({.machine = {.threads = 2}});
    snapshot.world = ok(Snapshot::from_bytes(snapshot.world.to_bytes()));
    EXPECT_TRUE(ok(other.restore(snapshot)).exact);
    other.play(1.5);
    EXPECT_EQ(other.outcome(), expected);
}

TEST(AdapterSnapshot, WithoutJoltsStateTheGamesCarKeepsItsSpeedGearAndControls) {
    TowingGame game;
    game.start();
    jolt::AdapterSnapshot snapshot = game.snapshot();
    snapshot.exact.clear();
    TowingGame other;
    EXPECT_FALSE(ok(other.restore(snapshot)).exact);
    EXPECT_EQ(other.controls().GetEngine().GetCurrentRPM(), game.controls().GetEngine().GetCurrentRPM());
    EXPECT_EQ(other.controls().GetTransmission().GetCurrentGear(), 1);
    EXPECT_EQ(other.controls().GetForwardInput(), 1);
    EXPECT_EQ(other.car->GetVehicleBody()->GetLinearVelocity(),
              game.car->GetVehicleBody()->GetLinearVelocity());
    game.play(0.5);
    other.play(0.5);
    EXPECT_LT(length(other.position(other.own[0]) - game.position(game.own[0])), 0.05);
}

TEST(AdapterSnapshot, ARollbackBetweenAnUpdateAndItsStepForgetsThatUpdatesContacts) {
    TowingGame game;
    game.start();
    const jolt::AdapterSnapshot snapshot = game.snapshot();
    game.play(0.2);
    const auto expected = game.outcome();
    ok(game.adapter.place(game.own[0], {TowingGame::site + DVec3{-1.75, 0.19, -2.19}}));
    game.bodies().SetLinearVelocity(game.own[0], {0, -5, 60});
    ok(game.physics.update(Game::dt));
    ok(game.restore(snapshot));
    game.play(0.2);
    EXPECT_EQ(game.outcome(), expected);
}

TEST(AdapterSnapshot, ASolidThatStaysKeepsItsBodyAndOneThatWasRemovedGetsItsIdBack) {
    TowingGame game;
    const JPH::BodyID id = game.adapter.body_of(game.building);
    game.bodies().SetUserData(id, 7);
    const jolt::AdapterSnapshot snapshot = game.snapshot();
    game.start();
    ok(game.restore(snapshot));
    EXPECT_EQ(game.bodies().GetUserData(id), 7);

    ok(game.world.remove_solid(game.building));
    EXPECT_TRUE(game.snapshot().exact.empty());
    game.play(0.1);
    EXPECT_TRUE(ok(game.restore(snapshot)).exact);
    EXPECT_EQ(game.adapter.body_of(game.building), id);
}

TEST(AdapterSnapshot, ABodyThatIsNotListedIsLeftAloneAndASolidWhoseIdItTookGetsAnother) {
    TowingGame game;
    const JPH::BodyID id = game.adapter.body_of(game.building);
    const jolt::AdapterSnapshot snapshot = game.snapshot();
    ok(game.world.remove_solid(game.building));
    game.play(0.1);
    const JPH::BodyID newcomer = game.add(box(1, 1, 1), {{5, 9, 5}});
    ASSERT_EQ(newcomer.GetIndex(), id.GetIndex());
    EXPECT_FALSE(ok(game.restore(snapshot)).exact);
    EXPECT_EQ(game.position(newcomer), (DVec3{5, 9, 5}));
    EXPECT_EQ(game.adapter.solid_of(game.adapter.body_of(game.building)), game.building);
}

TEST(AdapterSnapshot, InASystemThatIsTooSmallSolidsWaitForBodies) {
    TowingGame game;
    for (const double x : {10, 20, 30})
        game.build({block({1, 1, 1}, {0, 0.5, 0}, game.masonry)}, {{x, 0, 80}});
    TowingGame small({.machine = {.room = {6, 256, 256}}});
    EXPECT_FALSE(ok(small.restore(game.snapshot())).exact);
    small.play(0.1);
    EXPECT_EQ(small.world.solids().size(), 4);
    EXPECT_EQ(small.adapter.shortage().solids_waiting, 2);
}

TEST(AdapterSnapshot, AContactWithAPartThatIsNotThereNeverReachesJolt) {
    Site game;
    JPH::StaticCompoundShapeSettings three;
    for (const float x : {-2.0f, 0.0f, 2.0f})
        three.AddShape({x, 0, 0}, JPH::Quat::sIdentity(), box(1, 1, 1));
    const std::array own{game.add(box(1, 1, 1), {{20, 6, 20}}),
                         game.add(three.Create().Get(), {{20, 5, 20}}, JPH::EMotionType::Static)};
    game.run(0.1);
    jolt::AdapterSnapshot snapshot = ok(jolt::snapshot_of(game.adapter, own));
    EXPECT_TRUE(ok(jolt::restore(game.adapter, snapshot, own)).exact);

    // In the contact, the compound's id is followed by two bits that choose its part.
    const auto id = std::bit_cast<std::array<std::byte, 4>>(own[1].GetIndexAndSequenceNumber());
    const auto part = std::ranges::find_end(snapshot.exact, id).end();
    ASSERT_NE(part, snapshot.exact.end());
    *part &= ~std::byte{3};
    EXPECT_TRUE(ok(jolt::restore(game.adapter, snapshot, own)).exact);
    *part |= std::byte{3};
    EXPECT_FALSE(ok(jolt::restore(game.adapter, snapshot, own)).exact);
}

TEST(AdapterSnapshot, ThatDoesNotFitIsRefusedWithTheCauseAndChangesNothing) {
    TowingGame game;
    const jolt::AdapterSnapshot snapshot = game.snapshot();
    game.start();
    const auto before = game.outcome();
    EXPECT_TRUE(
        fails_with(jolt::restore(game.adapter, snapshot), "1 of the game's bodies, and 0 were given"));
    EXPECT_TRUE(
        fails_with(jolt::restore(game.adapter, snapshot, std::array{JPH::BodyID()}), "added to the physics"));
    EXPECT_TRUE(
        fails_with(jolt::snapshot_of(game.adapter, std::array{JPH::BodyID(999)}), "added to the physics"));
    EXPECT_TRUE(fails_with(game.restore({.world = snapshot.world}), "the snapshot of the bodies"));
    EXPECT_FALSE(game.restore({.bodies = snapshot.bodies}));
    {
        const jolt::Vehicle third = game.add_vehicle({90, 90}, 0);
        EXPECT_TRUE(fails_with(game.restore(snapshot), "it has 2 vehicles, and there are 3 here"));
    }
    EXPECT_EQ(game.outcome(), before);
    game.truck = game.add_vehicle({90, 90}, 0); // It now comes after the car.
    EXPECT_TRUE(fails_with(game.restore(snapshot), "vehicle 0 is of another kind"));
}

} // namespace
} // namespace scree::test
