// Scree in an engine for which it has no adapter. A Bullet car leaves ruts in the mud, and a wall is shot to
// pieces that Bullet moves. docs/tutorial.md goes through it.
#include "or_exit.h"

#include <scree/convex.h>
#include <scree/world.h>

#include <btBulletDynamicsCommon.h>

#include <array>
#include <map>

namespace {

constexpr float dt = 1.0f / 60;
constexpr scree::Wheel tyre{.radius = 0.4f, .width = 0.3f};

template <class T>
btVector3 to_bullet(scree::BasicVec3<T> v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}
btTransform to_bullet(const scree::Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    return btTransform(btQuaternion(x, y, z, w), to_bullet(pose.position));
}
scree::DVec3 to_scree(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}
scree::Pose to_scree(const btTransform& transform) {
    const btQuaternion q = transform.getRotation();
    return {to_scree(transform.getOrigin()), {q.x(), q.y(), q.z(), q.w()}};
}

struct Physics {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broad_phase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
};

/// A rigid body that is in the physics for as long as it lives.
class Body : public btRigidBody {
public:
    Body(Physics& physics, btCollisionShape& shape, const btTransform& transform = btTransform::getIdentity(),
         float mass = 0, const btVector3& inertia = {0, 0, 0})
        : btRigidBody(mass, nullptr, &shape, inertia), physics_(&physics) {
        setCenterOfMassTransform(transform);
        physics.world.addRigidBody(this);
    }
    ~Body() override { physics_->world.removeRigidBody(this); }

private:
    Physics* physics_;
};

/// The ground as bodies meet it. Its triangles are made when Bullet asks, so it is never out of date.
class GroundShape final : public btConcaveShape {
public:
    explicit GroundShape(const scree::Ground& ground) : ground_(&ground) {
        m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; // Bullet takes the custom type for its own distance field.
    }

    void processAllTriangles(btTriangleCallback* callback, const btVector3& min,
                             const btVector3& max) const override {
        constexpr int level = 3; // Samples 40 cm apart.
        or_exit(ground_->surface_mesh(ground_->region_of({to_scree(min), to_scree(max)}, level), mesh_));
        for (std::size_t first = 0; first < mesh_.indices.size(); first += 3) {
            std::array<btVector3, 3> corners;
            for (std::size_t i = 0; i < 3; ++i)
                corners[i] =
                    to_bullet(mesh_.origin) + to_bullet(mesh_.vertices[mesh_.indices[first + i]].position);
            callback->processTriangle(corners.data(), 0, static_cast<int>(first / 3));
        }
    }
    void getAabb(const btTransform& transform, btVector3& min, btVector3& max) const override {
        const scree::Box bounds = ground_->bounds();
        btTransformAabb(to_bullet(bounds.min), to_bullet(bounds.max), getMargin(), transform, min, max);
    }
    void setLocalScaling(const btVector3& /*scaling*/) override {}
    const btVector3& getLocalScaling() const override { return scaling_; }
    void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override { inertia.setZero(); }
    const char* getName() const override { return "Scree"; }

private:
    const scree::Ground* ground_;
    btVector3 scaling_{1, 1, 1};
    mutable scree::Mesh mesh_;
};

/// Bullet's own vehicle, whose wheels ride on Scree's ground and press it.
class Car final : btVehicleRaycaster {
public:
    Car(Physics& physics, scree::World& world, scree::DVec3 start)
        : physics_(&physics), world_(&world),
          chassis_(physics, box_, to_bullet(scree::Pose{start}), 2400, {3300, 3800, 720}) {
        chassis_.setActivationState(DISABLE_DEACTIVATION);
        vehicle_.setCoordinateSystem(0, 1, 2);
        btRaycastVehicle::btVehicleTuning tuning;
        tuning.m_suspensionStiffness = 20;
        tuning.m_suspensionCompression = tuning.m_suspensionDamping = 2.5f;
        tuning.m_maxSuspensionForce = 30'000;
        for (int i = 0; i < 4; ++i) {
            const btVector3 mount(i % 2 == 0 ? 0.9f : -0.9f, -0.2f, i < 2 ? 1.4f : -1.4f);
            vehicle_.addWheel(mount, {0, -1, 0}, {-1, 0, 0}, 0.4f, tyre.radius, tuning, i < 2);
            vehicle_.applyEngineForce(900, i);
        }
        vehicle_.resetSuspension(); // Until then, its length is not initialised.
        for (int i = 0; i < 4; ++i)
            last_[i] = wheel_pose(i);
        physics.world.addAction(&vehicle_);
    }
    ~Car() override { physics_->world.removeAction(&vehicle_); }

    scree::DVec3 position() const { return to_scree(chassis_.getCenterOfMassPosition()); }

