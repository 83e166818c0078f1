#include "ground/ray_march.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "ray_march.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"

HWY_BEFORE_NAMESPACE();
namespace scree::HWY_NAMESPACE {
namespace {

using namespace hwy::HWY_NAMESPACE;
using Column = RayQueue::Column;
constexpr CappedTag<float, 8> d;
constexpr RebindToSigned<decltype(d)> di;
using Floats = Vec<decltype(d)>;
using Ints = Vec<decltype(di)>;
using Lanes = Mask<decltype(d)>;
constexpr int width = static_cast<int>(MaxLanes(d));

/// Of a cell of level 0. It is well over a rounding at the edge of the sheets, so every exit lies ahead.
constexpr float nudge = 1.0f / 256;
constexpr float margin = 64; // Steps of height.

HWY_INLINE Floats all(double value) {
    return Set(d, static_cast<float>(value));
}

/// As `GatherIndex`. The instruction for that takes three times as long on many of Intel's processors.
template <class T>
HWY_INLINE auto gather(const T* values, Ints index) {
    std::array<std::uint32_t, width> places;
    StoreU(BitCast(RebindToUnsigned<decltype(d)>(), index), RebindToUnsigned<decltype(d)>(), places.data());
    std::array<T, width> found;
    for (int lane = 0; lane < width; ++lane)
        found[lane] = values[places[lane]];
    return LoadU(Rebind<T, decltype(d)>(), found.data());
}

/// Something that changes evenly along each ray.
struct Ramp {
    Floats start, step;

    HWY_INLINE Floats at(Floats time) const { return start + step * time; }
    HWY_INLINE Floats time_of(Floats value) const { return (value - start) / step; }
    HWY_INLINE Floats lowest(Floats from, Floats to) const { return Min(at(from), at(to)); }
    /// When in a span it is first as low as a peak, if it ever is.
    HWY_INLINE Floats down_to(Floats peak, Floats from, Floats to) const {
        return IfThenElse(at(from) > peak, Min(Max(time_of(peak), from), to), from);
    }
};

/// A row of squares of side 1, as a ray crosses it.
struct Axis {
    HWY_INLINE Axis(const Ramp& place, Floats time, Floats slack) : ramp(place) {
        const Lanes rising = ramp.step > Zero(d);
        square = Floor(ramp.at(time) + IfThenElse(rising, slack, Neg(slack)));
        exit = IfThenElse(ramp.step == Zero(d), all(1e30),
                          ramp.time_of(square + IfThenElseZero(rising, all(1))));
    }
    /// From the square's first edge.
    HWY_INLINE Ramp within() const { return {ramp.start - square, ramp.step}; }

    Ramp ramp;
    Floats square, exit;
};

/// Some lattice, as seen from the sheets' centre.
struct Lattice {
    struct Row {
        Row(double center, double span)
            : first(static_cast<int>(center / span)), scale(static_cast<float>(1 / span)),
              shift(static_cast<float>(center / span - first)) {}

        int first;
        float scale, shift;
    };

    // A rounding of the shift is in this lattice's cells.
    Lattice(DVec2 center, DVec2 span)
        : x(center.x, span.x), z(center.z, span.z), slack(nudge * std::max(x.scale, z.scale) + 1e-6f) {}

    Row x, z;
    float slack;
};

/// One vector of rays from a queue.
struct Rays {
    HWY_INLINE Rays(const RayQueue& queue, int first, int size) : live(FirstN(d, size - first)) {
        for (int column = 0; column < RayQueue::column_count; ++column)
            values[column] = LoadU(d, &queue.columns[column][first]);
    }

    HWY_INLINE Floats& operator[](Column column) { return values[column]; }
    HWY_INLINE Ramp ramp(Column start, Column step) const { return {values[start], values[step]}; }
    HWY_INLINE Axis along(Column start, Column step, float scale, float shift, float slack) const {
        return {{values[start] * all(scale) + all(shift), values[step] * all(scale)},
                values[Column::time],
                all(slack)};
    }
    HWY_INLINE Axis along_x(const Lattice& on) const {
        return along(Column::x, Column::dx, on.x.scale, on.x.shift, on.slack);
    }
    HWY_INLINE Axis along_z(const Lattice& on) const {
        return along(Column::z, Column::dz, on.z.scale, on.z.shift, on.slack);
    }

