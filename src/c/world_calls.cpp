// Making a world, stepping it, and what concerns the whole of it.
#include "c/mirrors.h"

namespace scree::c {
namespace {

/// A definition, and the executor that it is to point to.
struct HostedWorldDef : WorldDef {
    std::unique_ptr<HostExecutor> host{};
};

SCREE_MIRROR(ScreeWorldDef) {
    m("columns", c.columns, x.ground.columns);
    m("rows", c.rows, x.ground.rows);
    m.list("heights", c.heights, c.height_count, x.ground.heights);
    m.list("soil_map", c.soil_map, c.soil_map_count, x.ground.soil_map);
    m.list("floor_depths", c.floor_depths, c.floor_depth_count, x.ground.floor_depths);
    m.list("holes", c.holes, c.hole_count, x.ground.holes);
    m("origin", c.origin, x.ground.origin);
    m("column_step", c.column_step, x.ground.column_step);
    m("row_step", c.row_step, x.ground.row_step);
    m("soil_cell", c.soil_cell, x.ground.soil_cell);
    m("cave_cell", c.cave_cell, x.ground.cave_cell);
    SCREE_LIST(soils, soil_count);
    SCREE_SAME(planet);
    m("executor", c.executor, x.host);
    SCREE_SAME(memory_cap);
    SCREE_SAME(gravity);
    SCREE_SAME(teleport_speed);
    SCREE_SAME(max_patches);
    m("hits_per_step", c.hits_per_step, x.budget.hits_per_step);
    m("stress_per_step", c.stress_per_step, x.budget.stress_per_step);
    m("max_pieces", c.max_pieces, x.budget.max_pieces);
    m("critical_mass", c.critical_mass, x.budget.critical_mass);
    SCREE_SAME(scalar);
}

} // namespace
} // namespace scree::c

using namespace scree;
using namespace scree::c;

ScreeStatus scree_material_init(ScreeMaterial* material, size_t size) {
    return init<Material>(__func__, material, size);
}

ScreeStatus scree_bekker_init(ScreeBekker* bekker, size_t size) {
    return init<Bekker>(__func__, bekker, size);
}

ScreeStatus scree_soil_init(ScreeSoil* soil, size_t size) {
    return init<Soil>(__func__, soil, size);
}

ScreeStatus scree_world_def_init(ScreeWorldDef* def, size_t size) {
    return init<HostedWorldDef>(__func__, def, size);
}

ScreeStatus scree_world_create(const ScreeWorldDef* def, ScreeWorld** world) {
    return create(__func__, world, [&] {
        Reader in;
        auto given = in.get<HostedWorldDef>("def", def);
        given.executor = given.host.get();
        World made = take(World::create(given));
        return std::make_shared<HostedWorld>(std::move(given.host), std::move(made));
    });
}

void scree_world_destroy(ScreeWorld* world) {
    destroy(__func__, world);
}

ScreeStatus scree_world_add_material(ScreeWorld* world, const ScreeMaterial* material, ScreeMaterialId* id) {
    return change_world(__func__, world, [&](World& target) {
        ScreeMaterialId& out = required(id, "id");
        return target.add_material(Reader().need<Material>("material", material)).map([&](MaterialId added) {
            out = added;
        });
    });
}

ScreeStatus scree_world_material(const ScreeWorld* world, ScreeMaterialId id, ScreeMaterial* material) {
    return guard(__func__, [&] {
        ScreeMaterial whole;
        write(whole, read_world(world).material(id));
        write_sized(material, required(material, "material").struct_size, whole);
    });
}

ScreeStatus scree_world_set_soil(ScreeWorld* world, int32_t index, const ScreeSoil* soil) {
    return change_world(__func__, world, [&](World& target) {
        return target.set_soil(index, Reader().need<Soil>("soil", soil));
    });
}

ScreeStatus scree_world_prepare(const ScreeWorld* world, ScreePatchId patch) {
    return guard(__func__, [&] { take(read_world(world).prepare(Reader().get<PatchId>("patch", patch))); });
}

ScreeStatus scree_world_reset(ScreeWorld* world, const ScreeBox* box) {
    return change_world(__func__, world, [&](World& target) -> Result<> {
        if (box != nullptr)
            return target.reset_ground(Reader().need<Box>("box", box));
        target.reset();
        return {};
    });
}

ScreeStatus scree_world_hash(const ScreeWorld* world, uint64_t* hash) {
    return guard(__func__, [&] { required(hash, "hash") = read_world(world).hash(); });
}

ScreeStatus scree_world_soil_volumes(const ScreeWorld* world, ScreeSoilVolumes* volumes) {
    return guard(__func__,
                 [&] { write(required(volumes, "volumes"), read_world(world).ground().volumes()); });
}

ScreeStatus scree_world_solid_totals(const ScreeWorld* world, ScreeSolidTotals* totals) {
    return guard(__func__, [&] { write(required(totals, "totals"), read_world(world).solid_totals()); });
}

ScreeStatus scree_world_step(ScreeWorld* world, double dt, const ScreeEvents** events) {
    return change_world(__func__, world, [&](World& target) {
        return target.step(dt).map([&](const Events& happened) {
            if (events != nullptr)
                *events = world->value->events.assign(happened);
        });
    });
}
