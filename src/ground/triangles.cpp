#include "ground/triangles.h"

#include "ground/height_field.h"

namespace scree {
namespace {

constexpr int block_shift = 4; // Samples are fetched 16 x 16 cells at a time.
constexpr int block_side = (1 << block_shift) + 3;
constexpr Height flat_tolerance = 66; // 1 mm
constexpr double ridge_slope = 0.09;  // 5 degrees

/// The ground's samples on one level, in a query's terms.
class Projection {
public:
    Projection(const Grid& grid, const TriangleQuery& query, int level)
        : query_(query), lattice_(grid.lattice(level)), origin_(grid.origin() - query.origin) {}

    Vec3 point(int x, int z, Height height) const {
        const DVec2 offset = lattice_.column_step * x + lattice_.row_step * z;
        return to_float(origin_ + DVec3{offset.x, to_metres(height), offset.z});
    }

    /// Whether the prism over some cells, between two surfaces that are flat across them, misses the box.
    /// `height(x, z)` gives the corners, to which `extra` is added.
    template <class Corner>
    bool misses(Rect cells, HeightRange extra, const Corner& height) const {
        unsigned outside = 0x3f;
        for (const int z : {cells.z0, cells.z1}) {
            for (const int x : {cells.x0, cells.x1}) {
                const Vec3 corner = point(x, z, height(x, z));
                outside &=
                    sides_passed(query_, corner + Vec3{0, static_cast<float>(to_metres(extra.low)), 0}) &
                    sides_passed(query_, corner + Vec3{0, static_cast<float>(to_metres(extra.high)), 0});
            }
        }
        return outside != 0;
    }

    double cell() const { return length(lattice_.column_step); }

private:
    const TriangleQuery& query_;
    Lattice lattice_;
    DVec3 origin_;
};

/// Turns the cells of one level into triangles, a quadtree for each block.
class Triangulator {
public:
    Triangulator(const HeightField& field, const TriangleQuery& query, int level, Rect cells,
                 FunctionRef<bool(const GroundTriangle&)> visit)
        : field_(field), projection_(field.grid, query, level), level_(level), cells_(cells), visit_(visit),
          ridge_drop_(ridge_slope * projection_.cell() * heights_per_metre) {}

    void run() {
        // The map's cells are large and few, so they are neither merged nor fetched in bulk.
        const int shift = level_ == map_level ? 0 : block_shift;
        // A small body would use little of a block's samples, so it gets those in pairs of cells under it.
        const bool few = std::max(cells_.columns(), cells_.rows()) <= 1 << block_shift;
        const int grain = few ? 1 : block_shift;
        const Rect coarse = cells_.blocks(grain);
        const Rect wanted{coarse.x0 << grain, coarse.z0 << grain, coarse.x1 << grain, coarse.z1 << grain};
        for_each(cells_.blocks(shift), [&](int x, int z) {
            if (stopped_)
                return;
            const Rect block = Rect::of_block(x, z, shift);
            fetched_ = block & wanted;
            heights_.rect = {fetched_.x0 - 1, fetched_.z0 - 1, fetched_.x1 + 2, fetched_.z1 + 2};
            if (level_ == map_level)
                field_.map.sample_heights(level_, heights_);
            else
                field_.sample_surface(level_, heights_);
            visit_square(block.x0, block.z0, 1 << shift);
        });
    }

private:
    void visit_square(int x, int z, int size) {
        const Rect square{x, z, x + size, z + size};
        if (stopped_ || (square & cells_).empty())
            return;
        if ((square & fetched_) != square) {
            visit_quarters(x, z, size / 2);
            return;
        }
        const HeightRange bend = departure(square);
        const Height twist =
            heights_(x, z) + heights_(x + size, z + size) - heights_(x + size, z) - heights_(x, z + size);
        const HeightRange fold{std::min(-twist / 2, 0), std::max(-twist / 2, 0)};
        if (projection_.misses(square, bend + fold, heights_))
            return;

        const int present = cells_present(square);
        if (present == size * size && bend.high - bend.low <= flat_tolerance) {
            emit(x, z, size, 0);
            emit(x + size, z + size, -size, 1);
        } else if (present > 0) {
            visit_quarters(x, z, size / 2);
        }
    }

    void visit_quarters(int x, int z, int half) {
        for_each({0, 0, 2, 2}, [&](int i, int j) { visit_square(x + i * half, z + j * half, half); });
    }

    /// How far the samples of a square lie from its two triangles.
    HeightRange departure(Rect square) const {
        const Height h00 = heights_(square.x0, square.z0);
        const float per_cell = 1.0f / static_cast<float>(square.columns());
        const float across = static_cast<float>(heights_(square.x1, square.z0) - h00) * per_cell;
        const float down = static_cast<float>(heights_(square.x0, square.z1) - h00) * per_cell;
        const float twist =
            static_cast<float>(heights_(square.x1, square.z1) - heights_(square.x0, square.z1)) * per_cell -
            across;
        HeightRange range{0, 0};
        for (int j = 0, size = square.columns(); j <= size && size > 1; ++j) {
            const Height* line = &heights_(square.x0, square.z0 + j);
            for (int i = 0; i <= size; ++i) {
                const float flat = static_cast<float>(i) * across + static_cast<float>(j) * down +
                                   static_cast<float>(std::max(i + j - size, 0)) * twist;
                const Height off = line[i] - h00 - static_cast<Height>(flat);
                range.include({off, off});
            }
        }
        return range;
    }

