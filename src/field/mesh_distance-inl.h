// The signed distance to a closed mesh, for a vector of points that walk its tree together. No point's result
// depends on which others are with it. Compiled once for each instruction set.
#if defined(SCREE_FIELD_MESH_DISTANCE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef SCREE_FIELD_MESH_DISTANCE_INL_H
#undef SCREE_FIELD_MESH_DISTANCE_INL_H
#else
#define SCREE_FIELD_MESH_DISTANCE_INL_H
#endif

#include "field/lanes-inl.h"
#include "field/triangle_tree.h"

HWY_BEFORE_NAMESPACE();
namespace scree::field::HWY_NAMESPACE {

using Branch = TriangleTree::Branch;
using BranchStack = std::array<std::uint32_t, TriangleTree::max_depth + 2>;

HWY_INLINE Floats squared_distance(const Branch& box, Triple p) {
    using namespace hn;
    const auto outside = [](Floats at, float min, float max)
                             HWY_ATTR { return positive(Max(Sub(floats(min), at), Sub(at, floats(max)))); };
    return squared(triple(outside(x_of(p), box.min.x, box.max.x), outside(y_of(p), box.min.y, box.max.y),
                          outside(z_of(p), box.min.z, box.max.z)));
}

HWY_INLINE Floats squared_distance(const TriangleTree::Triangle& triangle, Triple p) {
    using namespace hn;
    Floats to_sides = floats(std::numeric_limits<float>::max());
    Floats inward = to_sides;
    for (const TriangleTree::Side& side : triangle.sides) {
        const Triple q = offset_from(side.from, p);
        const Floats t = clamped(Mul(project(q, side.along), floats(side.per_square)), 0, 1);
        to_sides = Min(to_sides, squared(triple(Sub(x_of(q), Mul(t, floats(side.along.x))),
                                                Sub(y_of(q), Mul(t, floats(side.along.y))),
                                                Sub(z_of(q), Mul(t, floats(side.along.z))))));
        inward = Min(inward, project(q, side.inward));
    }
    const Floats height = project(offset_from(triangle.sides[0].from, p), triangle.normal);
    return IfThenElse(Gt(inward, floats(0)), Mul(height, height), to_sides);
}

HWY_INLINE Floats distance_within(const TriangleTree& tree, Triple p, float reach) {
    using namespace hn;
    const std::span<const Branch> branches = tree.branches();
    Floats nearest = floats(reach * reach);
    BranchStack stack{};
    for (int size = 1; size > 0;) {
        const Branch& branch = branches[stack[--size]];
        const Floats to_box = squared_distance(branch, p);
        if (AllFalse(FloatTag(), Lt(to_box, nearest)))
            continue;
        if (branch.count == 0) {
            const bool second_is_nearer = GetLane(squared_distance(branches[branch.first + 1], p)) <
                                          GetLane(squared_distance(branches[branch.first], p));
            stack[size++] = branch.first + (second_is_nearer ? 0 : 1);
            stack[size++] = branch.first + (second_is_nearer ? 1 : 0);
            continue;
        }
        // Never nearer than its box, even by rounding, so a skipped branch could not have counted.
        for (const TriangleTree::Triangle& triangle : tree.triangles_of(branch))
            nearest = Min(nearest, Max(to_box, squared_distance(triangle, p)));
    }
    return Sqrt(nearest);
}

/// 1 where a ray along +X leaves through the triangle, -1 where it enters, and otherwise 0. Both triangles of
/// an edge do the same sums for it, so no ray slips between them.
HWY_INLINE Floats crossing(const TriangleTree::Triangle& triangle, const Branch& box, Triple p) {
    using namespace hn;
    Floats turns = floats(0);
    for (int i = 0; i < 3; ++i) {
        Vec3 low = triangle.sides[i].from;
        Vec3 high = triangle.sides[(i + 1) % 3].from;
        const bool falls = high.y < low.y;
        if (falls)
            std::swap(low, high);
        const float slope = (high.z - low.z) / std::max(high.y - low.y, 1e-20f);
        const Floats z = clamped(Add(floats(low.z), Mul(Sub(y_of(p), floats(low.y)), floats(slope))),
                                 std::min(low.z, high.z), std::max(low.z, high.z));
        const auto passes = And(And(Ge(y_of(p), floats(low.y)), Lt(y_of(p), floats(high.y))), Gt(z, z_of(p)));
        turns = Add(turns, IfThenElseZero(passes, floats(falls ? 1 : -1)));
    }
    const Vec3 normal = triangle.normal;
    const Vec3 slopes = std::abs(normal.x) > 1e-9f ? Vec3{0, normal.y, normal.z} / -normal.x : Vec3{};
    const Vec3 corner = triangle.sides[0].from;
    const Floats x =
        clamped(Add(floats(corner.x), project(offset_from(corner, p), slopes)), box.min.x, box.max.x);
    return IfThenElseZero(Gt(x, x_of(p)), turns);
}

HWY_INLINE Floats winding_number(const TriangleTree& tree, Triple p) {
    using namespace hn;
    Floats turns = floats(0);
    BranchStack stack{};
    for (int size = 1; size > 0;) {
        const Branch& branch = tree.branches()[stack[--size]];
        const auto in_y = And(Ge(y_of(p), floats(branch.min.y)), Le(y_of(p), floats(branch.max.y)));
        const auto in_z = And(Ge(z_of(p), floats(branch.min.z)), Le(z_of(p), floats(branch.max.z)));
        if (AllFalse(FloatTag(), And(And(in_y, in_z), Le(x_of(p), floats(branch.max.x)))))
            continue;
        if (branch.count == 0) {
            stack[size++] = branch.first;
            stack[size++] = branch.first + 1;
            continue;
        }
        for (const TriangleTree::Triangle& triangle : tree.triangles_of(branch))
            turns = Add(turns, crossing(triangle, branch, p));
    }
    return turns;
}

HWY_INLINE Floats mesh_distance(const TriangleTree& tree, Triple p, float reach) {
    const Floats distance = distance_within(tree, p, reach);
    return hn::IfThenElse(hn::Gt(winding_number(tree, p), floats(0)), hn::Neg(distance), distance);
}

} // namespace scree::field::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
