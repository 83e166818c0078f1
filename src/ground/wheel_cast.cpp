#include <scree/ground.h>

#include "ground/cave_wheel.h"
#include "ground/footing.h"
#include "ground/ground_access.h"
#include "ground/wheel_reach.h"
#include "ground/window.h"

namespace scree {
namespace {

constexpr double no_hit = std::numeric_limits<double>::infinity();

class WheelCaster {
public:
    WheelCaster(const HeightField& field, const WheelCast& cast, DVec3 axle, DVec3 direction)
        : field_(field), wheel_(cast.wheel), start_(cast.start.position - field.grid.origin()), axle_(axle),
          direction_(direction), frame_(axle, -direction), tread_(wheel_, frame_, field.grid.soil_cell(), 1) {
    }

    /// Takes the path a wheel's length at a time, so that the work follows the path and not its bounding box.
    double first_touch(double max_distance) const {
        const Box reach = expanded(ground_of(field_).bounds(), wheel_.radius + wheel_.width);
        const DVec3 middle = (reach.min + reach.max) * 0.5 - field_.grid.origin();
        const double nearest = dot(middle - start_, direction_);
        const double radius = length(reach.max - reach.min) / 2;
        const double end = std::min(max_distance, nearest + radius);
        const double stride = 4.0 * std::max(wheel_.radius, wheel_.width);

        double touch = no_hit;
        double from = std::max(0.0, nearest - radius);
        while (from <= end && touch > from) {
            touch = std::min(touch, touch_between(from, std::min(from + stride, end)));
            from += stride;
        }
        touch = std::min(touch, touch_between_samples(max_distance));
        return std::min(touch, touch_wall(std::min(touch, max_distance)));
    }

    WheelHit describe(double distance) const {
        const DVec3 center = start_ + direction_ * distance;
        const Footing footing = footing_under(field_, wheel_, center, axle_);
        const WheelFrame on_slope(axle_, to_double(footing.normal));
        const DVec3 radial = on_slope.up * on_slope.cos_camber - on_slope.side * on_slope.sin_camber;
        return {static_cast<float>(distance),
                field_.grid.origin() + center - radial * wheel_.radius,
                footing.normal,
                footing.rest_normal,
                footing.rut_depth,
                footing.material};
    }

private:
    Vec3 in_frame(DVec3 v) const {
        return to_float({dot(v, frame_.forward), dot(v, frame_.side), dot(v, frame_.up)});
    }

    double touch_wall(double max_distance) const {
        if (!has_caves(field_))
            return no_hit;
        const DVec3 first = field_.grid.origin() + start_;
        const DVec3 last = first + direction_ * std::clamp(max_distance, 0.0, 1e9);
        const auto caves = CaveView::near(
            field_, expanded(merged({first, first}, {last, last}), wheel_.radius + wheel_.width / 2));
        return caves ? wheel_distance_to_wall(*caves, wheel_, start_, axle_, direction_, max_distance)
                     : no_hit;
    }

    double touch_between(double from, double to) const {
        const Grid& grid = field_.grid;
        const auto extent = [&](double along_axle) {
            return wheel_.radius * std::sqrt(std::max(0.0, 1 - along_axle * along_axle)) +
                   wheel_.width / 2 * std::abs(along_axle);
        };
        const DVec3 half{extent(axle_.x), extent(axle_.y), extent(axle_.z)};
        const DVec3 center = start_ + direction_ * from;
        const DVec3 first = grid.origin() + center;
        const DVec3 last = first + direction_ * (to - from);
        const Box swept = merged({first - half, first + half}, {last - half, last + half});
        const Area area = grid.area_of(swept);
        const Rect samples = grid.samples_within(area, 0);
        if (samples.empty())
            return no_hit;
        const HeightRange heights = field_.bounds.range(field_.leaves_of(area));
        const double ceiling = swept.max.y - grid.origin().y;
        const std::optional<CaveView> caves = CaveView::near(field_, swept);
        if (swept.min.y - grid.origin().y > to_metres(heights.high) ||
            (caves && ceiling < to_metres(heights.low)))
            return no_hit;

        const Lattice lattice = grid.lattice(0);
        SampleBlock block{.datum = to_height(std::clamp(center.y, -max_height_metres, max_height_metres)),
                          .per_column = in_frame({lattice.column_step.x, 0, lattice.column_step.z}),
                          .per_row = in_frame({lattice.row_step.x, 0, lattice.row_step.z}),
                          .per_height = in_frame({0, to_metres(1), 0})};
        double nearest = no_hit;
        for_each_tile_part(Window::aligned(samples), [&](int tile_x, int tile_z, Rect part) {
            TileHeights storage;
            point_at_samples(block, tile_x, tile_z, part, storage);
            if (caves)
                hide_mouths(block, *caves, part, ceiling, storage);
            const DVec2 corner = grid.from_fine({1.0 * part.x0, 1.0 * part.z0});
            block.first = in_frame(DVec3{corner.x, to_metres(block.datum), corner.z} - center);
            nearest = std::min<double>(nearest, wheel_reach(tread_, block, field_.scalar));
        });
        return from + nearest <= to ? from + nearest : no_hit;
    }

