// What the files that read and check a scene's solids share.
#pragma once

#include "core/field_checker.h"
#include "io/descriptions/description.h"
#include "io/solids_def.h"

namespace scree {

extern const Format<SceneMaterial> material_format;

/// The keys that solids add to a scene.
Fields solid_scene_fields(SceneDef& scene);

Result<> read(const Node& node, BlockDef& block);
Result<> read(const Node& node, FieldNode& out);
Result<> read(const Node& node, Animated& out);
Result<> read(const Node& node, AnimatedVec3& out);
Result<> read(const Node& node, Place& place);
Result<> read(const Node& node, Box& box);

/// An object may have only one of `keys`.
Result<> check_exclusive(const Node& node, std::initializer_list<std::string_view> keys);

/// A size that only some shapes have.
struct ShapeKey {
    std::string_view key;
    std::vector<std::string_view> shapes;
};
/// Refuses a key that would have no effect on this shape.
Result<> check_shape_keys(const Node& node, std::string_view shape, const std::vector<ShapeKey>& keys);

/// The ranges of the weapon, and of all that `SceneDef::solids` holds.
Result<> validate_solids(const SceneDef& scene);

/// Checks that `name` is empty, or is that of one of the scene's materials or of a built-in one.
void check_material_name(FieldChecker& check, std::string_view key, const std::string& name,
                         const SolidsDef& def);
/// `path` ends in a dot.
void check_field(FieldChecker& check, const FieldNode& field, const std::string& path, const SolidsDef& def,
                 int depth = 1);

} // namespace scree
