#include "scene/field_expression.h"

#include "core/fail.h"
#include "core/trig.h"
#include "scene/models.h"
#include "scene/placement.h"

namespace scree {
namespace {

/// Reads numbers at one time.
struct At {
    double time;

    float operator()(const Animated& number) const { return static_cast<float>(value_at(number, time)); }
    Vec3 operator()(const AnimatedVec3& v) const { return {(*this)(v[0]), (*this)(v[1]), (*this)(v[2])}; }
};

bool any_moves(const Animated& number) {
    return number.moves();
}
bool any_moves(const AnimatedVec3& vector) {
    return std::ranges::any_of(vector, &Animated::moves);
}
bool any_moves(const BlobDef& blob) {
    return any_moves(blob.position) || blob.radius.moves();
}
bool any_moves(const LayerDef& layer) {
    return layer.thickness.moves();
}
template <class T>
bool any_moves(const std::vector<T>& list) {
    return std::ranges::any_of(list, [](const T& entry) { return any_moves(entry); });
}

/// Leaves out its operands and its paint.
bool moves_itself(const FieldNode& n) {
    const auto any = [](const auto&... all) { return (any_moves(all) || ...); };
    return any(n.size, n.radius, n.height, n.tube_radius, n.points, n.blobs, n.blend, n.inflate,
               n.noise.amplitude, n.noise.wavelength, n.noise.offset, n.layers, n.twist, n.bend, n.scale,
               n.rotation, n.position);
}

Field swollen(Field field, const FieldNode& node, At at) {
    if (const float distance = at(node.inflate); distance != 0)
        field = field.inflated(distance);
    const NoiseDef& def = node.noise;
    const FieldNoise noise{at(def.amplitude), at(def.wavelength), def.octaves, def.seed};
    if (noise.amplitude <= 0)
        return field;
    const DVec3 offset = to_double(at(def.offset));
    return offset == DVec3{} ? field.roughened(noise)
                             : field.moved({-offset}).roughened(noise).moved({offset});
}

Field transformed(Field field, const FieldNode& node, At at) {
    if (const float twist = at(node.twist); twist != 0)
        field = field.twisted(radians(twist));
    if (const float bend = at(node.bend); bend != 0)
        field = field.bent(radians(bend));
    if (const Vec3 scale = at(node.scale); scale.x != scale.y || scale.x != scale.z)
        field = field.stretched(scale);
    else if (scale.x != 1)
        field = field.scaled(scale.x);
    const Pose pose{to_double(at(node.position)), rotation_of(at(node.rotation))};
    return pose.position == DVec3{} && pose.rotation == Quat{} ? field : field.moved(pose);
}

} // namespace

double value_at(const Animated& number, double time) {
    double value = number.mean;
    if (number.amplitude != 0)
        value += number.amplitude * sin_cos(radians(360.0) * time / number.period + number.phase).sin;
    const auto& keys = number.keys;
    if (keys.empty())
        return value;
    if (const double end = keys.back().x; number.loop && end > 0)
        time -= end * std::floor(time / end);
    const auto after =
        std::ranges::upper_bound(keys, time, {}, [](Graph::Point key) { return double{key.x}; });
    if (after == keys.begin() || after == keys.end())
        return value + (after == keys.begin() ? keys.front() : keys.back()).y;
    const Graph::Point before = *std::prev(after);
    return value + before.y + (after->y - before.y) * (time - before.x) / (after->x - before.x);
}

Result<FieldExpression> FieldExpression::create(const FieldNode& root, MaterialId material,
                                                MaterialShelf& materials,
                                                std::vector<std::string>& warnings) {
    FieldExpression expression(root, material);
    SCREE_TRY(expression.prepare(root, materials, warnings));
    return expression;
}

Result<> FieldExpression::prepare(const FieldNode& node, MaterialShelf& materials,
                                  std::vector<std::string>& warnings) {
    moves_ = moves_ || moves_itself(node);
    const auto look_up = [&](const std::string& name) {
        return materials.named(name).map([&](MaterialId id) { materials_[name] = id; });
    };
    SCREE_TRY(look_up(node.material));
    for (const LayerDef& layer : node.layers)
        SCREE_TRY(look_up(layer.material));
    if (node.shape == FieldShape::model && node.operands.empty() && !models_.contains(node.model)) {
        const auto mesh = load_mesh({.model = node.model}, materials, warnings);
        SCREE_TRY(mesh);
        models_[node.model] = Field::shape(MeshShape{&*mesh});
    }
    for (const auto* inner : {&node.operands, &node.paint})
        for (const FieldNode& child : *inner)
            SCREE_TRY(prepare(child, materials, warnings));
    return {};
}

Field FieldExpression::at(double time) const {
    return node_at(*root_, time, material_);
}

std::vector<FieldInlay> FieldExpression::inlays_at(double time) const {
    const At at{time};
    const FieldNode& root = *root_;
    const MaterialId own = root.material.empty() ? material_ : materials_.at(root.material);
    const Field body =
        swollen(root.operands.empty() ? shape_at(root, time) : operation_at(root, time, own), root, at);
    std::vector<FieldInlay> inlays;
    float depth = 0;
    for (std::size_t i = 0; i < root.layers.size(); ++i) {
        depth += at(root.layers[i].thickness);
        inlays.push_back({transformed(body.inflated(-depth), root, at),
                          i + 1 < root.layers.size() ? materials_.at(root.layers[i + 1].material) : own});
    }
    for (const FieldNode& region : root.paint)
        inlays.push_back({transformed(node_at(region, time, own), root, at), materials_.at(region.material)});
    return inlays;
}

Field FieldExpression::shape_at(const FieldNode& node, double time) const {
    const At at{time};
    std::vector<Vec3> points;
    std::vector<Blob> blobs;
    switch (node.shape) {
    case FieldShape::box: return Field::shape(Cuboid{at(node.size) / 2});
    case FieldShape::cylinder: return Field::shape(Cylinder{at(node.radius), at(node.height) / 2});
    case FieldShape::sphere: return Field::shape(Sphere{at(node.radius)});
    case FieldShape::capsule: return Field::shape(Capsule{at(node.radius), at(node.height) / 2});
    case FieldShape::torus: return Field::torus(at(node.radius), at(node.tube_radius));
    case FieldShape::half_space: return Field::half_space();
    case FieldShape::hull:
        std::ranges::transform(node.points, std::back_inserter(points), at);
        return Field::shape(ConvexHull{points});
    case FieldShape::blobs:
        for (const BlobDef& blob : node.blobs)
            blobs.push_back({at(blob.position), at(blob.radius)});
        return Field::blobs(blobs, at(node.blend));
    case FieldShape::model: break;
    }
    return models_.at(node.model);
}

Field FieldExpression::operation_at(const FieldNode& node, double time, MaterialId material) const {
    const float blend = At{time}(node.blend);
    std::vector<Field> operands;
    operands.reserve(node.operands.size());
    for (const FieldNode& operand : node.operands)
        operands.push_back(node_at(operand, time, material));
    if (node.operation == FieldOperation::unite || operands.size() == 1)
        return Field::union_of(operands, blend);
    const auto others = std::span(operands).subspan(1);
    if (node.operation == FieldOperation::subtract)
        return operands[0].minus(Field::union_of(others), blend);
    for (const Field& other : others)
        operands[0] = operands[0].intersected(other, blend);
    return operands[0];
}

/// A material passes down to the shapes that name none, as it does among blocks.
Field FieldExpression::node_at(const FieldNode& node, double time, MaterialId material) const {
    const At at{time};
    if (!node.material.empty())
        material = materials_.at(node.material);
    Field field = swollen(node.operands.empty() ? shape_at(node, time).made_of(material)
                                                : operation_at(node, time, material),
                          node, at);
    std::vector<FieldLayer> layers;
    layers.reserve(node.layers.size());
    for (const LayerDef& layer : node.layers)
        layers.push_back({materials_.at(layer.material), at(layer.thickness)});
    if (!layers.empty())
        field = field.layered(layers);
    for (const FieldNode& region : node.paint)
        field = field.painted(node_at(region, time, material), materials_.at(region.material));
    return transformed(field, node, at);
}

} // namespace scree
