// Reading a solid, and the solids of a world.
#include "c/mirrors.h"

#include <fmt/format.h>

using namespace scree;
using namespace scree::c;

namespace {

SolidId id_of(ScreeSolidId id) {
    return {id.index, id.generation};
}

const SolidState& state_of(const ScreeWorld* world, ScreeSolidId id) {
    const SolidState* state = read_world(world).solid(id_of(id));
    if (state == nullptr)
        refuse(fmt::format("the id {}.{}", id.index, id.generation), "is stale, or was never given out",
               ErrorCode::not_found);
    return *state;
}

} // namespace

void scree_solid_destroy(ScreeSolid* solid) {
    destroy(__func__, solid);
}

ScreeStatus scree_solid_part_count(const ScreeSolid* solid, uint32_t* count) {
    return guard(__func__, [&] {
        required(count, "count") = static_cast<uint32_t>(use(solid, "solid").parts().size());
    });
}

ScreeStatus scree_solid_part_mesh(const ScreeSolid* solid, uint32_t part, ScreeBuffer* buffer,
                                  ScreeMesh* mesh) {
    return guard(__func__, [&] {
        const std::span<const Part> parts = use(solid, "solid").parts();
        std::shared_ptr<const Mesh>& kept = use(buffer, "buffer").part;
        required(mesh, "mesh") = {};
        kept = part < parts.size() ? parts[part].mesh : nullptr;
        if (kept)
            write(*mesh, *kept);
    });
}

ScreeStatus scree_solid_part_hulls(const ScreeSolid* solid, uint32_t part, ScreeBuffer* buffer,
                                   ScreeHulls* hulls) {
    static_assert(sizeof(ScreeVec3) == sizeof(Vec3));
    return guard(__func__, [&] {
        const Solid& source = use(solid, "solid");
        Hulls& storage = use(buffer, "buffer").hulls;
        ScreeHulls& out = required(hulls, "hulls");
        storage.points.clear();
        storage.ends.clear();
        source.append_hulls(part, storage);
        out = {reinterpret_cast<const ScreeVec3*>(storage.points.data()), storage.points.size(),
               storage.ends.data(), storage.ends.size()};
    });
}

ScreeStatus scree_solid_surface(const ScreeSolid* solid, ScreeBuffer* buffer, ScreeMesh* mesh) {
    return guard(__func__, [&] {
        Mesh& storage = use(buffer, "buffer").mesh;
        ScreeMesh& out = required(mesh, "mesh");
        storage = use(solid, "solid").surface();
        write(out, storage);
    });
}

ScreeStatus scree_solid_bounds(const ScreeSolid* solid, ScreeBox* bounds) {
    return guard(__func__, [&] { write(required(bounds, "bounds"), use(solid, "solid").bounds()); });
}

ScreeStatus scree_solid_mass_properties(const ScreeSolid* solid, const ScreeWorld* world,
                                        ScreeMassProperties* properties) {
    return guard(__func__, [&] {
        const Materials materials = world != nullptr ? read_world(world).materials() : Materials{};
        write(required(properties, "properties"), use(solid, "solid").mass_properties(materials));
    });
}

ScreeStatus scree_solid_def_init(ScreeSolidDef* def, size_t size) {
    return init<SolidDef>(__func__, def, size);
}

ScreeStatus scree_world_add_solid(ScreeWorld* world, const ScreeSolidDef* def, ScreeSolidId* id) {
    return change_world(__func__, world, [&](World& target) {
        ScreeSolidId& out = required(id, "id");
        return target.add_solid(Reader().need<SolidDef>("def", def)).map([&](SolidId added) {
            write(out, added);
        });
    });
}

ScreeStatus scree_world_remove_solid(ScreeWorld* world, ScreeSolidId id) {
    return change_world(__func__, world, [&](World& target) { return target.remove_solid(id_of(id)); });
}

ScreeStatus scree_world_replace_solid(ScreeWorld* world, ScreeSolidId id, const ScreeSolid* solid) {
    return change_world(__func__, world,
                        [&](World& target) { return target.replace_solid(id_of(id), use(solid, "solid")); });
}

ScreeStatus scree_world_move_solid(ScreeWorld* world, ScreeSolidId id, const ScreePose* pose) {
    return change_world(__func__, world, [&](World& target) {
        return target.move_solid(id_of(id), Reader().need<Pose>("pose", pose));
    });
}

ScreeStatus scree_world_press_solid(ScreeWorld* world, ScreeSolidId id, ScreeDVec3 point, ScreeVec3 force) {
    return change_world(__func__, world, [&](World& target) {
        Reader in;
        return target.press_solid(id_of(id), in.get<DVec3>("point", point), in.get<Vec3>("force", force));
    });
}

ScreeStatus scree_world_solids(const ScreeWorld* world, ScreeBuffer* buffer, const ScreeSolidId** ids,
                               size_t* count) {
    return guard(__func__, [&] {
        write_list(read_world(world).solids(), use(buffer, "buffer").solids, required(ids, "ids"),
                   required(count, "count"));
    });
}

ScreeStatus scree_world_solid_state(const ScreeWorld* world, ScreeSolidId id, ScreeSolidState* state) {
    return guard(__func__, [&] { write(required(state, "state"), state_of(world, id)); });
}

ScreeStatus scree_world_copy_solid(const ScreeWorld* world, ScreeSolidId id, ScreeSolid** solid) {
    return create(__func__, solid, [&] { return state_of(world, id).solid; });
}