    /// Adds the columns up to `last` of some of them to a queue.
    HWY_INLINE void send(Lanes which, RayQueue& queue, Column last) const {
        which = And(which, live);
        const auto order = IndicesFromVec(d, Compress(Iota(di, 0), RebindMask(di, which)));
        const int size = queue.size;
        for (int column = 0; column <= last; ++column)
            StoreU(TableLookupLanes(values[column], order), d, &queue.columns[column][size]);
        queue.size = size + static_cast<int>(CountTrue(d, which));
    }

    Lanes live;
    std::array<Floats, RayQueue::column_count> values;
};

class Marcher {
public:
    Marcher(const HeightField& field, RayMarch& march)
        : field_(field), march_(march), sheets_(march.sheets),
          map_(sheets_.center(), field.grid.span(map_level)),
          leaves_(sheets_.center(), field.grid.span(map_level) * (1 << HeightBounds::leaf_shift)) {}

    void run() {
        while (march_.leaves.size + march_.triangles.size + march_.blocks.size + march_.cells.size > 0) {
            pass<&Marcher::cross_leaf>(march_.leaves);
            pass<&Marcher::cross_triangle>(march_.triangles);
            pass<&Marcher::cross_block>(march_.blocks);
            pass<&Marcher::cross_cell>(march_.cells);
        }
    }

private:
    template <void (Marcher::*Stage)(Rays&)>
    HWY_NOINLINE void pass(RayQueue& queue) {
        const int size = std::exchange(queue.size, 0);
        for (int first = 0; first < size; first += width) {
            Rays rays(queue, first, size);
            (this->*Stage)(rays);
        }
    }

    /// Of a square in an array. Lanes that hold no ray hold anything, so this clamps them too.
    static HWY_INLINE Ints index_of(const Axis& x, const Axis& z, const Lattice& on, Rect squares,
                                    int stride) {
        const auto place = [](const Axis& axis, int first, int count) HWY_ATTR {
            return Clamp(ConvertTo(di, axis.square) + Set(di, first), Zero(di), Set(di, count - 1));
        };
        return place(z, on.z.first, squares.z1) * Set(di, stride) + place(x, on.x.first, squares.x1);
    }

    HWY_INLINE void cross_leaf(Rays& rays) {
        const Axis x = rays.along_x(leaves_);
        const Axis z = rays.along_z(leaves_);
        const Rect extent = field_.bounds.nodes(0);
        const HeightBounds::Leaf& first = field_.bounds.leaf(0, 0);
        const Ints leaf =
            index_of(x, z, leaves_, extent, extent.x1) * Set(di, sizeof(first) / sizeof(Height));
        const Floats room = ConvertTo(d, gather(&first.coarse.high, leaf)) +
                            ConvertTo(d, gather(&first.fine.high, leaf)) + all(margin);
        const Floats peak = room + ConvertTo(d, gather(&first.map.high, leaf) - Set(di, march_.base));

        const Ramp height = rays.ramp(Column::y, Column::dy);
        const Floats from = rays[Column::time];
        const Floats to = Min(Min(x.exit, z.exit), rays[Column::limit]);
        const Lanes low = height.lowest(from, to) <= peak;
        rays[Column::time] = IfThenElse(low, height.down_to(peak, from, to), to);
        rays[Column::stop] = to;
        rays[Column::over] = room;
        rays.send(AndNot(low, to < rays[Column::limit]), march_.leaves, Column::id);
        rays.send(low, march_.triangles, Column::over);
    }

