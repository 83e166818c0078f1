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

constexpr int batch = 64;

/// What the samples say at the two ends of each edge of a batch: the value, and its central differences.
struct Ends {
    using Column = std::array<std::int32_t, batch>;
    std::array<Column, 4> from, to;

    /// Plain loads are faster here than gather instructions.
    void read(const Window& window, const EdgeId* edges, int count) {
        const auto read_end = [](const std::int8_t* at) {
            const auto across = [=](int axis) {
                return at[Window::stride[axis]] - at[-Window::stride[axis]];
            };
            return std::array<std::int32_t, 4>{across(0), across(1), across(2), *at};
        };
        for (int i = 0; i < count; ++i) {
            const unsigned edge = edges[i];
            const std::int8_t* at = window.data() + Window::first + (edge & 15) +
                                    (edge >> 4 & 15) * Window::stride[1] +
                                    (edge >> 8 & 15) * Window::stride[2];
            const auto first = read_end(at);
            const auto second = read_end(at + Window::stride[edge >> 12]);
            for (int k = 0; k < 4; ++k) {
                from[k][i] = first[k];
                to[k][i] = second[k];
            }
        }
        // Lanes past the last edge are worked out too, and must not divide by zero.
        for (int i = count; i % lane_count() != 0; ++i)
            for (int k = 0; k < 4; ++k) {
                from[k][i] = 0;
                to[k][i] = -1;
            }
    }
};

HWY_INLINE Floats widened(const Ends::Column& column, int i) {
    return ConvertTo(FloatTag(), LoadU(IntTag(), &column[i]));
}

void place_batch(const Ends& ends, const EdgeId* edges, Int3 first_sample, float cell,
                 std::span<Vertex> out) {
    std::array<float, 4 * batch> heads;
    std::array<float, 2 * batch> tails;
    for (int i = 0; i < std::ssize(out); i += lane_count()) {
        const Ints edge = PromoteTo(IntTag(), LoadU(Rebind<EdgeId, IntTag>(), edges + i));
        const Floats a = widened(ends.from[3], i);
        const Floats rise = Sub(widened(ends.to[3], i), a);
        const Floats share = Div(Add(a, floats(0.5f)), Neg(rise));

        const auto along = [&](int axis) HWY_ATTR {
            return RebindMask(FloatTag(), Eq(ShiftRight<12>(edge), ints(axis)));
        };
        const auto position = [&](int axis) HWY_ATTR {
            const Ints index = Add(And(ShiftRightSame(edge, 4 * axis), ints(15)), ints(first_sample[axis]));
            return Mul(
                Add(Add(ConvertTo(FloatTag(), index), floats(0.5f)), IfThenElseZero(along(axis), share)),
                floats(cell));
        };
        // Across a thin wall the differences cancel or turn. The edge's own rise never does.
        const auto slope = [&](int axis) HWY_ATTR {
            const Floats mixed = mix(widened(ends.from[axis], i), widened(ends.to[axis], i), share);
            return IfThenElse(And(along(axis), Lt(Mul(mixed, rise), Mul(rise, rise))), Add(rise, rise),
                              mixed);
        };
        const Triple gradient = triple(slope(0), slope(1), slope(2));
        const Floats scale = Div(floats(1), Sqrt(squared(gradient)));
        StoreInterleaved4(position(0), position(1), position(2), Mul(x_of(gradient), scale), FloatTag(),
                          &heads[4 * i]);
        StoreInterleaved2(Mul(y_of(gradient), scale), Mul(z_of(gradient), scale), FloatTag(), &tails[2 * i]);
    }
    static_assert(offsetof(Vertex, normal) == 3 * sizeof(float));
    for (std::size_t i = 0; i < out.size(); ++i) {
        auto* bytes = reinterpret_cast<std::byte*>(&out[i]);
        std::memcpy(bytes, &heads[4 * i], 4 * sizeof(float));
        std::memcpy(bytes + 4 * sizeof(float), &tails[2 * i], 2 * sizeof(float));
    }
}

void place(const Window& window, const EdgeId* edges, Int3 first_sample, float cell, std::span<Vertex> out) {
    Ends ends;
    for (std::size_t first = 0; first < out.size(); first += batch) {
        const std::size_t count = std::min<std::size_t>(batch, out.size() - first);
        ends.read(window, edges + first, static_cast<int>(count));
        place_batch(ends, edges + first, first_sample, cell, out.subspan(first, count));
    }
}

} // namespace
} // namespace scree::field::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::field {

HWY_EXPORT(place);

void Window::load(const Samples& samples, const Neighbors& neighbors, int from_z, int to_z) {
    const auto row = [&](int y, int z) { return &values_[first + y * stride[1] + z * stride[2]]; };
    const auto copy_row = [](const Samples& from, int y, int z, std::int8_t* to) {
        std::memcpy(to, &from.values[sample_at(0, y, z)], chunk_side);
    };
    // A neighbour's outermost layer is this chunk's own, so the one wanted is the next.
    constexpr int before = chunk_cells - 1;
    constexpr int after = 1;
    const auto [west, east, below, above, north, south] = neighbors;
    for (int z = std::max(from_z - 1, 0); z <= std::min(to_z + 1, chunk_cells); ++z) {
        for (int y = 0; y < chunk_side; ++y) {
            copy_row(samples, y, z, row(y, z));
            row(y, z)[-1] = west->values[sample_at(before, y, z)];
            row(y, z)[chunk_side] = east->values[sample_at(after, y, z)];
        }
        copy_row(*below, before, z, row(-1, z));
        copy_row(*above, after, z, row(chunk_side, z));
    }
    for (int y = 0; y < chunk_side && from_z == 0; ++y)
        copy_row(*north, y, before, row(y, -1));
    for (int y = 0; y < chunk_side && to_z >= chunk_cells; ++y)
        copy_row(*south, y, after, row(y, chunk_side));
}

void place_vertices(const Window& window, const EdgeId* edges, Int3 first_sample, float cell,
                    std::span<Vertex> out, bool scalar) {
    SCREE_KERNEL(place, scalar)(window, edges, first_sample, cell, out);
}

} // namespace scree::field
#endif
