// One body for each solid of a world. solid_bodies.cpp makes the bodies follow the world's events,
// piece_motion.cpp makes the world follow the bodies, and snapshot/solid_memory.cpp takes both back in time.
#pragma once

#include "jolt/body_ids.h"
#include "jolt/part_shapes.h"
#include "jolt/snapshot/solid_memory.h"

#include <scree/jolt.h>

#include <Jolt/Physics/Body/Body.h>
#include <Jolt/Physics/Body/BodyInterface.h>

namespace scree::jolt {

struct SolidBody {
    SolidId id{};              ///< Unset in a slot that is free.
    JPH::Body* body = nullptr; ///< Null while there is no room for it.
    Pose pose{};               ///< As the world last had it.
    bool loose = false;
    Collider collider = Collider::surface;
    PartShapes parts{};
    JPH::Ref<JPH::Shape> surfaces{};   ///< While it is anchored.
    JPH::RefConst<JPH::Shape> hulls{}; ///< While it is loose, as are all that follow.
    MassProperties mass{};
    std::vector<Core> cores{};
    float age = 0;      ///< s
    bool slim = false;  ///< It is a shard on its way out of its hole, and its collider is smaller than it is.
    bool awake = false; ///< After the last step.
    /// Where it was at the last review, if it has been awake there, and undisturbed, ever since.
    std::optional<Pose> lingering{};
};

class SolidBodies {
public:
    /// `frame` is the adapter's, which may move.
    SolidBodies(JPH::PhysicsSystem& physics, World& world, const Frame& frame, BodyIds& ids,
                const AdapterDef& def);
    SolidBodies(const SolidBodies&) = delete;
    SolidBodies& operator=(const SolidBodies&) = delete;
    ~SolidBodies();

    /// Before the world steps: gives it the poses of a physics update of `dt` seconds.
    void move_solids(float dt);
    /// After it has.
    void follow(const Events& events);
    /// After a physics update that lost contacts. False if no piece is awake.
    bool shed_pieces();
    /// After the frame has moved, so that rounding does not add up.
    void place_resting();
    /// For a body that is being frozen: if it is a solid's, the pose that the world has is its last.
    void let_rest(JPH::BodyID body);
    /// For a body under which something has changed.
    void stir(JPH::BodyID body);

    /// Where colliders have changed or gone since the caller last cleared it, in the world.
    std::vector<Box>& disturbed() { return disturbed_; }
    const Shortage& shortage() const { return shortage_; }

    SolidsMemory memory() const;
    /// Whether the world has removed or replaced a solid since the last step. Its collider cannot be made
    /// again.
    bool out_of_date() const;
    /// Once the world has been restored: builds the colliders, and destroys the bodies that are not to stay.
    void make_way_for(const SolidsMemory& memory);
    /// Then makes those that are missing, with their old ids if these are free. Their motion is the caller's.
    void recall(const SolidsMemory& memory);
    /// Last, since all that has disturbed them too.
    void recall_disturbances(const SolidsMemory& memory);

    /// Null unless it has a body.
    const SolidBody* find(SolidId id) const;
    const SolidBody* find(JPH::BodyID body) const;

private:
    struct Motion {
        JPH::RVec3 center = JPH::RVec3::sZero();
        JPH::Vec3 linear = JPH::Vec3::sZero(), angular = JPH::Vec3::sZero();
    };

    /// The work on one solid in one step.
    struct Change {
        SolidId id{};
        bool whole = false;            ///< Any part may have changed.
        std::vector<PartId> parts{};   ///< Those that have.
        std::optional<Motion> start{}; ///< For a piece that has just come loose.
        JPH::Vec3 kick = JPH::Vec3::sZero();
    };

    struct Build {
        PartShape* shape;
        const Solid* solid;
        PartId part;
    };

    JPH::BodyInterface& bodies() const { return *bodies_; }

    Change* listed(SolidId id);
    Change& change_of(SolidId id);
    Motion motion_of(SolidId id) const;
    void list_changes(const Events& events);
    void find_part_shapes(Change& change);
    void join_parts(const Change& change);
    void build_colliders();
    void make_room();
    void create_body(SolidBody& solid, JPH::BodyID wanted = {});
    void add_created();
    void reshape_body(SolidBody& solid);
    static void set_mass(const SolidBody& solid);
    void make_slim(SolidBody& solid) const;
    void set_motion(SolidBody& solid, const Change& change, const Motion& motion);

    void place(const SolidBody& solid, JPH::EActivation activation) const;
    void settle_restless(float dt);
    void stop_at_walls(const SolidBody& piece, float dt) const;
    float free_share(const JPH::Body& body, const Core& core, JPH::RMat44Arg from, JPH::RMat44Arg to) const;
    void remove_lightest(std::vector<SolidBody*>& pieces, std::size_t count);
    bool out_of_date(const SolidBody& solid) const;
    static std::optional<Box> bounds_in_world(const SolidBody& solid);
    void disturb(const SolidBody& solid, const Box& local);
    void disturb(const SolidBody& solid);
    void forget(SolidBody& solid);
    void destroy_forgotten();

    JPH::PhysicsSystem* physics_;
    JPH::BodyInterface* bodies_;
    World* world_;
    const Frame* frame_;
    BodyIds* ids_;
    AdapterDef def_;

    std::vector<SolidBody> solids_; // By the index of their ids.
    std::vector<SolidId> by_body_;  // By the index of their bodies' ids.
    PartShapeCache part_shapes_;
    Shortage shortage_;
    std::vector<SolidId> waiting_;  // For a body.
    std::vector<SolidId> unwanted_; // They stay in the world for as long as the host may read its events.
    std::vector<Box> disturbed_;
    float since_review_ = 0; // s

    std::vector<Change> changes_;
    std::vector<std::uint32_t> change_at_; // By the index of an id. It may be stale.
    std::vector<Build> builds_;
    std::vector<JPH::BodyID> created_, forgotten_;
};

} // namespace scree::jolt
