// Stands for a game that already uses Jolt, with its own layers and its own car. It knows nothing of Scree.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>
#include <Jolt/RegisterTypes.h>

#include <optional>

constexpr JPH::ObjectLayer still_layer = 0, moving_layer = 1;

struct JoltLibrary {
    JoltLibrary() {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = &factory.emplace();
        JPH::RegisterTypes();
    }
    ~JoltLibrary() {
        JPH::UnregisterTypes();
        JPH::Factory::sInstance = nullptr;
    }

    std::optional<JPH::Factory> factory;
};

struct Game {
    Game() {
        broad_phase.MapObjectToBroadPhaseLayer(still_layer, JPH::BroadPhaseLayer(0));
        broad_phase.MapObjectToBroadPhaseLayer(moving_layer, JPH::BroadPhaseLayer(1));
        pairs.EnableCollision(moving_layer, still_layer);
        pairs.EnableCollision(moving_layer, moving_layer);
        physics.Init(2048, 0, 32768, 16384, broad_phase, filter.emplace(broad_phase, 2, pairs, 2), pairs);
        add_car();
    }
    ~Game() {
        physics.RemoveStepListener(car);
        physics.RemoveConstraint(car);
    }

    /// Three tonnes with four driven wheels, at full throttle toward +Z.
    void add_car() {
        JPH::BodyCreationSettings chassis(new JPH::BoxShape({1.1f, 0.4f, 2}), JPH::RVec3(30, 1.1f, 10),
                                          JPH::Quat::sIdentity(), JPH::EMotionType::Dynamic, moving_layer);
        chassis.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        chassis.mMassPropertiesOverride.mMass = 3000;
        JPH::Body* body = physics.GetBodyInterface().CreateBody(chassis);
        physics.GetBodyInterface().AddBody(body->GetID(), JPH::EActivation::Activate);

        JPH::VehicleConstraintSettings settings;
        auto* drive = new JPH::WheeledVehicleControllerSettings;
        settings.mController = drive;
        drive->mEngine.mMaxTorque = 900;
        for (const float z : {1.4f, -1.4f}) {
            const auto left = static_cast<int>(settings.mWheels.size());
            JPH::VehicleDifferentialSettings& axle = drive->mDifferentials.emplace_back();
            axle.mLeftWheel = left;
            axle.mRightWheel = left + 1;
            axle.mEngineTorqueRatio = 0.5f;
            for (const float x : {0.9f, -0.9f}) {
                auto* wheel = new JPH::WheelSettingsWV;
                wheel->mPosition = {x, -0.2f, z};
                wheel->mRadius = 0.4f;
                wheel->mWidth = 0.3f;
                settings.mWheels.emplace_back(wheel);
            }
        }
        car = new JPH::VehicleConstraint(*body, settings);
        car->SetVehicleCollisionTester(new JPH::VehicleCollisionTesterRay(moving_layer));
        static_cast<JPH::WheeledVehicleController*>(car->GetController())->SetDriverInput(1, 0, 0, 0);
        physics.AddConstraint(car);
        physics.AddStepListener(car);
    }

    JoltLibrary library;
    JPH::TempAllocatorImpl allocator{32 << 20};
    JPH::JobSystemThreadPool jobs{JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 1};
    JPH::BroadPhaseLayerInterfaceTable broad_phase{2, 2};
    JPH::ObjectLayerPairFilterTable pairs{2};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> filter;
    JPH::PhysicsSystem physics;
    JPH::Ref<JPH::VehicleConstraint> car;
};
