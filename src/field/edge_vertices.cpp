#include "field/edge_vertices.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "edge_vertices.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"
#include "field/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace scree::field::HWY_NAMESPACE {
namespace {

using namespace hn;

/// The samples from the one before each offset to the second after it, as the bytes of a lane.
HWY_INLINE Ints four_samples(const std::int8_t* base, Ints offsets) {
    const auto* unaligned = reinterpret_cast<const std::int32_t*>(base - 1);
#if HWY_TARGET == HWY_AVX2
    return GatherOffset(IntTag(), unaligned, offsets);
#else
    // Highway's stand-in for a gather takes its offsets to be aligned.
    std::array<std::int32_t, 8> lanes{};
    StoreU(offsets, IntTag(), lanes.data());
    for (int i = 0; i < lane_count(); ++i)
        std::memcpy(&lanes[i], reinterpret_cast<const std::int8_t*>(unaligned) + lanes[i], 4);
    return LoadU(IntTag(), lanes.data());
#endif
}

template <int Index>
HWY_INLINE Ints byte_of(Ints four) {
    return ShiftRight<24>(ShiftLeft<24 - 8 * Index>(four));
}

/// The value at each offset, and its central differences.
HWY_INLINE Triple gradient_at(const std::int8_t* base, Ints offsets, Floats& value) {
    const auto across = [&](int step) HWY_ATTR {
        return ConvertTo(FloatTag(), Sub(byte_of<1>(four_samples(base + step, offsets)),
                                         byte_of<1>(four_samples(base - step, offsets))));
    };
    const Ints row = four_samples(base, offsets);
    value = ConvertTo(FloatTag(), byte_of<1>(row));
    return triple(ConvertTo(FloatTag(), Sub(byte_of<2>(row), byte_of<0>(row))), across(Window::stride[1]),
                  across(Window::stride[2]));
}

void place(const Window& window, const EdgeId* edges, Int3 first_sample, float cell, std::span<Vertex> out) {
    const std::int8_t* base = window.data() + Window::first;
    const auto count = static_cast<int>(out.size());
    for (int i = 0; i < count; i += lane_count()) {
        const Ints edge = PromoteTo(IntTag(), LoadU(Rebind<EdgeId, IntTag>(), edges + i));
        const Ints x = And(edge, ints(15));
        const Ints y = And(ShiftRight<4>(edge), ints(15));
        const Ints z = And(ShiftRight<8>(edge), ints(15));
        const Ints axis = ShiftRight<12>(edge);
        const Ints from = Add(Add(x, Mul(y, ints(Window::stride[1]))), Mul(z, ints(Window::stride[2])));
        const Ints step =
            IfThenElse(Eq(axis, ints(0)), ints(1),
                       IfThenElse(Eq(axis, ints(1)), ints(Window::stride[1]), ints(Window::stride[2])));
        Floats a;
        Floats b;
        const Triple at_a = gradient_at(base, from, a);
        const Triple at_b = gradient_at(base, Add(from, step), b);
        const Floats share = Div(Add(a, floats(0.5f)), Sub(a, b));
        const Floats rise = Sub(b, a);

        const auto along = [&](int which) HWY_ATTR { return RebindMask(FloatTag(), Eq(axis, ints(which))); };
        const auto position = [&](int which, Ints local) HWY_ATTR {
            const Floats index = ConvertTo(FloatTag(), Add(local, ints(first_sample[which])));
            return Mul(Add(Add(index, floats(0.5f)), IfThenElseZero(along(which), share)), floats(cell));
        };
        // Across a thin wall the differences cancel or turn. The edge's own rise never does.
        const auto slope = [&](int which, Floats first, Floats second) HWY_ATTR {
            const Floats mixed = mix(first, second, share);
            return IfThenElse(And(along(which), Lt(Mul(mixed, rise), Mul(rise, rise))), Add(rise, rise),
                              mixed);
        };
        const Triple gradient = triple(slope(0, x_of(at_a), x_of(at_b)), slope(1, y_of(at_a), y_of(at_b)),
                                       slope(2, z_of(at_a), z_of(at_b)));
        const Floats scale = Div(floats(1), Sqrt(squared(gradient)));

        std::array<float, 32> heads;
        std::array<float, 16> tails;
        StoreInterleaved4(position(0, x), position(1, y), position(2, z), Mul(x_of(gradient), scale),
                          FloatTag(), heads.data());
        StoreInterleaved2(Mul(y_of(gradient), scale), Mul(z_of(gradient), scale), FloatTag(), tails.data());
        for (int lane = 0; lane < std::min(lane_count(), count - i); ++lane)
            out[i + lane] = {{heads[4 * lane], heads[4 * lane + 1], heads[4 * lane + 2]},
                             {heads[4 * lane + 3], tails[2 * lane], tails[2 * lane + 1]}};
    }
}

} // namespace
} // namespace scree::field::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::field {

HWY_EXPORT(place);

void Window::load(const Samples& samples, const Neighbors& neighbors) {
    const auto row = [&](int y, int z) { return &values_[first + y * stride[1] + z * stride[2]]; };
    const auto copy_row = [](const Samples& from, int y, int z, std::int8_t* to) {
        std::memcpy(to, &from.values[sample_at(0, y, z)], chunk_side);
    };
    // A neighbour's outermost layer is this chunk's own, so the one wanted is the next.
    constexpr int before = chunk_cells - 1, after = 1;
    const auto [west, east, below, above, north, south] = neighbors;
    for (int z = 0; z < chunk_side; ++z) {
        for (int y = 0; y < chunk_side; ++y) {
            copy_row(samples, y, z, row(y, z));
            row(y, z)[-1] = west->values[sample_at(before, y, z)];
            row(y, z)[chunk_side] = east->values[sample_at(after, y, z)];
        }
        copy_row(*below, before, z, row(-1, z));
        copy_row(*above, after, z, row(chunk_side, z));
    }
    for (int y = 0; y < chunk_side; ++y) {
        copy_row(*north, y, before, row(y, -1));
        copy_row(*south, y, after, row(y, chunk_side));
    }
}

void place_vertices(const Window& window, const EdgeId* edges, Int3 first_sample, float cell,
                    std::span<Vertex> out, bool scalar) {
    SCREE_KERNEL(place, scalar)(window, edges, first_sample, cell, out);
}

} // namespace scree::field
#endif
