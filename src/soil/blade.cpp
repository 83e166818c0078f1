#include "soil/blade.h"

#include "core/fail.h"
#include "core/trig.h"
#include "ground/ground_access.h"
#include "ground/outer_surface.h"
#include "soil/input_checks.h"
#include "soil/quantized_shape.h"
#include "soil/share_out.h"

namespace scree {
namespace {

constexpr double max_cells_across = 64;
/// The share of the blade's width that the heap's crest takes.
constexpr double crest_share = 0.7;
/// In blade heights. A blade that is further under firm ground is in a cave, and cuts nothing.
constexpr double deepest_cut = 2;

/// Soil that is being rolled along stands no steeper than 45 degrees, however it holds at rest.
double heap_slope(const Soil& soil) {
    const auto [sin, cos] = sin_cos(std::clamp<double>(soil.repose_angle, radians(10.0), radians(45.0)));
    return sin / cos;
}

double cell_size(const Grid& grid, int level) {
    return grid.soil_cell() * (1 << level);
}

/// m from the blade to the foot of a heap that overtops it.
double heap_reach(const Grid& grid, const BladeWall& wall, double slope) {
    const double cell = cell_size(grid, wall.level);
    return std::clamp(1.3 * wall.height / slope, 4 * cell, max_cells_across * cell);
}

DVec2 position(const Lattice& lattice, int x, int z) {
    return lattice.column_step * x + lattice.row_step * z;
}

const Soil& soil_under(const HeightField& field, std::span<const Soil> soils, DVec2 point) {
    return soils[field.map.soil_at(field.grid.to_fine(point))];
}

bool passes_over(const BladeWall& from, const BladeWall& to, DVec2 point) {
    return (from.ahead(point) > 0) != (to.ahead(point) > 0) &&
           std::min(std::abs(from.across(point)), std::abs(to.across(point))) <= to.half_width;
}

} // namespace

Result<BladeImprint> quantized(const BladeImprint& imprint, const Grid& grid) {
    SCREE_TRY(check(imprint));
    return BladeImprint{{static_cast<float>(quantized(imprint.blade.width)),
                         static_cast<float>(quantized(imprint.blade.height))},
                        quantized(imprint.from, grid),
                        quantized(imprint.to, grid)};
}

BladeWall::BladeWall(Blade blade, const Pose& pose, const Grid& grid) {
    const DVec3 up = rotate(pose.rotation, DVec3{0, blade.height / 2, 0});
    const DVec3 foot = pose.position + (up.y < 0 ? up : -up);
    const DVec3 side = rotate(pose.rotation, DVec3{1, 0, 0});
    const double run = length(horizontal(side));
    const bool on_end = run < 0.01;
    middle = horizontal(foot);
    along = on_end ? DVec2{1, 0} : horizontal(side) * (1 / run);
    half_width = blade.width / 2 * run;
    height = 2 * std::abs(up.y);
    edge_middle = std::clamp(foot.y, -1.5 * max_height_metres, 1.5 * max_height_metres);
    edge_slope = on_end ? 0 : side.y / run;
    while (blade.width > max_cells_across * cell_size(grid, level))
        ++level;
}

Area BladeWall::area(const Grid& grid, double margin) const {
    const DVec3 center{middle.x, 0, middle.z};
    const DVec3 reach = DVec3{std::abs(along.x), 0, std::abs(along.z)} * half_width;
    return area_under(grid, expanded({center - reach, center + reach}, margin));
}

Rect BladeCutter::sweep(HeightField& field, std::span<const Soil> soils, const BladeImprint& imprint) {
    const Grid& grid = field.grid;
    BladeWall from(imprint.blade, imprint.from, grid);
    const BladeWall last(imprint.blade, imprint.to, grid);
    const double travel =
        length(last.middle - from.middle) + length(last.along - from.along) * imprint.blade.width / 2;
    const int stages = 1 + static_cast<int>(std::min(travel / (2 * cell_size(grid, last.level)), 255.0));
    Rect changed;
    for (int stage = 1; stage <= stages; ++stage) {
        const BladeWall to(imprint.blade, between(imprint.from, imprint.to, 1.0 * stage / stages), grid);
        changed = changed | advance(field, soil_under(field, soils, to.middle), from, to);
        from = to;
    }
    return changed;
}

Rect BladeCutter::advance(HeightField& field, const Soil& soil, const BladeWall& from, const BladeWall& to) {
    const Grid& grid = field.grid;
    const Lattice lattice = grid.lattice(to.level);
    const double slope = heap_slope(soil);
    const Rect near = grid.samples_around(to.area(grid, heap_reach(grid, to, slope)), to.level);
    const Rect swept = (grid.samples_around(from.area(grid, 0), to.level) |
                        grid.samples_around(to.area(grid, 0), to.level)) &
                       near;
    const Rect cut = bounding(swept, [&](int x, int z) {
        const DVec2 point = position(lattice, x, z);
        if (!passes_over(from, to, point))
            return false;
        const Probe ground = field.probe(grid.to_fine(point));
        return to_metres(std::max(ground.surface.height, ground.rest)) > to.edge(to.across(point));
    });
    if (cut.empty())
        return {};

    plot_.load(field, to.level, near);
    targets_.assign(plot_.size(), std::numeric_limits<Height>::max());
    for_each(cut, [&](int x, int z) {
        const int i = plot_.index(x, z);
        const DVec2 point = position(lattice, x, z);
        if (plot_.soil[i] == no_soil || !passes_over(from, to, point))
            return;
        const double edge = to.edge(to.across(point));
        const Height firm = plot_.height[i] - plot_.loose[i];
        if (to_metres(firm) - edge <= deepest_cut * to.height)
            targets_[i] = std::max({to_height(edge), plot_.lowest(i),
                                    field.strata[plot_.soil[i]].rigid_top(firm, plot_.floor[i])});
    });
    plot_.level_for_cut(field, targets_);

    // A blade that turns on the spot pushes with both faces.
    Spoil front{1};
    Spoil back{-1};
    std::int64_t broken = 0;
    for_each(cut, [&](int x, int z) {
        const int i = plot_.index(x, z);
        if (targets_[i] >= plot_.height[i])
            return;
        const Height depth = plot_.height[i] - targets_[i];
        const DVec2 point = position(lattice, x, z);
        Spoil& spoil = from.ahead(point) > 0 ? front : back;
        spoil = {spoil.way, spoil.volume + depth, std::min(spoil.first, to.across(point)),
                 std::max(spoil.last, to.across(point))};
        broken += std::max(depth - plot_.loose[i], 0);
        plot_.raise(i, -depth);
    });
    if (!pour(grid, to, slope, front) || !pour(grid, to, slope, back))
        return {};
    field.ledger.move(to.level, broken, 0, broken);
    return plot_.store(field);
}

bool BladeCutter::pour(const Grid& grid, const BladeWall& wall, double slope, const Spoil& spoil) {
    if (spoil.volume == 0)
        return true;
    const double crest_end = crest_share * wall.half_width;
    const double first = std::clamp(spoil.first, -crest_end, crest_end);
    const double last = std::clamp(spoil.last, -crest_end, crest_end);

    // For each sample, how high above the lower edge the crest must be for the heap to reach it.
    const Lattice lattice = grid.lattice(wall.level);
    places_.clear();
    depths_.clear();
    for_each(plot_.rect, [&](int x, int z) {
        const int i = plot_.index(x, z);
        const DVec2 point = position(lattice, x, z);
        const double ahead = wall.ahead(point);
        const double across = wall.across(point);
        if (plot_.soil[i] == no_soil || (ahead > 0) != (spoil.way > 0) || plot_.height[i] >= plot_.highest(i))
            return;
        const double out = length(DVec2{across - std::clamp(across, first, last), ahead});
        places_.push_back(i);
        depths_.push_back(static_cast<float>(to_metres(plot_.height[i]) - wall.edge(across) + slope * out));
    });
    if (places_.empty())
        return false;

    // The volume under a crest is convex in its height, so Newton's method comes down on it from above.
    const double wanted = to_metres(static_cast<double>(spoil.volume));
    double crest = std::ranges::min(depths_) + wanted;
    for (int iteration = 0; iteration < 32; ++iteration) {
        double held = 0;
        int covered = 0;
        for (const float depth : depths_) {
            held += std::max(crest - depth, 0.0);
            covered += int{crest > depth};
        }
        if (held < wanted * 1.001)
            break;
        crest -= (held - wanted) / covered;
    }
    for (float& depth : depths_)
        depth = static_cast<float>(std::max(crest - depth, 0.0));
    share_out(spoil.volume, depths_,
              [&](int place, std::int64_t part) { plot_.raise(places_[place], static_cast<Height>(part)); });
    return true;
}

std::optional<BladeContact> blade_contact(const HeightField& field, std::span<const Soil> soils,
                                          const BladeImprint& sweep, float gravity) {
    constexpr int strips = 16;
    const Grid& grid = field.grid;
    const Result<BladeImprint> imprint = quantized(sweep, grid);
    if (!imprint || !(gravity >= 0 && gravity <= 1000))
        return std::nullopt;
    if (over_cave_floor(ground_of(field), sweep.to.position))
        return std::nullopt;
    const BladeWall wall(imprint->blade, imprint->to, grid);
    const DVec2 motion = wall.middle - BladeWall(imprint->blade, imprint->from, grid).middle;
    if (length(motion) == 0)
        return std::nullopt;
    const DVec2 heading = motion * (1 / length(motion));
    const double facing = cross(wall.along, heading);
    const DVec2 normal = DVec2{-wall.along.z, wall.along.x} * (facing < 0 ? -1 : 1);
    const double cell = cell_size(grid, wall.level);
    const double width = 2 * wall.half_width / strips;

    BladeContact contact;
    double force = 0;
    double moment = 0; // About the blade's middle.
    double highest = 0;
    for (int strip = 0; strip < strips; ++strip) {
        const double across = (strip + 0.5) * width - wall.half_width;
        // Far enough ahead to be clear of the cell that is half cut.
        const DVec2 start = wall.middle + wall.along * across + normal * (1.5 * cell);
        const DVec2 fine = grid.to_fine(start);
        if (!grid.on_map(fine) || field.map.hole_at(fine))
            continue;
        const auto loose_at = [&](double ahead) {
            const DVec2 at = grid.to_fine(start + normal * ahead);
            return grid.on_map(at)
                       ? to_metres(field.loose[wall.level].offset_at(at * (1.0 / (1 << wall.level))).height)
                       : 0;
        };
        const double above_edge = to_metres(field.probe(fine).surface.height) - wall.edge(across);
        const double loose = std::min(loose_at(0), above_edge);
        const double depth = std::min(above_edge - loose, deepest_cut * wall.height);
        if (above_edge <= 0)
            continue;

        const Soil& soil = soil_under(field, soils, start);
        const double left_behind = loose_at(0) - loose;
        const int paces = static_cast<int>(heap_reach(grid, wall, heap_slope(soil)) / cell);
        double section = loose * cell;
        for (int pace = 0; pace < paces; ++pace)
            section += std::max(loose_at(pace * cell) - left_behind, 0.0) * cell;

        const Bekker bekker = soil.bekker.value_or(Bekker{});
        const auto [sin, cos] = sin_cos(bekker.friction_angle);
        const double passive = (1 + sin) / (1 - sin);
        const double weight = static_cast<double>(bekker.density) * gravity;
        const double per_metre = weight * passive * depth * (depth / 2 + loose) +
                                 2 * bekker.cohesion * std::sqrt(passive) * depth +
                                 weight * section * sin / cos;
        const double share = per_metre * width * bekker.ploughing;
        force += share;
        moment += share * across;
        highest = std::max(highest, std::min(above_edge, wall.height));
        contact.cut_depth += static_cast<float>(depth / strips);
        contact.heap += static_cast<float>(section * width);
    }
    if (!(force > 0))
        return std::nullopt;
    const DVec2 at = wall.middle + wall.along * (moment / force);
    contact.position = grid.origin() + DVec3{at.x, wall.edge(moment / force) + highest / 3, at.z};
    contact.force = to_float(DVec3{heading.x, 0, heading.z} * (-force * std::abs(facing)));
    return contact;
}

} // namespace scree
