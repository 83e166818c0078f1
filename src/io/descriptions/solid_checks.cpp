// The ranges of a scene's solids, hits and weapon.
#include "io/descriptions/material_file.h"
#include "io/descriptions/solid_fields.h"
#include "io/descriptions/spelling.h"

namespace scree {
namespace {

constexpr double reach = 4096, smallest = 1e-3; // m, within a solid.
constexpr double max_coordinate = 1e8;          // m
constexpr int max_hits = 65536;

template <class T>
void check_vector(FieldChecker& check, std::string_view name, BasicVec3<T> vector, double limit,
                  std::string_view unit = "m") {
    for (const T value : {vector.x, vector.y, vector.z})
        check.range(name, value, -limit, limit, unit);
}

void check_box(FieldChecker& check, const std::string& name, const Box& box) {
    check_vector(check, name + ".min", box.min, reach);
    check_vector(check, name + ".max", box.max, reach);
    check.require(box.min.x < box.max.x && box.min.y < box.max.y && box.min.z < box.max.z, name + ".max",
                  "must be larger than min along each axis");
}

void check_dice(FieldChecker& check, float dice) {
    if (dice != 0)
        check.range("dice", dice, 0.01, reach, "m (or 0)");
}

void check_block(FieldChecker& check, const BlockDef& block, const SolidsDef& def) {
    for (const float size : {block.size.x, block.size.y, block.size.z})
        check.range("size", size, smallest, reach, "m");
    check.range("radius", block.radius, smallest, reach, "m");
    check.range("height", block.height, smallest, reach, "m");
    check.range("sides", block.sides, 3, 64);
    if (block.shape == BlockShape::hull)
        check.count("points", block.points.size(), 4, ConvexHull::max_points);
    for (const Vec3 point : block.points)
        check_vector(check, "points", point, reach);
    check_vector(check, "position", block.position, reach);
    check_vector(check, "rotation", block.rotation, 720, "degrees");
    check.count("repeat", block.repeat.size(), 0, 8);
    for (const Repeat& repeat : block.repeat) {
        check.range("repeat.count", repeat.count, 1, BlockDef::max_placed);
        check_vector(check, "repeat.step", repeat.step, reach);
        check.range("repeat.turn", repeat.turn, -360, 360, "degrees");
    }
    check_material_name(check, "material", block.material, def);
    check_dice(check, block.dice.value_or(0));
}

/// Gives how many shapes they place.
double check_blocks(FieldChecker& check, const std::vector<BlockDef>& blocks, const std::string& path,
                    const SolidsDef& def, int depth) {
    check.set_prefix(path);
    check.require(depth <= BlockDef::max_depth, "blocks",
                  fmt::format("is nested more than {} groups deep", BlockDef::max_depth));
    double total = 0;
    for (std::size_t i = 0; i < blocks.size() && check.result(); ++i) {
        const BlockDef& block = blocks[i];
        const std::string inner = fmt::format("{}blocks[{}].", path, i);
        check.set_prefix(inner);
        check_block(check, block, def);
        double placed = block.blocks.empty() ? 1 : check_blocks(check, block.blocks, inner, def, depth + 1);
        for (const Repeat& repeat : block.repeat)
            placed *= repeat.count;
        total += placed;
    }
    check.set_prefix(path);
    check.require(
        total <= BlockDef::max_placed, "blocks",
        fmt::format("come to {:g} with their repeats, and the limit is {}", total, BlockDef::max_placed));
    return total;
}

void check_spring(FieldChecker& check, const SpringDef& spring) {
    check.range("spring.rate", spring.rate, 0.01, 1000, "drops a second");
    check.range("spring.until", spring.until, 0, 1e7, "s");
    check.range("spring.life", spring.life, 0.1, 1e7, "s");
    check.range("spring.radius", spring.radius, 0.02, 10, "m");
    check.range("spring.blend", spring.blend, 0, 10, "m");
    check.range("spring.velocity", length(spring.velocity), 0, 100, "m/s");
    check.range("spring.spread", spring.spread, 0, 100, "m/s");
    check.range("spring.drag", spring.drag, 0, 1000);
    const double drops = spring.rate * std::min(spring.life, spring.until);
    check.require(
        drops <= SpringDef::max_drops, "spring",
        fmt::format("would have {:g} drops at once, and the limit is {}", drops, SpringDef::max_drops));
}

void check_source(FieldChecker& check, const SolidSource& source, const std::string& path,
                  const SolidsDef& def) {
    check.require(int{!source.blocks.empty()} + int{!source.model.empty()} + int{source.field.has_value()} +
                          int{source.spring.has_value()} ==
                      1,
                  "blocks,", "model, field or spring must give its shape");
    check_material_name(check, "material", source.material, def);
    check_material_name(check, "interior", source.interior, def);
    check.range("cell", source.cell.value_or(1), smallest, 100, "m");
    check_dice(check, source.dice);
    check.range("scale", source.scale.value_or(1), 1e-6, 1e6);
    check.range("thickness", source.thickness, 0, 100, "m");
    check.require(!source.model.empty() || !source.scale, "scale", "applies only to a model");
    check.require(!source.model.empty() || source.thickness == 0, "thickness", "applies only to a model");
    check.require(!source.model.empty() || source.materials.empty(), "materials", "applies only to a model");
    for (std::size_t i = 0; i < source.materials.size(); ++i) {
        const MaterialRule& rule = source.materials[i];
        check.require(!rule.name.empty(), fmt::format("materials[{}].name", i), "is missing");
        check.require(!rule.material.empty(), fmt::format("materials[{}].material", i), "is missing");
        check_material_name(check, fmt::format("materials[{}].material", i), rule.material, def);
    }
    check.require(source.field || !source.bounds, "bounds", "applies only to a field");
    if (source.bounds)
        check_box(check, "bounds", *source.bounds);
    if (source.spring)
        check_spring(check, *source.spring);
    check_blocks(check, source.blocks, path, def, 0);
    if (source.field)
        check_field(check, *source.field, path + "field.", def);
}

void check_placement(FieldChecker& check, const SolidPlacement& placement, bool in_space) {
    const auto& [position, y] = placement.place;
    check_vector(check, "position", DVec3{position.x, y.value_or(0), position.z}, max_coordinate);
    check.require(y || !in_space || position == DVec2{}, "position", "must be [x, y, z] in space");
    check.range("height", placement.height, -1e4, 1e4, "m");
    check.range("heading", placement.heading / radians(1.0), -720, 720, "degrees");
}

void check_solid_name(FieldChecker& check, std::string_view key, const std::string& name,
                      const std::vector<std::string>& names, std::string_view complaint) {
    if (check.result() && std::ranges::find(names, name) == names.end())
        check.require(false, key,
                      fmt::format("cannot be {:?}, which {}{}", name.substr(0, 80), complaint,
                                  names.empty() ? "" : "; " + suggest(name, names)));
}

/// `names` are those of the solids before it.
void check_solid(FieldChecker& check, const SceneSolid& solid, const std::string& path,
                 const std::vector<std::string>& names, const SceneDef& scene) {
    check.set_prefix(path);
    check.require(std::ranges::find(names, solid.name) == names.end(), "name", "is that of an earlier solid");
    check_placement(check, solid.placement, scene.sky.space);
    check.count("anchors", solid.anchors.size(), 0, 256);
    for (std::size_t i = 0; i < solid.anchors.size(); ++i)
        check_box(check, fmt::format("anchors[{}]", i), solid.anchors[i]);
    for (std::size_t i = 0; i < solid.bonded_to.size(); ++i)
        check_solid_name(check, fmt::format("bonded_to[{}]", i), solid.bonded_to[i], names,
                         "names no solid before this one");
    check.range("breakup", solid.breakup, 0.01, 1);
    check.range("velocity", length(solid.velocity), 0, 500, "m/s");
    check.range("spin", length(solid.spin), 0, 2000, "degrees a second");
    check.range("refresh", solid.refresh, 0.1, 1000, "Hz");
    check.require(!solid.source.spring || solid.copies.empty(), "copies", "do not apply to a spring");
    check_source(check, solid.source, path, solids_of(scene));
    for (std::size_t i = 0; i < solid.copies.size(); ++i) {
        check.set_prefix(fmt::format("{}copies[{}].", path, i));
        check_placement(check, solid.copies[i], scene.sky.space);
    }
}

void check_hit(FieldChecker& check, const HitDef& hit, const std::vector<std::string>& names) {
    check.range("time", hit.time, 0, 1e7, "s");
    if (!hit.solid.empty())
        check_solid_name(check, "solid", hit.solid, names, "names no solid");
    check_vector(check, "position", hit.position, max_coordinate);
    check_vector(check, "from", hit.from.value_or(DVec3{}), max_coordinate);
    check.require(hit.from != hit.position, "from", "must differ from position");
    check.require(length(hit.direction) > 1e-9f && length(hit.direction) < 1e9f, "direction",
                  "must have a length");
    check.require(hit.from || !hit.weapon || !hit.weapon->digs, "from", "is needed by one that digs");
    check_weapon(check, hit.weapon.value_or(Weapon{}));
}

Result<> validate_materials(const std::vector<SceneMaterial>& materials) {
    for (std::size_t i = 0; i < materials.size(); ++i) {
        const std::string& name = materials[i].name;
        if (name.empty() || &*std::ranges::find(materials, name, &SceneMaterial::name) != &materials[i])
            return fail(ErrorCode::invalid_value, "materials[{}].name {}", i,
                        name.empty() ? "is missing" : "is that of an earlier material");
        if (const auto valid = validate(materials[i]); !valid)
            return fail(valid.error().code, "materials[{}].{}", i, valid.error().message);
    }
    return {};
}

} // namespace

void check_weapon(FieldChecker& check, const Weapon& weapon) {
    check.range("energy", weapon.energy, 1, Weapon::max_energy, "J");
    if (weapon.radius != 0)
        check.range("radius", weapon.radius, 0.01, Weapon::max_radius, "m");
    check.range("depth", weapon.depth, 0, 1000, "m");
    check.require(weapon.max_toughness > 0, "max_toughness", "must be above 0");
    check.range("kick", weapon.kick, 0, 100, "m/s");
}

Result<> validate_solids(const SceneDef& scene) {
    const SolidsDef& def = solids_of(scene);
    SCREE_TRY(validate_materials(def.materials));
    FieldChecker check;
    check.range("budget.max_pieces", def.budget.max_pieces, 1, 20'000);
    check.range("budget.critical_mass", def.budget.critical_mass, 0, 1e9, "kg");
    check.range("budget.hits_per_step", def.budget.hits_per_step, 1, 10'000);
    check.range("budget.stress_per_step", def.budget.stress_per_step, 1000, 1e9);
    check.count("hits", def.hits.size(), 0, max_hits);
    std::size_t placed = 0;
    for (const SceneSolid& solid : def.solids)
        placed += 1 + solid.copies.size();
    check.require(
        placed <= SolidsDef::max_placed, "solids",
        fmt::format("come to {} with their copies, and the limit is {}", placed, SolidsDef::max_placed));
    check.set_prefix("weapon.");
    check_weapon(check, scene.weapon);

    std::vector<std::string> names;
    for (std::size_t i = 0; i < def.solids.size() && check.result(); ++i) {
        check_solid(check, def.solids[i], fmt::format("solids[{}].", i), names, scene);
        if (!def.solids[i].name.empty())
            names.push_back(def.solids[i].name);
    }
    for (std::size_t i = 0; i < def.hits.size() && check.result(); ++i) {
        check.set_prefix(fmt::format("hits[{}].", i));
        check_hit(check, def.hits[i], names);
    }
    return check.result();
}

} // namespace scree