    HWY_INLINE void cross_triangle(Rays& rays) {
        const Axis x = rays.along_x(map_);
        const Axis z = rays.along_z(map_);
        const Ramp u = x.within();
        const Ramp v = z.within();
        const Floats from = rays[Column::time];
        const Ramp past{u.start + v.start - all(1), u.step + v.step}; // The diagonal.
        const Lanes rising = past.step > Zero(d);
        const Lanes far = past.at(from) + IfThenElse(rising, all(map_.slack), all(-map_.slack)) > Zero(d);
        const Lanes closing = AndNot(past.step == Zero(d), Xor(far, rising));
        const Floats to = Min(Min(Min(x.exit, z.exit), rays[Column::stop]),
                              IfThenElse(closing, past.time_of(Zero(d)), all(1e30)));

        const int columns = field_.grid.extent(map_level).x1;
        const Ints cell =
            index_of(x, z, map_, {0, 0, columns - 1, field_.grid.extent(map_level).z1 - 1}, columns);
        const Height* heights = field_.map.heights();
        const Ints h10 = gather(heights + 1, cell);
        const Ints h01 = gather(heights + columns, cell);
        const Ints third = gather(heights, cell + IfThenElseZero(RebindMask(di, far), Set(di, columns + 1)));
        const Floats per_u = ConvertTo(d, IfThenElse(RebindMask(di, far), third - h01, h10 - third));
        const Floats per_v = ConvertTo(d, IfThenElse(RebindMask(di, far), third - h10, h01 - third));
        const Floats corner = ConvertTo(d, h10 - Set(di, march_.base)) - per_u;
        const Ramp over{rays[Column::y] - (corner + per_u * u.start + per_v * v.start),
                        rays[Column::dy] - (per_u * u.step + per_v * v.step)};

        const Floats room = rays[Column::over];
        const Lanes low = over.lowest(from, to) <= room;
        const Lanes stays = AndNot(low, to < rays[Column::stop]);
        rays[Column::time] = IfThenElse(low, over.down_to(room, from, to), to);
        rays.send(stays, march_.triangles, Column::over);
        rays.send(AndNot(Or(low, stays), to < rays[Column::limit]), march_.leaves, Column::id);
        rays[Column::stop] = to;
        rays[Column::over] = over.start;
        rays[Column::climb] = over.step;
        rays.send(low, march_.blocks, Column::climb);
    }

    /// The sheets that hold some cells, counted from the sheets' centre.
    HWY_INLINE Ints sheets_at(Ints x, Ints z) {
        constexpr int across = OffsetSheets::places_across;
        const auto tile = [](Ints cell) HWY_ATTR {
            return Clamp(ShiftRight<tile_shift>(cell) + Set(di, across / 2), Zero(di), Set(di, across - 1));
        };
        const Ints place = tile(z) * Set(di, across) + tile(x);
        const Ints sheet = gather(sheets_.directory(), place);
        if (HWY_LIKELY(AllFalse(di, sheet == Set(di, OffsetSheets::unknown))))
            return sheet;
        std::array<std::int32_t, width> places{};
        StoreU(place, di, places.data());
        for (const int one : places)
            sheets_.unpack(one);
        return gather(sheets_.directory(), place);
    }

    /// Lanes that hold no ray get the first.
    static HWY_INLINE Ints square_of(const Axis& axis, const Rays& rays) {
        return ConvertTo(di, IfThenElseZero(rays.live, axis.square));
    }

    HWY_INLINE void cross_block(Rays& rays) {
        constexpr float scale = 1.0f / OffsetSheets::block_cells;
        const Axis x = rays.along(Column::x, Column::dx, scale, 0, nudge * scale);
        const Axis z = rays.along(Column::z, Column::dz, scale, 0, nudge * scale);
        const Ints block_x = square_of(x, rays);
        const Ints block_z = square_of(z, rays);
        const Ints last = Set(di, OffsetSheets::blocks - 1);
        const Ints index = sheets_at(ShiftLeft<2>(block_x), ShiftLeft<2>(block_z)) +
                           ShiftLeft<3>(And(block_z, last)) + And(block_x, last);
        const Floats peak = gather(sheets_.values() + OffsetSheets::first_peak, index) + all(margin);

        const Ramp over = rays.ramp(Column::over, Column::climb);
        const Floats from = rays[Column::time];
        const Floats to = Min(Min(x.exit, z.exit), rays[Column::stop]);
        const Lanes low = over.lowest(from, to) <= peak;
        const Lanes stays = AndNot(low, to < rays[Column::stop]);
        rays[Column::time] = IfThenElse(low, over.down_to(peak, from, to), to);
        rays.send(stays, march_.blocks, Column::climb);
        rays.send(AndNot(Or(low, stays), to < rays[Column::limit]), march_.leaves, Column::id);
        rays.send(low, march_.cells, Column::climb);
    }

