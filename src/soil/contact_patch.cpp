#include "soil/contact_patch.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contact_patch.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "soil/bekker-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

/// A sum of floats that rounds alike on every target: sample i always goes to the part i % 8.
class Sum {
public:
    HWY_INLINE void add(int sample, Floats values) {
        float* part = &parts_[lane_count() == 8 ? 0 : sample % 8];
        hn::StoreU(hn::Add(hn::LoadU(FloatTag(), part), values), FloatTag(), part);
    }
    float total() const {
        return ((parts_[0] + parts_[1]) + (parts_[2] + parts_[3])) +
               ((parts_[4] + parts_[5]) + (parts_[6] + parts_[7]));
    }

private:
    std::array<float, 8> parts_{};
};

HWY_INLINE Floats read(const ContactPatch::Values& values, int i) {
    return hn::LoadU(FloatTag(), &values[i]);
}

HWY_INLINE float least(float so_far, Floats values) {
    return std::min(so_far, hn::GetLane(hn::MinOfLanes(FloatTag(), values)));
}

void gather(const BekkerTire& shape, const ColumnBlock& block, Height base, ContactPatch& patch) {
    using namespace hn;
    const BekkerTire tire = shape;
    const SpacePlacement at = block.placement;
    const Floats per_height = floats(at.per_height.z);
    const Floats never = floats(std::numeric_limits<float>::max());
    Floats to_touch = never;
    Floats to_soil = never;
    Floats to_base = never;
    int count = patch.count;

    for (int row = 0; row < block.rows; ++row) {
        for (int column = 0; column < block.columns; column += lane_count()) {
            const int i = row * tile_cells + column;
            const Ints rest = load(block.rest + i);
            Floats forward;
            Floats side;
            Floats up;
            locate(at, column, row, rest, forward, side, up);

            // The cell under a rolling wheel's lowest point bears with the part that lies ahead of it.
            Floats share = floats(1);
            Floats on_arc = forward;
            if (tire.direction != 0) {
                const Floats lead = Mul(forward, floats(tire.direction));
                share = saturated(Add(Mul(lead, floats(1 / tire.cell)), floats(0.5f)));
                on_arc = IfThenElseZero(Gt(lead, floats(0)), forward);
            }
            Floats depth;
            Floats cover;
            Floats spread;
            meet_tread(tire, on_arc, side, up, depth, cover, spread);
            const auto bears = And(And(Gt(cover, floats(least_cover)), Gt(share, floats(0))),
                                   And(RebindMask(FloatTag(), Lt(load_soils(block.soil + i), ints(no_soil))),
                                       Lt(depth, floats(3 * tire.radius))));
            if (AllFalse(FloatTag(), bears))
                continue;

            // A berm is loose and bears nothing, so only what has sunk counts.
            const Floats sunk =
                Mul(ConvertTo(FloatTag(), Max(Sub(rest, load(block.height + i)), ints(0))), per_height);
            const Floats overlap = Sub(depth, Div(sunk, Max(cover, floats(least_cover))));
            const Floats soil_depth =
                Mul(ConvertTo(FloatTag(), Max(Sub(Sub(rest, load(block.floor + i)), ints(base)), ints(0))),
                    per_height);
            to_touch = Min(to_touch, IfThenElse(bears, Neg(Add(overlap, Mul(spread, floats(0.5f)))), never));
            const auto mostly =
                And(bears, Ge(cover, floats(std::min(0.95f, tire.half_width * 0.9f / tire.cell) * 0.75f)));
            to_soil = Min(to_soil, IfThenElse(mostly, Neg(overlap), never));
            to_base = Min(to_base, IfThenElse(mostly, Sub(Max(soil_depth, sunk), depth), never));

            CompressStore(forward, bears, FloatTag(), &patch.forward[count]);
            CompressStore(Mul(cover, share), bears, FloatTag(), &patch.area[count]);
            CompressStore(depth, bears, FloatTag(), &patch.depth[count]);
            CompressStore(overlap, bears, FloatTag(), &patch.overlap[count]);
            count += static_cast<int>(CompressStore(spread, bears, FloatTag(), &patch.spread[count]));
            count = std::min(count, BekkerFrame::max_samples);
        }
    }
    patch.count = count;
    patch.to_touch = least(patch.to_touch, to_touch);
    patch.to_soil = least(patch.to_soil, to_soil);
    patch.to_base = least(patch.to_base, to_base);
}

/// The mean depth over the part of each cell that is below the undisturbed surface.
HWY_INLINE Floats mean_depth(const ContactPatch& patch, int i, float sink) {
    using namespace hn;
    const Floats depth = Add(read(patch.depth, i), floats(sink));
    const Floats half = Mul(read(patch.spread, i), floats(0.5f));
    return Max(Mul(Add(Max(Add(depth, half), floats(0)), Max(Sub(depth, half), floats(0))), floats(0.5f)),
               floats(1e-9f));
}

/// Below 0 the cell does not touch the tread, and above 1 all of it has yielded.
HWY_INLINE Floats engagement(const BekkerTire& tire, const ContactPatch& patch, int i, float sink,
                             Floats& per_metre) {
    using namespace hn;
    const Floats spread = read(patch.spread, i);
    per_metre = Div(floats(1), Add(spread, floats(tire.elastic)));
    return Mul(Add(Add(read(patch.overlap, i), floats(sink)), Mul(spread, floats(0.5f))), per_metre);
}

