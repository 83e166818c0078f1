// A game with buildings in it.
#pragma once

#include "jolt/game.h"

#include <scree/convex.h>

namespace scree::test {

inline const Material brick{
    .name = "brick", .density = 1900, .toughness = 1e5f, .strength = {15e6f, 1e6f, 1.5e6f}};

inline ConvexBlock block(Vec3 size, DVec3 center, MaterialId material, float cell = 0) {
    return {Cuboid{size / 2}, {center}, material, cell};
}

/// 4 m square, with a floor on four columns for each storey of 3 m.
inline Solid frame_building(int storeys, MaterialId material, float cell = 1) {
    ConvexDef def;
    for (int storey = 0; storey < storeys; ++storey) {
        for (const double x : {-1.75, 1.75})
            for (const double z : {-1.75, 1.75})
                def.blocks.push_back(block({0.5f, 2.75f, 0.5f}, {x, 3 * storey + 1.375, z}, material, cell));
        def.blocks.push_back(block({4, 0.25f, 4}, {0, 3 * storey + 2.875, 0}, material, 2 * cell));
    }
    return ok(convex_solid(def));
}

struct SiteDef {
    WorldDef world{.ground = {.columns = 129, .rows = 129}};
    jolt::AdapterDef adapter{};
    Machine machine{};
};

struct Site : Game {
    explicit Site(const SiteDef& def = {}) : Game(def.world, def.adapter, def.machine) {
        physics.forward_contacts(adapter);
    }

    SolidId build(std::vector<ConvexBlock> blocks, const Pose& pose, SolidDef def = {}) {
        def.solid = ok(convex_solid({std::move(blocks)}));
        def.pose = pose;
        const SolidId id = ok(world.add_solid(def));
        ok(adapter.step(0));
        return id;
    }

    /// Cuts the two columns on one side of a `frame_building` at knee height and at head height.
    void cut_legs(DVec3 building, double side) {
        for (const double z : {-1.75, 1.75})
            ok(world.apply(
                Edit{.shape = Cuboid{{0.5f, 1.2f, 0.5f}}, .pose = {building + DVec3{1.75 * side, 1.3, z}}}));
    }

    DVec3 center(SolidId id) {
        return adapter.to_world(bodies().GetCenterOfMassPosition(adapter.body_of(id))).position;
    }
    JPH::uint awake() const { return physics.system().GetNumActiveBodies(JPH::EBodyType::RigidBody); }

    std::vector<SolidId> pieces() const {
        std::vector<SolidId> loose;
        for (const SolidId id : world.solids())
            if (world.solid(id)->loose)
                loose.push_back(id);
        return loose;
    }

    /// Of its centre of mass over the level ground, or over a dent in that. Another's berm may cover it.
    double height_of(SolidId id) {
        const DVec3 at = center(id);
        return at.y - std::min(height_at(world, at.x, at.z), 0.0);
    }

    /// The least such height among the pieces.
    double lowest_piece() {
        double lowest = 1e9;
        for (const SolidId id : pieces())
            if (!adapter.body_of(id).IsInvalid())
                lowest = std::min(lowest, height_of(id));
        return lowest;
    }

    MaterialId masonry = ok(world.add_material(brick));
};

} // namespace scree::test
