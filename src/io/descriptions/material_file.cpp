// The keys of a material file.
#include "io/descriptions/material_file.h"

#include "io/descriptions/built_in.h"
#include "io/descriptions/solid_fields.h"
#include "io/descriptions/spelling.h"

namespace scree {
namespace {

FieldRule texture_field(SceneMaterial& material) {
    const auto read_pattern = [&material](const Node& node) -> Result<> {
        const std::vector<std::string> patterns{"none",  "brick", "concrete", "stone", "plaster", "wood",
                                                "tiles", "metal", "floor",    "rock",  "lava"};
        const auto index = read_choice(node, patterns);
        SCREE_TRY(index);
        material.texture = *index == 0 ? "" : patterns[*index];
        material.image.clear(); // One from the base would hide it.
        return {};
    };
    return {"texture", read_pattern};
}

Fields material_fields(SceneMaterial& material) {
    Strength& strength = material.strength;
    return {field("color", material.color),
            field("inner_color", material.inner_color),
            texture_field(material),
            field("image", material.image),
            field("wetness", material.wetness),
            field("grip", material.grip),
            field("density", material.density),
            field("toughness", material.toughness),
            group("strength", {field("compression", strength.compression), field("tension", strength.tension),
                               field("shear", strength.shear)})};
}

} // namespace

const Format<SceneMaterial> material_format{"material", material_fields};

Result<SceneMaterial> read_material(const std::filesystem::path& name_or_file) {
    return load(material_format, name_or_file);
}

Result<> validate(const SceneMaterial& material) {
    FieldChecker check;
    check.color("color", material.color);
    check.color("inner_color", material.inner_color.value_or(Color{}));
    check.range("wetness", material.wetness, 0, 1);
    check.range("grip", material.grip, 0, 10);
    check.range("density", material.density, 1, 1e5, "kg/m³");
    check.range("toughness", material.toughness, 1, 1e12, "J/m³");
    check.range("strength.compression", material.strength.compression, 1, 1e12, "Pa");
    check.range("strength.tension", material.strength.tension, 1, 1e12, "Pa");
    check.range("strength.shear", material.strength.shear, 1, 1e12, "Pa");
    return check.result();
}

void check_material_name(FieldChecker& check, std::string_view key, const std::string& name,
                         const SolidsDef& def) {
    if (name.empty() || !check.result())
        return;
    std::vector<std::string> names;
    names.reserve(def.materials.size());
    for (const SceneMaterial& material : def.materials)
        names.push_back(material.name);
    for (const BuiltIn& built_in : built_ins_of(material_format.kind))
        names.emplace_back(built_in.name);
    if (std::ranges::find(names, name) == names.end())
        check.require(false, key,
                      fmt::format("cannot be {:?}; {}", name.substr(0, 80), suggest(name, names)));
}

} // namespace scree
