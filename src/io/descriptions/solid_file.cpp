// The keys of a scene's materials, solids, hits and weapon.
#include "io/descriptions/material_file.h"
#include "io/descriptions/solid_fields.h"
#include "io/descriptions/spelling.h"

namespace scree {

using Kind = Json::Kind;

Result<> read(const Node& node, Place& place) {
    const std::size_t size = node.is(Kind::list) ? node.json.items.size() : 0;
    if (size == 2 || (node.is(Kind::step) && !place.y)) {
        place.y.reset();
        return read(node, place.position);
    }
    if (size != 3 && !node.is(Kind::step))
        return node.must_be("[x, z] or [x, y, z]");
    DVec3 point{place.position.x, place.y.value_or(0), place.position.z};
    SCREE_TRY(read(node, point));
    place = {horizontal(point), point.y};
    return {};
}

Result<> read(const Node& node, Box& box) {
    return read_fields(node, {field("min", box.min), field("max", box.max)});
}

namespace {

/// Whether it is an override's step that picks from a list by name, and not by number.
bool picks_by_name(const Node& node) {
    return node.is(Kind::step) && node.json.keys[0].find_first_not_of("0123456789") != std::string::npos;
}

Fields weapon_fields(Weapon& weapon) {
    // A radius takes precedence, so one that was inherited would leave the new energy without effect.
    const auto read_energy = [&weapon](const Node& node) {
        weapon.radius = 0;
        return read(node, weapon.energy);
    };
    return {choice<Pattern>("pattern", weapon.pattern, {"ball", "punch", "shatter", "slice", "crack"}),
            {"energy", read_energy},
            field("radius", weapon.radius),
            field("depth", weapon.depth),
            field("max_toughness", weapon.max_toughness),
            field("kick", weapon.kick),
            field("digs", weapon.digs)};
}

/// A hit that has any of a weapon's keys takes the others from the scene's weapon.
Fields hit_fields(HitDef& hit, const Weapon& usual) {
    Fields fields{field("time", hit.time), field("solid", hit.solid), field("position", hit.position),
                  field("from", hit.from), field("direction", hit.direction)};
    Weapon sample;
    for (const FieldRule& rule : weapon_fields(sample))
        fields.push_back({rule.key, [&hit, &usual, key = rule.key](const Node& node) {
                              hit.weapon = hit.weapon.value_or(usual);
                              const Fields own = weapon_fields(*hit.weapon);
                              return std::ranges::find(own, key, &FieldRule::key)->read(node);
                          }});
    return fields;
}

Fields placement_fields(SolidPlacement& placement) {
    return {field("position", placement.place), field("height", placement.height),
            angle("heading", placement.heading)};
}

Result<> read_spring(const Node& node, SolidSource& source) {
    SpringDef& spring = source.spring ? *source.spring : source.spring.emplace();
    return read_fields(node, {field("rate", spring.rate), field("until", spring.until),
                              field("life", spring.life), field("radius", spring.radius),
                              field("blend", spring.blend), field("velocity", spring.velocity),
                              field("spread", spring.spread), field("drag", spring.drag)});
}

Fields source_fields(SolidSource& source) {
    const auto rule_fields = [](MaterialRule& rule) {
        return Fields{field("name", rule.name), field("material", rule.material)};
    };
    return {choice<Method>("method", source.method, {"convex", "csg", "implicit", "voxel", "height_map"}),
            field("material", source.material),
            field("interior", source.interior),
            field("cell", source.cell),
            field("dice", source.dice),
            field("blocks", source.blocks),
            field("model", source.model),
            field("scale", source.scale),
            field("thickness", source.thickness),
            list("materials", source.materials, Entries::fresh, rule_fields),
            field("field", source.field),
            field("bounds", source.bounds),
            {"spring", [&source](const Node& node) { return read_spring(node, source); }}};
}

Fields solid_fields(SceneSolid& solid) {
    return Fields{field("name", solid.name)} + source_fields(solid.source) +
           placement_fields(solid.placement) +
           Fields{list("copies", solid.copies, Entries::fresh,
                       [](SolidPlacement& copy) { return placement_fields(copy); }),
                  field("on_ground", solid.on_ground),
                  field("anchors", solid.anchors),
                  field("bonded_to", solid.bonded_to),
                  field("fixed", solid.fixed),
                  field("stress", solid.stress),
                  field("breakup", solid.breakup),
                  field("velocity", solid.velocity),
                  field("spin", solid.spin),
                  field("refresh", solid.refresh)};
}

/// A solid has one source, so one that is given replaces whichever there was.
Result<> read_solid(const Node& node, SceneSolid& solid) {
    SCREE_TRY(check_exclusive(node, {"blocks", "model", "field", "spring"}));
    SCREE_TRY(read_fields(node, solid_fields(solid)));
    SolidSource& source = solid.source;
    if (!node.find("blocks") && !node.find("model") && !node.find("field") && !node.find("spring"))
        return {};
    if (!node.find("blocks"))
        source.blocks.clear();
    if (!node.find("model"))
        source.model.clear();
    if (!node.find("field"))
        source.field.reset();
    if (!node.find("spring"))
        source.spring.reset();
    return {};
}

Result<> read_solids(const Node& node, SolidsDef& def) {
    if (!picks_by_name(node))
        return read_list(node, def.solids, [](std::size_t) { return SceneSolid{}; }, read_solid);
    std::vector<std::string> names;
    for (SceneSolid& solid : def.solids)
        if (names.emplace_back(solid.name) == node.json.keys[0])
            return read_solid(node.item(0), solid);
    return node.item(0).complain("is not one of the scene's solids; " + suggest(node.json.keys[0], names));
}

Result<> read_material_entry(const Node& node, SceneMaterial& material) {
    return read_named_or_inline(material_format, node, material);
}

Result<> read_materials(const Node& node, SolidsDef& def) {
    if (!picks_by_name(node))
        return read_list(
            node, def.materials, [](std::size_t) { return SceneMaterial{}; }, read_material_entry);

    const std::string& name = node.json.keys[0];
    auto material = std::ranges::find(def.materials, name, &SceneMaterial::name);
    if (material == def.materials.end()) {
        const auto built_in = read_material(name);
        SCREE_TRY(built_in);
        material = def.materials.insert(material, *built_in);
    }
    SCREE_TRY(read_material_entry(node.item(0), *material));
    material->name = name; // So that the solids still find it.
    return {};
}

Fields own_fields(SolidsDef& def, const Weapon& weapon) {
    SceneSolid solid;
    SolidBudget& budget = def.budget;
    return {
        at_most(SolidsDef::max_materials,
                {"materials", [&def](const Node& node) { return read_materials(node, def); }}),
        at_most(SolidsDef::max_placed, {"solids", [&def](const Node& node) { return read_solids(node, def); },
                                        paths_of(solid_fields(solid), "[0].")}),
        list("hits", def.hits, Entries::fresh, [&weapon](HitDef& hit) { return hit_fields(hit, weapon); }),
        group("budget", {field("max_pieces", budget.max_pieces), field("critical_mass", budget.critical_mass),
                         field("hits_per_step", budget.hits_per_step),
                         field("stress_per_step", budget.stress_per_step)})};
}

} // namespace

Fields solid_scene_fields(SceneDef& scene) {
    Fields fields{group("weapon", weapon_fields(scene.weapon))};
    SolidsDef sample;
    for (FieldRule& rule : own_fields(sample, scene.weapon)) {
        // Copies of a scene share their solids, so each key changes a copy of them.
        rule.read = [&scene, key = rule.key](const Node& node) {
            const auto changed = std::make_shared<SolidsDef>(solids_of(scene));
            scene.solids = changed;
            const Fields own = own_fields(*changed, scene.weapon);
            return std::ranges::find(own, key, &FieldRule::key)->read(node);
        };
        fields.push_back(std::move(rule));
    }
    return fields;
}

} // namespace scree
