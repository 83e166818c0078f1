#include "world/snapshot/definition.h"

#include "core/fail.h"
#include "ground/height_field.h"

namespace scree {
namespace {

std::string text_of(auto number) {
    return fmt::format("{}", number);
}
std::string text_of(DVec2 v) {
    return fmt::format("({}, {})", v.x, v.z);
}
std::string text_of(DVec3 v) {
    return fmt::format("({}, {}, {})", v.x, v.y, v.z);
}
std::string text_of(Vec3 v) {
    return fmt::format("({}, {}, {})", v.x, v.y, v.z);
}

} // namespace

WorldDefinition WorldDefinition::of(const WorldDef& def, const HeightField& flat) {
    WorldDefinition made{.soil_cell = def.ground.soil_cell,
                         .cave_cell = def.ground.cave_cell,
                         .soil_count = static_cast<std::uint32_t>(def.soils.size()),
                         .memory_cap = def.memory_cap,
                         .teleport_speed = def.teleport_speed,
                         .gravity = def.gravity,
                         .budget = def.budget};
    if (def.planet) {
        made.planet = def.planet->hash();
        return made;
    }
    made.columns = def.ground.columns;
    made.rows = def.ground.rows;
    made.origin = def.ground.origin;
    made.column_step = def.ground.column_step;
    made.row_step = def.ground.row_step;
    made.heights_hash =
        Hasher().add(flat.map.hash()).add(static_cast<std::int64_t>(flat.grid.datum())).value();
    made.layers_hash = flat.map.hash_of_layers();
    return made;
}

Result<> WorldDefinition::check_against(const WorldDefinition& world) const {
    std::string difference;
    const auto require = [&](bool same, std::string_view otherwise) {
        if (!same && difference.empty())
            difference = otherwise;
    };
    const auto compare = [&](std::string_view name, auto own, auto worlds) {
        if (own != worlds)
            require(false,
                    fmt::format("its {} is {}, and this world's is {}", name, text_of(own), text_of(worlds)));
    };
    require(planet.has_value() == world.planet.has_value(),
            planet ? "it is a planet, and this world is flat" : "it is flat, and this world is a planet");
    require(planet == world.planet, "it is another planet");
    compare("ground.columns", columns, world.columns);
    compare("ground.rows", rows, world.rows);
    compare("ground.origin", origin, world.origin);
    compare("ground.column_step", column_step, world.column_step);
    compare("ground.row_step", row_step, world.row_step);
    compare("ground.soil_cell", soil_cell, world.soil_cell);
    compare("ground.cave_cell", cave_cell, world.cave_cell);
    require(heights_hash == world.heights_hash, "it has other ground.heights or ground.holes");
    require(layers_hash == world.layers_hash, "it has other ground.soils or ground.floor_depths");
    compare("number of soils", soil_count, world.soil_count);
    compare("memory_cap", memory_cap, world.memory_cap);
    compare("teleport_speed", teleport_speed, world.teleport_speed);
    compare("gravity", gravity, world.gravity);
    compare("budget.hits_per_step", budget.hits_per_step, world.budget.hits_per_step);
    compare("budget.stress_per_step", budget.stress_per_step, world.budget.stress_per_step);
    compare("budget.pieces", budget.pieces, world.budget.pieces);
    compare("budget.critical_mass", budget.critical_mass, world.budget.critical_mass);
    if (!difference.empty())
        return fail(ErrorCode::invalid_value, "the snapshot is of a world that was made differently: {}",
                    difference);
    return {};
}

} // namespace scree
