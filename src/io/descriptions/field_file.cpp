// The keys of a field expression, and their ranges.
#include "io/descriptions/solid_fields.h"

namespace scree {

using Kind = Json::Kind;

Result<> read(const Node& node, Animated& out) {
    if (node.is(Kind::number)) {
        out = {node.json.number};
        return {};
    }
    if (!node.json.has_keys())
        return node.must_be("a number, or an object that animates one");
    if (node.is(Kind::object))
        out = {};
    return read_fields(node, {field("mean", out.mean), field("keys", out.keys), field("loop", out.loop),
                              field("amplitude", out.amplitude), field("period", out.period),
                              angle("phase", out.phase)});
}

Result<> read(const Node& node, AnimatedVec3& out) {
    if (node.is(Kind::step)) {
        const std::size_t letter = std::string_view("xyz").find(node.json.keys[0]);
        const auto index = letter < out.size() ? letter : picked_index(node, out.size());
        SCREE_TRY(index);
        return read(node.item(0), out[*index]);
    }
    if (!node.is(Kind::list) || node.json.items.size() != out.size())
        return node.must_be("[x, y, z]");
    for (std::size_t i = 0; i < out.size(); ++i)
        SCREE_TRY(read(node.item(i), out[i]));
    return {};
}

namespace {

constexpr double reach = 4096, smallest = 1e-3; // m

/// One factor, or one for each axis.
FieldRule scale_field(AnimatedVec3& scale) {
    return {"scale", [&scale](const Node& node) -> Result<> {
                if (node.is(Kind::list) || node.is(Kind::step))
                    return read(node, scale);
                SCREE_TRY(read(node, scale[0]));
                scale[1] = scale[2] = scale[0];
                return {};
            }};
}

FieldRule operation_field(std::string key, FieldOperation operation, FieldNode& out) {
    return {std::move(key), [operation, &out](const Node& node) -> Result<> {
                out.operation = operation;
                SCREE_TRY(read(node, out.operands));
                if (out.operands.empty())
                    return node.must_be("a list of at least 1");
                return {};
            }};
}

Fields modifier_fields(FieldNode& out) {
    NoiseDef& noise = out.noise;
    const auto layer_fields = [](LayerDef& layer) {
        return Fields{field("material", layer.material), field("thickness", layer.thickness)};
    };
    return {field("inflate", out.inflate),
            group("noise", {field("amplitude", noise.amplitude), field("wavelength", noise.wavelength),
                            field("octaves", noise.octaves), field("seed", noise.seed),
                            field("offset", noise.offset)}),
            field("material", out.material),
            list("layers", out.layers, Entries::fresh, layer_fields),
            field("paint", out.paint),
            field("twist", out.twist),
            field("bend", out.bend),
            scale_field(out.scale),
            field("rotation", out.rotation),
            field("position", out.position)};
}

/// Every value that it ever takes must be in range.
void check_animated(FieldChecker& check, std::string_view name, const Animated& number, double min,
                    double max, std::string_view unit = "m") {
    const auto& keys = number.keys;
    double lowest = keys.empty() ? 0 : keys[0].y;
    double highest = lowest;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        check.require(i == 0 ? keys[i].x >= 0 : keys[i].x > keys[i - 1].x,
                      fmt::format("{}.keys[{}]", name, i),
                      "must have a time from 0 that is later than the one before it");
        lowest = std::min<double>(lowest, keys[i].y);
        highest = std::max<double>(highest, keys[i].y);
    }
    if (number.amplitude != 0)
        check.range(fmt::format("{}.period", name), number.period, 0.01, 1e7, "s");
    check.range(fmt::format("{}.phase", name), number.phase / radians(1.0), -720, 720, "degrees");
    check.range(name, number.mean + lowest - std::abs(number.amplitude), min, max, unit);
    check.range(name, number.mean + highest + std::abs(number.amplitude), min, max, unit);
}

void check_animated(FieldChecker& check, std::string_view name, const AnimatedVec3& vector, double min,
                    double max, std::string_view unit = "m") {
    for (std::size_t i = 0; i < vector.size(); ++i)
        check_animated(check, fmt::format("{}[{}]", name, i), vector[i], min, max, unit);
}

void check_sizes(FieldChecker& check, const FieldNode& field) {
    check_animated(check, "size", field.size, smallest, reach);
    check_animated(check, "radius", field.radius, smallest, reach);
    check_animated(check, "height", field.height, smallest, reach);
    check_animated(check, "tube_radius", field.tube_radius, smallest, reach);
    check_animated(check, "blend", field.blend, 0, reach);
    if (!field.operands.empty())
        return;
    if (field.shape == FieldShape::hull)
        check.count("points", field.points.size(), 4, ConvexHull::max_points);
    if (field.shape == FieldShape::blobs)
        check.count("blobs", field.blobs.size(), 1, 4096);
    check.require(field.shape != FieldShape::model || !field.model.empty(), "model", "must name a mesh");
    for (std::size_t i = 0; i < field.points.size(); ++i)
        check_animated(check, fmt::format("points[{}]", i), field.points[i], -reach, reach);
    for (std::size_t i = 0; i < field.blobs.size(); ++i) {
        check_animated(check, fmt::format("blobs[{}].position", i), field.blobs[i].position, -reach, reach);
        check_animated(check, fmt::format("blobs[{}].radius", i), field.blobs[i].radius, smallest, reach);
    }
}

void check_modifiers(FieldChecker& check, const FieldNode& field, const SolidsDef& def) {
    check_animated(check, "inflate", field.inflate, -reach, reach);
    check_animated(check, "noise.amplitude", field.noise.amplitude, 0, reach);
    check_animated(check, "noise.wavelength", field.noise.wavelength, smallest, reach);
    check.range("noise.octaves", field.noise.octaves, 1, 12);
    check_animated(check, "noise.offset", field.noise.offset, -reach, reach);
    check_material_name(check, "material", field.material, def);
    check.count("layers", field.layers.size(), 0, 16);
    for (std::size_t i = 0; i < field.layers.size(); ++i) {
        check_material_name(check, fmt::format("layers[{}].material", i), field.layers[i].material, def);
        check_animated(check, fmt::format("layers[{}].thickness", i), field.layers[i].thickness, smallest,
                       reach);
    }
    check.count("paint", field.paint.size(), 0, 16);
    for (std::size_t i = 0; i < field.paint.size(); ++i)
        check.require(!field.paint[i].material.empty(), fmt::format("paint[{}].material", i), "is missing");
    check_animated(check, "twist", field.twist, -3600, 3600, "degrees a metre");
    check_animated(check, "bend", field.bend, -3600, 3600, "degrees a metre");
    check_animated(check, "scale", field.scale, 1e-3, 1e3, "");
    check_animated(check, "rotation", field.rotation, -1e6, 1e6, "degrees");
    check_animated(check, "position", field.position, -reach, reach);
}

} // namespace