    void press_wheels() {
        for (int i = 0; i < 4; ++i) {
            const scree::Pose now = wheel_pose(i);
            const scree::Pose last = std::exchange(last_[i], now);
            const float load = vehicle_.getWheelInfo(i).m_wheelsSuspensionForce;
            if (load > 0)
                or_exit(world_->press({.wheel = tyre, .from = last, .to = now, .load = load}));
        }
    }

private:
    /// Bullet asks for a ray from each wheel's mount to the lowest that its tread can reach.
    void* castRay(const btVector3& from, const btVector3& to, btVehicleRaycasterResult& result) override {
        const float reach = from.distance(to);
        const std::optional<scree::WheelHit> hit = world_->ground().cast_wheel({
            .wheel = tyre,
            .start = to_scree(btTransform(chassis_.getOrientation(), from)),
            .direction = scree::to_float(to_scree(to - from)),
            .max_distance = reach - tyre.radius,
        });
        if (!hit)
            return nullptr;
        result.m_distFraction = (hit->distance + tyre.radius) / reach;
        result.m_hitPointInWorld = to_bullet(hit->position);
        result.m_hitNormalInWorld = to_bullet(hit->rest_normal);
        return this;
    }

    scree::Pose wheel_pose(int index) {
        vehicle_.updateWheelTransform(index, false);
        return to_scree(
            btTransform(chassis_.getOrientation(), vehicle_.getWheelTransformWS(index).getOrigin()));
    }

    Physics* physics_;
    scree::World* world_;
    btBoxShape box_{{0.9f, 0.3f, 2}};
    Body chassis_;
    btRaycastVehicle vehicle_{{}, &chassis_, this};
    std::array<scree::Pose, 4> last_{};
};

/// One solid's body: static while it is anchored, and dynamic once it is loose.
struct SolidBody {
    SolidBody(Physics& physics, const scree::World& world, scree::SolidId id) {
        const scree::SolidState& state = *world.solid(id);
        const scree::MassProperties mass = state.solid.mass_properties(world.materials());

        // Bullet wants a body's origin at its centre of mass, and its axes along those of its inertia.
        const btVector3 diagonal = to_bullet(scree::DVec3{mass.inertia.xx, mass.inertia.yy, mass.inertia.zz});
        const btVector3 off = to_bullet(scree::DVec3{mass.inertia.yz, mass.inertia.xz, mass.inertia.xy});
        btMatrix3x3 inertia(diagonal.x(), off.z(), off.y(), off.z(), diagonal.y(), off.x(), off.y(), off.x(),
                            diagonal.z());
        inertia.diagonalize(center.getBasis(), 1e-5f, 20);
        center.setOrigin(to_bullet(mass.center));

        scree::Hulls all;
        for (scree::PartId part = 0; part < state.solid.parts().size(); ++part)
            state.solid.append_hulls(part, all);
        for (std::uint32_t first = 0; const std::uint32_t end : all.ends) {
            add_hull(std::span(all.points).subspan(first, end - first), state.loose ? 0.85f : 1);
            first = end;
        }
        body.emplace(physics, shape, to_bullet(state.pose) * center,
                     state.loose ? static_cast<float>(mass.mass) : 0,
                     btVector3(inertia[0][0], inertia[1][1], inertia[2][2]) * (state.loose ? 1 : 0));
    }

    /// A shard fits its hole exactly and would jam there, so its collider is a little smaller.
    void add_hull(std::span<const scree::Vec3> points, float scale) {
        btConvexHullShape& hull = *hulls.emplace_back(std::make_unique<btConvexHullShape>());
        for (const scree::Vec3 point : points)
            hull.addPoint(center.invXform(to_bullet(point)) * scale, false);
        hull.setMargin(0.005f);
        hull.recalcLocalAabb();
        shape.addChildShape(btTransform::getIdentity(), &hull);
    }

