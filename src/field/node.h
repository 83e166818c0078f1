// The expression tree behind a `Field`.
#pragma once

#include <scree/field.h>

#include <array>

namespace scree::field {

class TriangleTree;

/// Stands for an endless value. Its square is still a float.
inline constexpr float far_off = 1e18f;

enum class Kind : std::uint8_t {
    // Primitives.
    sphere,   ///< size.x is the radius.
    capsule,  ///< size.x is the radius, and size.y half the height.
    cylinder, ///< The same.
    box,      ///< size is the half extents.
    torus,    ///< size.x is the radius, and size.y the tube's.
    planes,   ///< What lies behind all its items.
    blobs,    ///< amount is the blend.
    mesh,
    function, ///< amount is the steepness.
    // Warps, which move the points at which their operand is evaluated.
    affine, ///< size is the scale, and amount its least factor.
    bend,
    twist,
    // Other operations on one field.
    inflate,
    noise,
    material,
    layers, ///< amount is their whole thickness.
    // Operations on two. amount is the blend.
    unite,
    intersect,
    subtract,
    paint,
};

constexpr bool is_primitive(Kind kind) {
    return kind < Kind::affine;
}
constexpr bool is_warp(Kind kind) {
    return kind >= Kind::affine && kind <= Kind::twist;
}
constexpr bool is_binary(Kind kind) {
    return kind >= Kind::unite;
}

/// A blob's centre and radius, or a plane's outward normal and its distance from the origin.
struct Item {
    Vec3 vector;
    float scalar;
};

struct Node {
    Kind kind = Kind::sphere;
    Vec3 size{};
    float amount = 0;
    MaterialId material = 0;
    std::shared_ptr<const Node> first{}, second{};

    Pose pose{};
    std::array<Vec3, 3> to_operand{}; ///< The rows of the inverse of an affine's rotation and scale.
    std::vector<Item> items{};
    std::optional<Box> extent{}; ///< Of planes, blobs or a mesh.
    std::shared_ptr<const TriangleTree> triangles{};
    std::shared_ptr<const void> user{};
    float (*call)(const void*, Vec3) = nullptr;
    FieldNoise noise{};
    std::vector<FieldLayer> layers{};

    // Of the whole tree from here down.

    int depth = 1, terms = 1;
    double least_scale = 1, most_scale = 1;
    bool has_materials = false;
    std::optional<Error> error{}; ///< A node with an error has nothing else.
};

/// Joins `node` to its operands, which are neither empty nor in error. It checks no limit.
std::shared_ptr<const Node> make_node(Node node);

/// The shape and the pose have been checked.
std::shared_ptr<const Node> shape_node(const Shape& shape, const Pose& pose);
std::shared_ptr<const Node> box_node(const Box& box);
std::shared_ptr<const Node> affine_node(std::shared_ptr<const Node> operand, const Pose& pose, Vec3 scale);

/// Holds every point at which the field is at most `level`, which is not negative. Unset if none is known.
std::optional<Box> bounds_at(const Node& node, double level);

/// What two boxes share. If that is nothing, a box with no volume.
Box common_part(const Box& a, const Box& b);

} // namespace scree::field

namespace scree {

struct FieldAccess {
    static auto& root(auto& field) { return field.root_; }
};

inline Field field_of(std::shared_ptr<const field::Node> root) {
    Field made;
    FieldAccess::root(made) = std::move(root);
    return made;
}
/// Null for empty space.
inline const std::shared_ptr<const field::Node>& root_of(const Field& whole) {
    return FieldAccess::root(whole);
}

} // namespace scree