    HWY_INLINE void cross_cell(Rays& rays) {
        const Axis x = rays.along(Column::x, Column::dx, 1, 0, nudge);
        const Axis z = rays.along(Column::z, Column::dz, 1, 0, nudge);
        const Ints cell_x = square_of(x, rays);
        const Ints cell_z = square_of(z, rays);
        const Ints last = Set(di, tile_cells - 1);
        const Ints sheet = sheets_at(cell_x, cell_z);
        const Ints index = sheet + And(cell_z, last) * Set(di, OffsetSheets::side) + And(cell_x, last);
        const Floats h00 = gather(sheets_.values(), index);
        const Floats per_u = gather(sheets_.values() + 1, index) - h00;
        const Floats per_v = gather(sheets_.values() + OffsetSheets::side, index) - h00;
        const Floats twist = gather(sheets_.values() + OffsetSheets::side + 1, index) - h00 - per_u - per_v;

        const Ramp u = x.within();
        const Ramp v = z.within();
        const Ramp over = rays.ramp(Column::over, Column::climb);
        const auto clearance = [&](Floats time) HWY_ATTR {
            const Floats at_u = u.at(time);
            const Floats at_v = v.at(time);
            return over.at(time) -
                   (h00 + per_u * at_u + per_v * at_v + twist * Max(at_u + at_v - all(1), Zero(d)));
        };
        const Floats from = rays[Column::time];
        const Floats to = Min(Min(x.exit, z.exit), rays[Column::stop]);
        const Floats diagonal = Ramp{u.start + v.start, u.step + v.step}.time_of(all(1));
        const Floats middle = IfThenElse(diagonal > from, Min(diagonal, to), from);
        const Floats first = clearance(from);
        const Floats second = clearance(middle);
        const Floats third = clearance(to);
        const Lanes low = Min(Min(first, second), third) <= Zero(d);

        // It is back on blocks once it crosses the edge of one.
        const Ints edge =
            ConvertTo(di, IfThenElse(x.exit < z.exit, x.square + IfThenElseZero(u.step > Zero(d), all(1)),
                                     z.square + IfThenElseZero(v.step > Zero(d), all(1))));
        const Lanes inside = RebindMask(d, And(edge, Set(di, OffsetSheets::block_cells - 1)) > Zero(di));
        const Lanes stays = AndNot(low, to < rays[Column::stop]);
        rays[Column::time] = to;
        rays.send(And(stays, inside), march_.cells, Column::climb);
        rays.send(AndNot(inside, stays), march_.blocks, Column::climb);
        rays.send(AndNot(Or(low, stays), to < rays[Column::limit]), march_.leaves, Column::id);

        const Floats early = from + (middle - from) * (first / (first - second));
        const Floats late = middle + (to - middle) * (second / (second - third));
        rays[Column::time] = IfThenElse(first <= Zero(d), from, IfThenElse(second <= Zero(d), early, late));
        rays[Column::stop] = ConvertTo(d, sheet);
        rays.send(low, march_.hits, Column::stop);
    }

    const HeightField& field_;
    RayMarch& march_;
    OffsetSheets& sheets_;
    const Lattice map_, leaves_;
};

void march_all(const HeightField& field, RayMarch& march) {
    Marcher(field, march).run();
}

} // namespace
} // namespace scree::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree {

HWY_EXPORT(march_all);

void march_rays(const HeightField& field, RayMarch& march) {
    SCREE_KERNEL(march_all, field.scalar)(field, march);
}

} // namespace scree
#endif