    btTransform center = btTransform::getIdentity(); ///< Of the body, in the solid's frame.
    std::vector<std::unique_ptr<btConvexHullShape>> hulls;
    btCompoundShape shape;
    std::optional<Body> body;
};

using SolidBodies = std::map<scree::SolidId, std::unique_ptr<SolidBody>>;

void move_solids(scree::World& world, const SolidBodies& bodies) {
    for (const auto& [id, solid] : bodies)
        if (world.solid(id)->loose)
            or_exit(
                world.move_solid(id, to_scree(solid->body->getWorldTransform() * solid->center.inverse())));
}

void update_bodies(Physics& physics, const scree::World& world, const scree::Events& events,
                   SolidBodies& bodies) {
    // A new body carries on the motion of the one that it replaces, or that it broke from.
    SolidBodies fresh;
    const auto build = [&](scree::SolidId id, scree::SolidId parent, scree::Vec3 kick) {
        if (world.solid(id) == nullptr || fresh.contains(id))
            return;
        Body& body = *(fresh[id] = std::make_unique<SolidBody>(physics, world, id))->body;
        body.setLinearVelocity(to_bullet(kick));
        if (const auto found = bodies.find(parent); found != bodies.end()) {
            const Body& old = *found->second->body;
            const btVector3 arm = body.getCenterOfMassPosition() - old.getCenterOfMassPosition();
            body.setLinearVelocity(to_bullet(kick) + old.getVelocityInLocalPoint(arm));
            body.setAngularVelocity(old.getAngularVelocity());
        }
    };
    for (const scree::Piece& piece : events.pieces)
        build(piece.solid, piece.parent, piece.kick);
    for (const scree::SolidId id : events.solids_added)
        build(id, id, {});
    for (const scree::PartChange& change : events.parts)
        build(change.solid, change.solid, {});
    for (auto& [id, body] : fresh)
        bodies[id] = std::move(body);
    for (const scree::SolidId id : events.solids_removed)
        bodies.erase(id);
}

/// What slept on something that has changed may now have to fall.
void wake_bodies(const scree::Events& events, const SolidBodies& bodies) {
    for (const auto& [id, solid] : bodies) {
        btVector3 min;
        btVector3 max;
        solid->body->getAabb(min, max);
        const auto is_under = [&](const scree::GroundChange& change) {
            return overlaps(expanded(change.bounds, 0.1), {to_scree(min), to_scree(max)});
        };
        if (!events.parts.empty() || std::ranges::any_of(events.ground_changes, is_under))
            solid->body->activate();
    }
}

void shoot(scree::World& world, const scree::Ray& aim) {
    if (const scree::WorldRayHit target = world.cast_ray(aim); target.solid)
        or_exit(world.apply(scree::Hit{.position = target.position,
                                       .direction = aim.direction,
                                       .pattern = scree::Pattern::shatter,
                                       .radius = 0.8f}));
}

bool bullet_sees_something(const Physics& physics, const scree::Ray& ray) {
    const btVector3 from = to_bullet(ray.origin);
    const btVector3 to = from + to_bullet(ray.direction) * static_cast<float>(ray.max_distance);
    btCollisionWorld::ClosestRayResultCallback nearest(from, to);
    physics.world.rayTest(from, to, nearest);
    return nearest.hasHit();
}

} // namespace

int main() {
    constexpr int samples = 65;
    const std::vector<float> heights(samples * samples, 0); // Your terrain, row after row.
    scree::World world = or_exit(scree::World::create({
        .ground = {.columns = samples,
                   .rows = samples,
                   .heights = heights,
                   .column_step = {1, 0},
                   .row_step = {0, 1}},
        .soils = {scree::Soil{}}, // A plain mud.
    }));

    const scree::MaterialId brick = or_exit(world.add_material({.name = "brick", .density = 1900}));
    const scree::ConvexBlock block{.shape = scree::Cuboid{{4, 2, 0.2f}}, .material = brick, .cell = 1};
    or_exit(world.add_solid({.solid = or_exit(scree::convex_solid({{block}})), .pose = {{30, 2, 30}}}));

    Physics physics;
    GroundShape ground_shape(world.ground());
    const Body ground(physics, ground_shape);
    Car car(physics, world, {10, 0.9, 10});
    SolidBodies bodies;

    const scree::Ray aim{.origin = {30, 2, 25}, .direction = {0, 0, 1}, .max_distance = 10};
    bool was_whole = false;
    for (int frame = 0; frame < 240; ++frame) {
        if (frame == 30) {
            was_whole = bullet_sees_something(physics, aim);
            shoot(world, aim);
        }
        physics.world.stepSimulation(dt, 0);
        car.press_wheels();
        move_solids(world, bodies);
        const scree::Events events = or_exit(world.step(dt));
        update_bodies(physics, world, events, bodies);
        wake_bodies(events, bodies);
    }

    // Scree knows where Bullet has put the pieces: most on the ground, and none under it.
    int fallen = 0;
    int lost = 0;
    for (const scree::SolidId id : world.solids()) {
        const scree::SolidState& state = *world.solid(id);
        const double height = from_local(state.pose, state.solid.mass_properties().center).y;
        fallen += height < 0.5 ? 1 : 0;
        lost += height < -0.05 ? 1 : 0;
    }
    const double rut = -world.ground().surface_at({10.9, 0, 13})->change;
    const double driven = car.position().z - 10;
    const int pieces = world.solid_totals().loose;
    const bool has_hole = was_whole && !bullet_sees_something(physics, aim);
    std::cout << "The car drove " << std::lround(driven) << " m, and its rut is " << std::lround(100 * rut)
              << " cm deep. The wall has " << (has_hole ? "a" : "no") << " hole. Of its " << pieces
              << " pieces, " << fallen << " fell to the ground and " << lost << " through it.\n";
    return driven > 5 && rut > 0.05 && has_hole && 2 * fallen > pieces && lost == 0 ? 0 : 1;
}