    /// A hot tile is read where it is. Anything else is sampled into `storage`.
    void point_at_samples(SampleBlock& block, int tile_x, int tile_z, Rect part, TileHeights& storage) const {
        block.columns = part.columns();
        block.rows = part.rows();
        block.stride = tile_cells;
        const bool all_there = !field_.map.may_have_holes() && (part & field_.grid.extent(0)) == part;
        if (const Tile* tile = field_.levels[0].find(tile_x, tile_z); tile && tile->hot && all_there) {
            block.heights = &tile->hot->height[index_in_tile(part.x0, part.z0)];
            return;
        }
        block.heights = storage.data();
        const Block<Height> heights(storage.data(), part, tile_cells);
        field_.sample_surface(0, heights);
        if (all_there)
            return;
        // A missing sample is put far overhead, where the kernel ignores it.
        std::array<std::uint8_t, tile_samples> soil_storage;
        const Block<std::uint8_t> soils(soil_storage.data(), part);
        field_.map.sample_soils(0, soils);
        for_each(part, [&](int x, int z) {
            if (soils(x, z) == no_soil)
                heights(x, z) = block.datum + to_height(1000);
        });
    }

    static void hide_mouths(SampleBlock& block, const CaveView& caves, Rect part, double ceiling,
                            TileHeights& storage) {
        const Block<const Height> given(block.heights, part, tile_cells);
        const Block<Height> kept(storage.data(), part, tile_cells);
        for_each(part, [&](int x, int z) { kept(x, z) = given(x, z); });
        hide_samples_in_caves(caves, 0, given, ceiling,
                              [&](int x, int z) { kept(x, z) = block.datum + to_height(1000); });
        block.heights = storage.data();
    }

    /// A wheel only a few cells across would drop between samples, so it also rests on the triangle in its
    /// way.
    double touch_between_samples(double max_distance) const {
        if (field_.grid.soil_cell() * 3 <= std::min(wheel_.radius, wheel_.width))
            return no_hit;
        const auto hit = ground_of(field_).cast_ray(
            {field_.grid.origin() + start_, to_float(direction_), max_distance + 2 * wheel_.radius});
        if (!hit)
            return no_hit;
        const DVec3 normal = to_double(hit->surface.normal);
        const double approach = std::max(-dot(direction_, normal), 0.5);
        return hit->distance - wheel_.radius * length(cross(axle_, normal)) / approach;
    }

    const HeightField& field_;
    Wheel wheel_;
    DVec3 start_; // From the ground's origin.
    DVec3 axle_, direction_;
    WheelFrame frame_;
    Tread tread_;
};

std::optional<WheelHit> cast_on_chart(const Chart& chart, WheelCast cast) {
    const Pose& frame = chart.frame;
    cast.start = to_local(frame, cast.start);
    cast.direction = rotate(inverse(frame.rotation), cast.direction);
    std::optional<WheelHit> hit = chart.ground.cast_wheel(cast);
    if (hit) {
        hit->position = from_local(frame, hit->position);
        hit->normal = rotate(frame.rotation, hit->normal);
        hit->rest_normal = rotate(frame.rotation, hit->rest_normal);
    }
    return hit;
}

} // namespace

std::optional<WheelHit> Ground::cast_wheel(const WheelCast& cast) const {
    if (atlas_) {
        const std::optional<Chart> chart = chart_at(cast.start.position);
        return chart ? cast_on_chart(*chart, cast) : std::nullopt;
    }
    const DVec3 axle = normalized(rotate(cast.start.rotation, DVec3{1, 0, 0}));
    const DVec3 direction = normalized(to_double(cast.direction));
    const bool usable = length(cast.start.position - field_->grid.origin()) < 1e11 && is_finite(axle) &&
                        is_finite(direction) && cast.max_distance >= 0 && is_possible(cast.wheel);
    if (!usable)
        return std::nullopt;
    const WheelCaster caster(*field_, cast, axle, direction);
    const double distance = caster.first_touch(cast.max_distance);
    if (distance == no_hit || distance > cast.max_distance)
        return std::nullopt;
    return caster.describe(distance);
}

} // namespace scree