Result<> read(const Node& node, FieldNode& out) {
    const std::vector<std::string> shapes{"box",   "cylinder",   "sphere", "hull", "capsule",
                                          "torus", "half_space", "blobs",  "model"};
    const auto blob_fields = [](BlobDef& blob) {
        return Fields{field("position", blob.position), field("radius", blob.radius)};
    };
    // Each of these keys belongs to one shape, which then need not be named.
    for (const auto& [key, shape] :
         {std::pair{"points", FieldShape::hull}, std::pair{"blobs", FieldShape::blobs},
          std::pair{"model", FieldShape::model}})
        if (node.json.find(key))
            out.shape = shape;
    if (node.json.find("shape"))
        out.operands.clear();
    SCREE_TRY(check_exclusive(node, {"shape", "union", "difference", "intersection"}));
    SCREE_TRY(read_fields(
        node,
        Fields{choice<FieldShape>("shape", out.shape, shapes), field("size", out.size),
               field("radius", out.radius), field("height", out.height),
               field("tube_radius", out.tube_radius), field("points", out.points),
               list("blobs", out.blobs, Entries::fresh, blob_fields), field("model", out.model),
               operation_field("union", FieldOperation::unite, out),
               operation_field("difference", FieldOperation::subtract, out),
               operation_field("intersection", FieldOperation::intersect, out), field("blend", out.blend)} +
            modifier_fields(out)));
    return check_shape_keys(node, out.operands.empty() ? shapes[static_cast<int>(out.shape)] : "operation",
                            {{"size", {"box"}},
                             {"radius", {"cylinder", "sphere", "capsule", "torus"}},
                             {"height", {"cylinder", "capsule"}},
                             {"tube_radius", {"torus"}},
                             {"points", {"hull"}},
                             {"blobs", {"blobs"}},
                             {"model", {"model"}},
                             {"blend", {"blobs", "operation"}}});
}

void check_field(FieldChecker& check, const FieldNode& field, const std::string& path, const SolidsDef& def,
                 int depth) {
    check.set_prefix("");
    check.require(depth <= FieldNode::max_depth, path.substr(0, path.size() - 1),
                  fmt::format("is nested more than {} fields deep", FieldNode::max_depth));
    if (!check.result())
        return;
    check.set_prefix(path);
    check_sizes(check, field);
    check_modifiers(check, field, def);
    constexpr std::array operations{"union", "difference", "intersection"};
    for (std::size_t i = 0; i < field.operands.size(); ++i)
        check_field(check, field.operands[i],
                    fmt::format("{}{}[{}].", path, operations[static_cast<int>(field.operation)], i), def,
                    depth + 1);
    for (std::size_t i = 0; i < field.paint.size(); ++i)
        check_field(check, field.paint[i], fmt::format("{}paint[{}].", path, i), def, depth + 1);
}

} // namespace scree