PatchBearing bear(const BekkerTire& tire, ContactPatch& patch, float n, float sink) {
    using namespace hn;
    // Fill out the last vector with samples of no area.
    for (ContactPatch::Values* values :
         {&patch.forward, &patch.area, &patch.depth, &patch.overlap, &patch.spread})
        std::fill_n(&(*values)[patch.count], 8, 0.0f);

    Sum sum;
    Sum growth;
    for (int i = 0; i < patch.count; i += lane_count()) {
        const Floats depth = mean_depth(patch, i, sink);
        const Floats full = Mul(read(patch.area, i), raised(depth, n));
        Floats per_metre;
        const Floats engaged = engagement(tire, patch, i, sink, per_metre);
        const Floats part = Mul(full, saturated(engaged));
        sum.add(i, part);
        growth.add(i, Add(Div(Mul(part, floats(n)), depth),
                          IfThenElseZero(And(Gt(engaged, floats(0)), Lt(engaged, floats(1))),
                                         Mul(full, per_metre))));
    }
    return {sum.total(), growth.total()};
}

/// The angle with this sine and cosine, to a thousandth up to 60 degrees.
HWY_INLINE Floats angle_of(Floats sin, Floats cos) {
    using namespace hn;
    return Div(Mul(sin, Add(floats(14), cos)), Add(floats(9), Mul(floats(6), cos)));
}

/// How far ahead of the lowest point the contact starts, in m. In fresh soil that follows from the depth, but
/// a wheel in a hollow of its own shape touches far out with hardly any overlap.
float entry_point(const BekkerTire& tire, const ContactPatch& patch, float sign, float sink) {
    using namespace hn;
    const float depth = std::clamp(sink - patch.to_soil, 0.0f, tire.radius);
    Floats farthest = floats(std::sqrt(depth * (2 * tire.radius - depth)));
    for (int i = 0; i < patch.count; i += lane_count()) {
        Floats per_metre;
        const auto touches = And(Ge(engagement(tire, patch, i, sink, per_metre), floats(1)),
                                 Gt(read(patch.area, i), floats(0)));
        farthest = Max(farthest, IfThenElseZero(touches, Mul(read(patch.forward, i), floats(sign))));
    }
    return std::min(GetLane(MaxOfLanes(FloatTag(), farthest)), 0.98f * tire.radius);
}

ShearSums shear(const BekkerTire& tire, const ContactPatch& patch, const ShearInput& in, float sink) {
    using namespace hn;
    const Floats front = floats(entry_point(tire, patch, in.sign, sink));
    const Floats rear = floats(tire.direction != 0 ? 0 : -0.98f * tire.radius);
    const Floats entry_sin = Mul(front, floats(1 / tire.radius));
    const Floats entry = angle_of(entry_sin, Sqrt(Sub(floats(1), Mul(entry_sin, entry_sin))));
    const Floats decay = floats(-std::numbers::log2e_v<float> * tire.radius / in.shear_modulus);

    std::array<Sum, 7> sums;
    for (int i = 0; i < patch.count; i += lane_count()) {
        Floats per_metre;
        const Floats area = Mul(read(patch.area, i), saturated(engagement(tire, patch, i, sink, per_metre)));
        const Floats pressure = Mul(floats(in.pressure), raised(mean_depth(patch, i, sink), in.n));
        // The middle of the part of the cell that is in contact.
        const Floats forward = Mul(read(patch.forward, i), floats(in.sign));
        const Floats from = Min(Max(Sub(forward, floats(tire.cell / 2)), rear), front);
        const Floats to = Min(Max(Add(forward, floats(tire.cell / 2)), rear), front);
        const Floats sin = Mul(Add(from, to), floats(0.5f / tire.radius));
        const Floats cos = Sqrt(Sub(floats(1), Mul(sin, sin)));
        const Floats arc_area = Div(area, cos);

        // How far the tread has slid over this soil since it met it, in radii.
        const Floats turned = Max(Sub(entry, angle_of(sin, cos)), floats(0));
        const Floats passed = Max(Sub(entry_sin, sin), floats(0));
        const Floats along = Sub(Mul(turned, floats(in.tread)), Mul(passed, floats(in.travel)));
        const Floats across = Mul(turned, floats(-in.sideways));
        const Floats slid = Sqrt(Add(Mul(along, along), Mul(across, across)));

        const Floats strength = Mul(Add(floats(in.cohesion), Mul(pressure, floats(in.friction))), arc_area);
        const Floats per_slide =
            Div(Mul(strength, Sub(floats(1), power_of_two(Mul(slid, decay)))), Max(slid, floats(1e-9f)));
        const Floats push = Mul(Mul(pressure, arc_area), sin);
        sums[0].add(i, Mul(per_slide, along));
        sums[1].add(i, Mul(Mul(per_slide, along), cos));
        sums[2].add(i, Mul(per_slide, across));
        sums[3].add(
            i, Mul(strength, Sub(floats(1), power_of_two(Mul(Max(Sub(turned, passed), floats(0)), decay)))));
        sums[4].add(i, strength);
        sums[5].add(i, Max(push, floats(0)));
        sums[6].add(i, Max(Neg(push), floats(0)));
    }
    return {sums[0].total(), sums[1].total(), sums[2].total(), sums[3].total(),
            sums[4].total(), sums[5].total(), sums[6].total()};
}

PatchKernels kernels() {
    return {gather, bear, shear};
}

} // namespace
} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(kernels);

PatchKernels patch_kernels(bool scalar) {
    return SCREE_KERNEL(kernels, scalar)();
}

} // namespace scree
#endif
