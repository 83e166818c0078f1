// Building fields, and checking what they are built from.
#include "core/fail.h"
#include "core/field_checker.h"
#include "field/node.h"
#include "solid/hits.h"
#include "solid/shapes.h"

namespace scree {
namespace {

using field::Kind;
using field::Node;

// With these limits no value of any field overflows a float.
constexpr double min_size = 1e-6, max_size = 1e6;
constexpr double min_blend = 1e-4, max_blob = 1e4;
constexpr int max_layers = 64;

Field failed(const Error& error) {
    return field_of(std::make_shared<const Node>(Node{.error = error}));
}

Field over_limit(std::string message) {
    return failed({ErrorCode::over_limit, std::move(message)});
}

Field within_limits(std::shared_ptr<const Node> node) {
    if (node->depth > Field::max_depth)
        return over_limit(fmt::format("the field is nested more than {} deep: join many with Field::union_of",
                                      Field::max_depth));
    if (node->terms > Field::max_terms)
        return over_limit(fmt::format("the field has more than {} terms", Field::max_terms));
    if (node->least_scale < min_size / 2 || node->most_scale > max_size * 2)
        return over_limit(fmt::format("the field is scaled by more than {:g} times in all", max_size));
    return field_of(std::move(node));
}

/// An operation on empty space leaves it empty.
Field unary(const Field& operand, const Result<>& checked, Node node) {
    if (!operand.check())
        return operand;
    if (!checked)
        return failed(checked.error());
    node.first = root_of(operand);
    return node.first ? within_limits(field::make_node(std::move(node))) : Field();
}

Field affine(const Field& operand, const Result<>& checked, const Pose& pose, Vec3 scale) {
    if (!operand.check() || !checked || !root_of(operand))
        return unary(operand, checked, {});
    return within_limits(field::affine_node(root_of(operand), pose, scale));
}

Result<> in_range(std::string_view name, double value, double min, double max, std::string_view unit) {
    FieldChecker check;
    check.range(name, value, min, max, unit);
    return check.result();
}

Result<> check_blend(float blend) {
    return blend == 0 ? Result<>() : in_range("a blend that is not 0", blend, min_blend, max_size, "m");
}

Field binary(const Field& first, const Field& second, Node node) {
    for (const Result<>& checked : {first.check(), second.check(), check_blend(node.amount)})
        if (!checked)
            return failed(checked.error());
    if (!root_of(first))
        return node.kind == Kind::unite ? second : Field();
    if (!root_of(second))
        return node.kind == Kind::intersect ? Field() : first;
    node.first = root_of(first);
    node.second = root_of(second);
    return within_limits(field::make_node(std::move(node)));
}

} // namespace

std::shared_ptr<const Node> field::make_node(Node node) {
    node.has_materials = node.material != 0 || node.kind == Kind::layers;
    for (const Node* operand : {node.first.get(), node.second.get()}) {
        if (!operand)
            continue;
        node.depth = std::max(node.depth, operand->depth + 1);
        node.terms += operand->terms;
        node.least_scale = std::min(node.least_scale, operand->least_scale);
        node.most_scale = std::max(node.most_scale, operand->most_scale);
        node.has_materials = node.has_materials || operand->has_materials;
    }
    if (node.kind == Kind::affine) {
        node.least_scale *= node.amount;
        node.most_scale *= std::max({node.size.x, node.size.y, node.size.z});
    }
    return std::make_shared<const Node>(std::move(node));
}

Field Field::shape(const Shape& shape, const Pose& pose) {
    for (const Result<>& checked : {check_shape(shape, "shape"), check_pose(pose, "pose", max_size)})
        if (!checked)
            return failed(checked.error());
    return field_of(field::shape_node(shape, pose));
}

Field Field::torus(float radius, float tube_radius) {
    FieldChecker check;
    check.range("torus.radius", radius, 0, max_size, "m");
    check.range("torus.tube_radius", tube_radius, min_size, max_size, "m");
    if (!check.result())
        return failed(check.result().error());
    return field_of(field::make_node({.kind = Kind::torus, .size = {radius, tube_radius, 0}}));
}

Field Field::half_space() {
    return field_of(field::make_node({.kind = Kind::planes, .items = {{{0, 1, 0}, 0}}}));
}

Field Field::blobs(std::span<const Blob> blobs, float blend) {
    FieldChecker check;
    check.count("blobs", blobs.size(), 0, max_terms);
    Node node{.kind = Kind::blobs, .amount = blend};
    node.items.reserve(blobs.size());
    for (const auto& [center, radius] : blobs) {
        check.range("a blob's radius", radius, min_size, max_blob, "m");
        for (const float coordinate : {center.x, center.y, center.z})
            check.range("a blob's center", coordinate, -max_size, max_size, "m");
        const Box box = expanded({to_double(center), to_double(center)}, radius);
        node.extent = merged(node.extent.value_or(box), box);
        node.items.push_back({center, radius});
    }
    for (const Result<>& checked : {check.result(), check_blend(blend)})
        if (!checked)
            return failed(checked.error());
    return blobs.empty() ? Field() : field_of(field::make_node(std::move(node)));
}

Field Field::function(std::shared_ptr<const void> self, float (*call)(const void*, Vec3), float steepness) {
    if (steepness != 0)
        if (const Result<> checked = in_range("a steepness that is not 0", steepness, 1e-9, 1e9, "");
            !checked)
            return failed(checked.error());
    return field_of(field::make_node(
        {.kind = Kind::function, .amount = steepness, .user = std::move(self), .call = call}));
}

Field Field::union_of(std::span<const Field> fields, float blend) {
    if (fields.size() <= 1)
        return Field().united(fields.empty() ? Field() : fields[0], blend);
    const std::size_t half = fields.size() / 2;
    return union_of(fields.first(half), blend).united(union_of(fields.subspan(half), blend), blend);
}

Field Field::united(const Field& other, float blend) const {
    return binary(*this, other, {.kind = Kind::unite, .amount = blend});
}

Field Field::minus(const Field& other, float blend) const {
    return binary(*this, other, {.kind = Kind::subtract, .amount = blend});
}

Field Field::intersected(const Field& other, float blend) const {
    return binary(*this, other, {.kind = Kind::intersect, .amount = blend});
}

Field Field::painted(const Field& region, MaterialId material) const {
    return binary(*this, region, {.kind = Kind::paint, .material = material});
}

Field Field::moved(const Pose& pose) const {
    return affine(*this, check_pose(pose, "pose", max_size), pose, {1, 1, 1});
}

Field Field::scaled(float factor) const {
    return stretched({factor, factor, factor});
}

Field Field::stretched(Vec3 factors) const {
    FieldChecker check;
    for (const float factor : {factors.x, factors.y, factors.z})
        check.range("scale", factor, min_size, max_size);
    return affine(*this, check.result(), {}, factors);
}

Field Field::inflated(float distance) const {
    return unary(*this, in_range("inflation", distance, -max_size, max_size, "m"),
                 {.kind = Kind::inflate, .amount = distance});
}

Field Field::bent(float curvature) const {
    // A slighter bend moves nothing by as much as a float can tell, and its radius would overflow.
    if (std::abs(curvature) < 1e-12f)
        return *this;
    return unary(*this, in_range("curvature", curvature, -1e3, 1e3, "rad/m"),
                 {.kind = Kind::bend, .amount = curvature});
}

Field Field::twisted(float rate) const {
    return unary(*this, in_range("twist", rate, -1e3, 1e3, "rad/m"), {.kind = Kind::twist, .amount = rate});
}

Field Field::roughened(const FieldNoise& noise) const {
    FieldChecker check;
    check.range("noise.amplitude", noise.amplitude, 0, max_size, "m");
    check.range("noise.wavelength", noise.wavelength, min_size, max_size, "m");
    check.range("noise.octaves", noise.octaves, 1, 12);
    return unary(*this, check.result(), {.kind = Kind::noise, .noise = noise});
}

Field Field::made_of(MaterialId material) const {
    return unary(*this, {}, {.kind = Kind::material, .material = material});
}

Field Field::layered(std::span<const FieldLayer> layers) const {
    FieldChecker check;
    check.count("layers", layers.size(), 0, max_layers);
    Node node{.kind = Kind::layers, .layers = {layers.begin(), layers.end()}};
    for (const FieldLayer& layer : layers) {
        check.range("a layer's thickness", layer.thickness, min_size, max_size, "m");
        node.amount += layer.thickness;
    }
    return layers.empty() ? *this : unary(*this, check.result(), std::move(node));
}

Result<> Field::check() const {
    if (root_ && root_->error)
        return tl::unexpected(*root_->error);
    return {};
}

std::optional<Box> Field::bounds() const {
    return root_ && !root_->error ? field::bounds_at(*root_, 0) : Box{};
}

} // namespace scree
