#include "field/kernels.h"

#include "field/chunk.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "field/mesh_distance-inl.h"
#include "field/waves-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::field::HWY_NAMESPACE {
namespace {

using namespace hn;

HWY_INLINE Triple point_at(Points points, int i) {
    return triple(load(points.x + i), load(points.y + i), load(points.z + i));
}

template <class Formula>
HWY_INLINE void map_values(Points points, float* out, Formula formula) {
    for (int i = 0; i < points.count; i += lane_count())
        store(formula(point_at(points, i)), out + i);
}

template <class Formula>
HWY_INLINE void map_points(Points points, MutablePoints out, Formula formula) {
    for (int i = 0; i < points.count; i += lane_count()) {
        const Triple p = formula(point_at(points, i));
        store(x_of(p), out.x + i);
        store(y_of(p), out.y + i);
        store(z_of(p), out.z + i);
    }
}

/// The distance to the octant in which all three are negative.
HWY_INLINE Floats octant_distance(Floats x, Floats y, Floats z) {
    return Add(Sqrt(squared(triple(positive(x), positive(y), positive(z)))),
               Min(Max(Max(x, y), z), floats(0)));
}

/// Each blob adds (1 - d / blend)^4 within `blend` of its surface. Undoing that on the sum gives a lone
/// blob's true distance, and one that is out of range changes no bit.
HWY_INLINE Floats blobs_distance(std::span<const Item> blobs, float blend, Triple p) {
    const Floats per_blend = floats(blend > 0 ? 1 / blend : 0);
    Floats nearest = floats(far_off);
    Floats sum = floats(0);
    for (const Item& blob : blobs) {
        const Floats distance = Sub(Sqrt(squared(offset_from(blob.vector, p))), floats(blob.scalar));
        const Floats pull = positive(Mul(Sub(floats(blend), distance), per_blend));
        sum = Add(sum, Mul(Mul(pull, pull), Mul(pull, pull)));
        nearest = Min(nearest, distance);
    }
    return IfThenElse(Gt(sum, floats(0)), Mul(floats(blend), Sub(floats(1), Sqrt(Sqrt(sum)))), nearest);
}

void primitive(const Node& node, std::span<const Item> items, float reach, Points points, float* out) {
    const Vec3 size = node.size;
    switch (node.kind) {
    case Kind::sphere:
        map_values(points, out, [=](Triple p) HWY_ATTR { return Sub(Sqrt(squared(p)), floats(size.x)); });
        break;
    case Kind::capsule:
        map_values(points, out, [=](Triple p) HWY_ATTR {
            const Floats past_end = positive(Sub(Abs(y_of(p)), floats(size.y)));
            return Sub(Sqrt(squared(triple(x_of(p), past_end, z_of(p)))), floats(size.x));
        });
        break;
    case Kind::cylinder:
        map_values(points, out, [=](Triple p) HWY_ATTR {
            return octant_distance(Sub(Sqrt(squared(x_of(p), z_of(p))), floats(size.x)),
                                   Sub(Abs(y_of(p)), floats(size.y)), floats(-far_off));
        });
        break;
    case Kind::box:
        map_values(points, out, [=](Triple p) HWY_ATTR {
            const Triple q = offset_from(size, triple(Abs(x_of(p)), Abs(y_of(p)), Abs(z_of(p))));
            return octant_distance(x_of(q), y_of(q), z_of(q));
        });
        break;
    case Kind::torus:
        map_values(points, out, [=](Triple p) HWY_ATTR {
            const Floats from_ring = Sub(Sqrt(squared(x_of(p), z_of(p))), floats(size.x));
            return Sub(Sqrt(squared(from_ring, y_of(p))), floats(size.y));
        });
        break;
    case Kind::planes:
        map_values(points, out, [=](Triple p) HWY_ATTR {
            Floats furthest = floats(-far_off);
            for (const Item& plane : items)
                furthest = Max(furthest, Sub(project(p, plane.vector), floats(plane.scalar)));
            return furthest;
        });
        break;
    case Kind::blobs:
        map_values(points, out, [items, blend = node.amount](Triple p) HWY_ATTR {
            return blobs_distance(items, blend, p);
        });
        break;
    default:
        map_values(points, out, [&](Triple p) HWY_ATTR { return mesh_distance(*node.triangles, p, reach); });
    }
}

void warp(const Node& node, Points points, MutablePoints out) {
    const float amount = node.amount;
    if (node.kind == Kind::affine) {
        map_points(points, out,
                   [origin = to_float(node.pose.position), rows = node.to_operand](Triple p) HWY_ATTR {
                       const Triple q = offset_from(origin, p);
                       return triple(project(q, rows[0]), project(q, rows[1]), project(q, rows[2]));
                   });
    } else if (node.kind == Kind::bend) {
        // Polar coordinates round (1 / curvature, 0), in a form that holds as the curvature nears zero.
        map_points(points, out, [=](Triple p) HWY_ATTR {
            const Floats u = Sub(floats(1), Mul(x_of(p), floats(amount)));
            const Floats v = Mul(y_of(p), floats(amount));
            const Floats radius = Sqrt(squared(u, v));
            const Floats x = Sub(Add(x_of(p), x_of(p)), Mul(squared(x_of(p), y_of(p)), floats(amount)));
            return triple(Div(x, Add(radius, floats(1))), Mul(angle_of(u, v, radius), floats(1 / amount)),
                          z_of(p));
        });
    } else {
        map_points(points, out, [=](Triple p) HWY_ATTR {
            const Floats turns = Mul(y_of(p), floats(amount / (2 * std::numbers::pi_v<float>)));
            const Floats sin = sine(turns);
            const Floats cos = sine(Add(turns, floats(0.25f)));
            return triple(Sub(Mul(x_of(p), cos), Mul(z_of(p), sin)), y_of(p),
                          Add(Mul(x_of(p), sin), Mul(z_of(p), cos)));
        });
    }
}

void assign_layers(const Node& node, int count, Values out) {
    for (int i = 0; i < count; i += lane_count()) {
        const Floats depth = Neg(load(out.values + i));
        Floats material = load(out.materials + i);
        float top = -far_off;
        float bottom = 0;
        for (const FieldLayer& layer : node.layers) {
            bottom += layer.thickness;
            material = IfThenElse(And(Ge(depth, floats(top)), Lt(depth, floats(bottom))),
                                  floats(layer.material), material);
            top = bottom;
        }
        store(material, out.materials + i);
    }
}

void finish(const Node& node, Points points, Values out) {
    const Floats amount = floats(node.amount);
    if (node.kind == Kind::affine && node.amount != 1)
        for (int i = 0; i < points.count; i += lane_count())
            store(Mul(load(out.values + i), amount), out.values + i);
    if (node.kind == Kind::inflate)
        for (int i = 0; i < points.count; i += lane_count())
            store(Sub(load(out.values + i), amount), out.values + i);
    if (node.kind == Kind::noise)
        for (int i = 0; i < points.count; i += lane_count())
            store(Add(load(out.values + i), fractal(node.noise, point_at(points, i))), out.values + i);
    if (node.kind == Kind::layers && out.materials != nullptr)
        assign_layers(node, points.count, out);
}

void combine(const Node& node, int count, Values first, Values second) {
    const Kind kind = node.kind;
    if (first.materials != nullptr && (kind == Kind::unite || kind == Kind::paint)) {
        for (int i = 0; i < count; i += lane_count()) {
            const Floats limit = kind == Kind::unite ? positive(load(first.values + i)) : floats(0);
            const Floats material = kind == Kind::unite ? load(second.materials + i) : floats(node.material);
            store(IfThenElse(Lt(load(second.values + i), limit), material, load(first.materials + i)),
                  first.materials + i);
        }
    }
    if (kind == Kind::paint)
        return;
    // Each is a smooth minimum, with some signs turned.
    const Floats sign = floats(kind == Kind::unite ? 1 : -1);
    const Floats second_sign = floats(kind == Kind::intersect ? -1 : 1);
    const Floats blend = floats(node.amount);
    const Floats per_blend = floats(node.amount > 0 ? 0.25f / node.amount : 0);
    for (int i = 0; i < count; i += lane_count()) {
        const Floats a = Mul(load(first.values + i), sign);
        const Floats b = Mul(load(second.values + i), second_sign);
        const Floats overlap = positive(Sub(blend, Abs(Sub(a, b))));
        store(Mul(Sub(Min(a, b), Mul(Mul(overlap, overlap), per_blend)), sign), first.values + i);
    }
}

void block_points(Int3 first, float cell, MutablePoints out) {
    std::array<float, block_side> ys;
    for (int y = 0; y < block_side; ++y)
        ys[y] = coordinate_of(first[1] + y, cell);
    for (int x = 0; x < block_side; x += lane_count()) {
        const Floats xs =
            Mul(Add(Iota(FloatTag(), 0), floats(static_cast<float>(first[0] + x) + 0.5f)), floats(cell));
        for (int z = 0; z < block_side; ++z) {
            const Floats zs = floats(coordinate_of(first[2] + z, cell));
            for (int y = 0; y < block_side; ++y) {
                const int i = x + block_side * (y + block_side * z);
                store(xs, out.x + i);
                store(floats(ys[y]), out.y + i);
                store(zs, out.z + i);
            }
        }
    }
}

void store_block(const float* values, float scale, std::int8_t* out) {
    const Rebind<std::int8_t, FloatTag> bytes;
    for (int z = 0; z < block_side; ++z)
        for (int y = 0; y < block_side; ++y)
            for (int x = 0; x < block_side; x += lane_count(), values += lane_count()) {
                const Floats value =
                    Floor(clamped(Mul(load(values), floats(scale)), deep_inside, far_outside));
                StoreU(DemoteTo(bytes, ConvertTo(IntTag(), value)), bytes, out + sample_at(x, y, z));
            }
}

const Kernels& table() {
    static constexpr Kernels all{primitive, warp, finish, combine, block_points, store_block};
    return all;
}

} // namespace
} // namespace scree::field::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::field {

HWY_EXPORT(table);

const Kernels& kernels(bool scalar) {
    return SCREE_KERNEL(table, scalar)();
}

} // namespace scree::field
#endif
