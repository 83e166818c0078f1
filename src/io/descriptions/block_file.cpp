// The keys of a solid's blocks.
#include "io/descriptions/solid_fields.h"

namespace scree {
namespace {

using Kind = Json::Kind;

/// One repeat, or a list of them.
FieldRule repeat_field(std::vector<Repeat>& repeats) {
    const auto fields_of = [](Repeat& repeat) {
        return Fields{field("count", repeat.count), field("step", repeat.step), field("turn", repeat.turn)};
    };
    FieldRule rule = list("repeat", repeats, Entries::fresh, fields_of);
    rule.read = [&repeats, fields_of, read_many = rule.read](const Node& node) {
        if (!node.is(Kind::object))
            return read_many(node);
        repeats.assign(1, {});
        return read_fields(node, fields_of(repeats[0]));
    };
    return rule;
}

/// Two corners are another way to give a box's size and position.
Result<> use_corners(const Node& node, DVec3 min, DVec3 max, BlockDef& block) {
    if (!node.find("min") && !node.find("max"))
        return {};
    if (!node.is(Kind::step) && !(node.find("min") && node.find("max")))
        return node.complain("must have both min and max, or neither");
    SCREE_TRY(check_exclusive(node, {"min", "size"}));
    SCREE_TRY(check_exclusive(node, {"min", "position"}));
    if (max.x <= min.x || max.y <= min.y || max.z <= min.z)
        return node.complain("must have a max that is larger than its min along each axis");
    block.size = to_float(max - min);
    block.position = to_float((min + max) / 2);
    return {};
}

} // namespace

Result<> check_exclusive(const Node& node, std::initializer_list<std::string_view> keys) {
    std::string_view found;
    for (const std::string_view key : keys) {
        if (!node.json.find(key))
            continue;
        if (!found.empty())
            return node.complain(fmt::format("cannot have both {} and {}", found, key));
        found = key;
    }
    return {};
}

Result<> check_shape_keys(const Node& node, std::string_view shape, const std::vector<ShapeKey>& keys) {
    for (const auto& [key, shapes] : keys)
        if (const auto value = node.find(key); value && std::ranges::find(shapes, shape) == shapes.end())
            return value->complain(fmt::format("does not apply to the shape \"{}\"", shape));
    return {};
}

Result<> read(const Node& node, BlockDef& block) {
    const std::vector<std::string> shapes{"box", "cylinder", "sphere", "hull"};
    DVec3 min = to_double(block.position - block.size / 2);
    DVec3 max = to_double(block.position + block.size / 2);
    if (node.json.find("points"))
        block.shape = BlockShape::hull;
    SCREE_TRY(read_fields(node, {choice<BlockShape>("shape", block.shape, shapes), field("size", block.size),
                                 field("min", min), field("max", max), field("radius", block.radius),
                                 field("height", block.height), field("sides", block.sides),
                                 field("points", block.points), field("blocks", block.blocks),
                                 field("position", block.position), field("rotation", block.rotation),
                                 repeat_field(block.repeat), field("material", block.material),
                                 field("dice", block.dice), field("cut", block.cut)}));
    SCREE_TRY(check_exclusive(node, {"shape", "blocks"}));
    if (const auto group = node.find("blocks"); group && block.blocks.empty())
        return group->must_be("a list of at least 1");
    SCREE_TRY(check_shape_keys(node, block.blocks.empty() ? shapes[static_cast<int>(block.shape)] : "group",
                               {{"size", {"box"}},
                                {"min", {"box"}},
                                {"max", {"box"}},
                                {"radius", {"cylinder", "sphere"}},
                                {"height", {"cylinder"}},
                                {"sides", {"cylinder"}},
                                {"points", {"hull"}}}));
    return use_corners(node, min, max, block);
}

} // namespace scree
