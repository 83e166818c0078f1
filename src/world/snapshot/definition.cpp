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
template <class T>
std::string text_of(BasicVec3<T> v) {
    return fmt::format("({}, {}, {})", v.x, v.y, v.z);
}

/// Keeps the first difference.
class Comparison {
public:
    void require(bool same, std::string_view otherwise) {
        if (!same && difference_.empty())
            difference_ = otherwise;
    }
    template <class T>
    void field(std::string_view name, T own, T worlds) {
        if (own != worlds)
            require(false,
                    fmt::format("its {} is {}, and this world's is {}", name, text_of(own), text_of(worlds)));
    }

    Result<> result() const {
        if (difference_.empty())
            return {};
        return fail(ErrorCode::invalid_value, "the snapshot is of a world that was made differently: {}",
                    difference_);
    }

private:
    std::string difference_;
};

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

Result<> WorldDefinition::check_ground_against(const WorldDefinition& world) const {
    Comparison same;
    same.require(planet.has_value() == world.planet.has_value(),
                 planet ? "it is a planet, and this world is flat"
                        : "it is flat, and this world is a planet");
    same.require(planet == world.planet, "it is another planet");
    same.field("ground.columns", columns, world.columns);
    same.field("ground.rows", rows, world.rows);
    same.field("ground.origin", origin, world.origin);
    same.field("ground.column_step", column_step, world.column_step);
    same.field("ground.row_step", row_step, world.row_step);
    same.field("ground.soil_cell", soil_cell, world.soil_cell);
    same.field("ground.cave_cell", cave_cell, world.cave_cell);
    same.require(heights_hash == world.heights_hash, "it has other ground.heights or ground.holes");
    same.require(layers_hash == world.layers_hash, "it has other ground.soil_map or ground.floor_depths");
    same.field("number of soils", soil_count, world.soil_count);
    return same.result();
}

Result<> WorldDefinition::check_against(const WorldDefinition& world) const {
    SCREE_TRY(check_ground_against(world));
    Comparison same;
    same.field("memory_cap", memory_cap, world.memory_cap);
    same.field("teleport_speed", teleport_speed, world.teleport_speed);
    same.field("gravity", gravity, world.gravity);
    same.field("budget.hits_per_step", budget.hits_per_step, world.budget.hits_per_step);
    same.field("budget.stress_per_step", budget.stress_per_step, world.budget.stress_per_step);
    same.field("budget.max_pieces", budget.max_pieces, world.budget.max_pieces);
    same.field("budget.critical_mass", budget.critical_mass, world.budget.critical_mass);
    return same.result();
}

} // namespace scree
