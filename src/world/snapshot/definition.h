// What a world was made from, as far as results depend on it.
#pragma once

#include "core/archive.h"

#include <scree/world.h>

namespace scree {

struct WorldDefinition {
    /// `flat` is as it was made.
    static WorldDefinition of(const WorldDef& def, const HeightField& flat);

    // Each fails, and names the first field that differs, unless it is the same as the world's.

    /// What the stored changes lie on. Without it they mean nothing.
    Result<> check_ground_against(const WorldDefinition& world) const;
    /// That, and the rules as well, which only worlds that must stay in step need to share.
    Result<> check_against(const WorldDefinition& world) const;

    std::optional<std::uint64_t> planet{}; ///< Its hash.
    // These are zero on a planet.
    int columns = 0, rows = 0;
    DVec3 origin{};
    DVec2 column_step{}, row_step{};
    std::uint64_t heights_hash = 0, layers_hash = 0;

    double soil_cell = 0, cave_cell = 0;
    std::uint32_t soil_count = 0;

    // The rules.
    std::uint64_t memory_cap = 0;
    float teleport_speed = 0;
    Vec3 gravity{};
    SolidBudget budget{};
};

void transfer(auto& io, Is<WorldDefinition> auto& d) {
    io(d.planet, d.columns, d.rows, d.origin, d.column_step, d.row_step, d.heights_hash, d.layers_hash,
       d.soil_cell, d.cave_cell, d.soil_count, d.memory_cap, d.teleport_speed, d.gravity,
       d.budget.hits_per_step, d.budget.stress_per_step, d.budget.max_pieces, d.budget.critical_mass);
}

} // namespace scree
