// Two worlds, to be given the same calls: one through C, and one through C++.
#pragma once

#include "support/ok.h"

#include <scree/scree.h>
#include <scree/world.h>

#include <gtest/gtest.h>

namespace scree::test {

/// An error ends the test with its message.
inline ScreeStatus ok(ScreeStatus status) {
    if (status < 0)
        throw std::runtime_error(scree_last_error());
    return status;
}

template <class Def>
Def fresh(ScreeStatus (*init)(Def*, size_t)) {
    Def def;
    ok(init(&def, sizeof def));
    return def;
}

/// Owns a handle.
template <class H, void (*Destroy)(H*)>
class Owned {
public:
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { Destroy(handle_); }

    operator H*() const { return handle_; }
    /// For the last argument of a call that makes one, which may read the one that it replaces.
    H** out() {
        previous_.reset(std::exchange(handle_, nullptr));
        return &handle_;
    }
    void reset() { Destroy(std::exchange(handle_, nullptr)); }

private:
    H* handle_ = nullptr;
    std::unique_ptr<H, void (*)(H*)> previous_{nullptr, Destroy};
};
using CWorld = Owned<ScreeWorld, scree_world_destroy>;
using CPlanet = Owned<ScreePlanet, scree_planet_destroy>;
using CSolid = Owned<ScreeSolid, scree_solid_destroy>;
using CField = Owned<ScreeField, scree_field_destroy>;
using CSnapshot = Owned<ScreeSnapshot, scree_snapshot_destroy>;
using CSender = Owned<ScreeSender, scree_sender_destroy>;
using CReceiver = Owned<ScreeReceiver, scree_receiver_destroy>;
using CBuffer = Owned<ScreeBuffer, scree_buffer_destroy>;

inline DVec3 native(ScreeDVec3 v) {
    return {v.x, v.y, v.z};
}
inline Vec3 native(ScreeVec3 v) {
    return {v.x, v.y, v.z};
}
inline SolidId native(ScreeSolidId id) {
    return {id.index, id.generation};
}
inline ScreeDVec3 c_point(DVec3 v) {
    return {v.x, v.y, v.z};
}
inline ScreePose c_pose(const Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    return {c_point(pose.position), {x, y, z, w}};
}

inline std::uint64_t hash_of(const ScreeWorld* world) {
    std::uint64_t hash = 0;
    ok(scree_world_hash(world, &hash));
    return hash;
}

inline void expect_same(const ScreeMesh& c, const Mesh& x) {
    EXPECT_EQ(native(c.origin), x.origin);
    EXPECT_TRUE(std::ranges::equal(std::span(c.indices, c.index_count), x.indices));
    EXPECT_TRUE(std::ranges::equal(std::span(c.vertices, c.vertex_count), x.vertices, [](auto a, auto b) {
        return native(a.position) == b.position && native(a.normal) == b.normal && a.u == b.u && a.v == b.v;
    }));
    EXPECT_TRUE(std::ranges::equal(std::span(c.facets, c.facet_count), x.facets, [](auto a, Facet b) {
        return Facet{a.material, a.broken != 0, a.lump} == b;
    }));
    EXPECT_TRUE(std::ranges::equal(std::span(c.tints, c.tint_count), x.tints,
                                   [](auto a, Tint b) { return Tint{a.r, a.g, a.b, a.ambient} == b; }));
}

/// Runs its tasks backward, and counts them.
inline ScreeExecutor backward_executor(int& tasks) {
    return {&tasks, 4, [](void* user, int32_t count, void (*task)(void*, int32_t), void* context) {
                *static_cast<int*>(user) += count;
                while (count > 0)
                    task(context, --count);
            }};
}

struct Twins {
    Twins() : Twins(fresh(scree_world_def_init), {}) {}
    Twins(const ScreeWorldDef& c_def, const WorldDef& def) : x(ok(World::create(def))) {
        ok(scree_world_create(&c_def, c.out()));
        ok(scree_buffer_create(buffer.out()));
    }

    /// Steps both, which must then be equal, and not as they were.
    void step_to_a_change(double dt = 1.0 / 60) {
        const std::uint64_t before = last_hash;
        ok(scree_world_step(c, dt, &c_events));
        events = ok(x.step(dt));
        last_hash = x.hash();
        EXPECT_EQ(hash_of(c), last_hash);
        EXPECT_NE(last_hash, before);
    }

    CWorld c;
    World x;
    CBuffer buffer;
    const ScreeEvents* c_events = nullptr;
    Events events;
    std::uint64_t last_hash = x.hash();
};

/// The twins of a brick wall at (30, 2, 30).
ScreeSolidId add_wall(Twins& twins);

} // namespace scree::test