    int cells_present(Rect square) const {
        const Rect samples = field_.grid.extent(level_);
        const Rect on_map = square & Rect{0, 0, samples.x1 - 1, samples.z1 - 1};
        auto count = static_cast<int>(on_map.size());
        if (field_.map.may_have_holes()) {
            const DVec2 span = field_.grid.span(level_);
            for_each(on_map, [&](int x, int z) {
                count -= int{field_.map.hole_at({(x + 0.5) * span.x, (z + 0.5) * span.z})};
            });
        }
        return count;
    }

    /// The triangle with its right angle at (x, z), whose legs are `leg` cells long, and negative for a
    /// square's second half.
    void emit(int x, int z, int leg, std::uint32_t half) {
        const double corner = heights_(x, z);
        const double per_column = (heights_(x + leg, z) - corner) / leg;
        const double per_row = (heights_(x, z + leg) - corner) / leg;
        const auto falls_away = [&](int i, int j) {
            return unsigned{corner + per_column * i + per_row * j - heights_(x + i, z + j) > ridge_drop_};
        };
        // Past each edge, the far corner of the small triangle that adjoins its middle.
        const int out = leg > 0 ? 1 : -1;
        const int middle = leg / 2 + out * (std::abs(leg) % 2);
        const int rest = leg - middle + out;
        const unsigned ridges =
            falls_away(-out, middle) | falls_away(middle, rest) << 1 | falls_away(middle, -out) << 2;

        const auto vertex = [&](int i, int j) {
            return projection_.point(x + i, z + j, heights_(x + i, z + j));
        };
        const std::uint32_t id =
            (x & 0x3fff) << 16 | (z & 0x3fff) << 2 | half << 1 | unsigned{level_ == map_level};
        stopped_ =
            stopped_ ||
            !visit_({{vertex(0, 0), vertex(0, leg), vertex(leg, 0)}, static_cast<std::uint8_t>(ridges), id});
    }

    const HeightField& field_;
    Projection projection_;
    int level_;
    Rect cells_;
    Rect fetched_; // The cells of the present block whose samples are at hand.
    FunctionRef<bool(const GroundTriangle&)> visit_;
    double ridge_drop_;
    std::array<Height, block_side * block_side> storage_;
    Block<Height> heights_{storage_.data(), {}, block_side}; // Their samples, and one more all round.
    bool stopped_ = false;
};

Rect cells_between(Rect samples) {
    return {samples.x0, samples.z0, samples.x1 - 1, samples.z1 - 1};
}

/// Narrows `area` to the map's cells that could reach the box with all that has been done to them. For a
/// chassis riding clear of its ruts, that is none.
std::optional<Area> reachable_part(const HeightField& field, const TriangleQuery& query, const Area& area) {
    const Projection projection(field.grid, query, map_level);
    const auto height = [&](int x, int z) { return field.map.height(x, z); };
    Rect near;
    for_each(cells_between(field.grid.samples_around(area, map_level)), [&](int x, int z) {
        const HeightRange offsets =
            field.bounds.leaf(x >> HeightBounds::leaf_shift, z >> HeightBounds::leaf_shift).offsets();
        if (!projection.misses({x, z, x + 1, z + 1}, offsets, height))
            near = near | Rect{x, z, x + 2, z + 2};
    });
    if (near.empty())
        return std::nullopt;
    const Area part = field.grid.area_of(near, map_level);
    return Area{{std::max(part.min.x, area.min.x), std::max(part.min.z, area.min.z)},
                {std::min(part.max.x, area.max.x), std::min(part.max.z, area.max.z)}};
}

} // namespace

Box bounds_of(const TriangleQuery& query) {
    const Vec3 middle = (query.low + query.high) / 2;
    const Vec3 half = (query.high - query.low) / 2;
    const auto absolute = [](Vec3 v) { return Vec3{std::abs(v.x), std::abs(v.y), std::abs(v.z)}; };
    const auto& [a, b, c] = query.axes;
    const DVec3 center = query.origin + to_double(a * middle.x + b * middle.y + c * middle.z);
    const DVec3 reach = to_double(absolute(a) * half.x + absolute(b) * half.y + absolute(c) * half.z);
    return {center - reach, center + reach};
}

void for_each_outer_triangle(const HeightField& field, const TriangleQuery& query,
                             FunctionRef<bool(const GroundTriangle&)> visit) {
    const Grid& grid = field.grid;
    const Box box = bounds_of(query);
    std::optional<Area> area = grid.area_of(expanded(box, 1e-4));
    const Rect leaves = field.leaves_of(*area);
    if (leaves.empty() || !overlaps(box, grid.world_box(*area, field.bounds.range(leaves))))
        return;

    const bool map_is_fine = length(grid.lattice(map_level).column_step) < query.min_cell;
    if (!map_is_fine)
        area = reachable_part(field, query, *area);
    if (!area)
        return;

    int level = field.finest_level(*area);
    if (level != map_level || map_is_fine)
        for (level = std::max(level, 0);
             level < max_tile_level && grid.soil_cell() * (1 << level) < query.min_cell;)
            ++level;
    Triangulator(field, query, level, cells_between(grid.samples_around(*area, level)), visit).run();
}

} // namespace scree
