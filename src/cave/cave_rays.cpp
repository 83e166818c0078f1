// A ray goes from district to block to brick to cell, and through a cell's tetrahedra, in each of which the
// field along it is a straight line.
#include "cave/cave_world.h"

#include "cave/tetrahedra.h"

namespace scree {

using namespace cave;

namespace {

/// A stretch of a line, in metres along it.
struct Stretch {
    double from, to;

    bool empty() const { return !(from <= to); }
};

struct Line {
    /// The same line, in units of `size` metres from `origin`.
    Line scaled(DVec3 origin, double size) const {
        return {(start - origin) * (1 / size), step * (1 / size), pace * size};
    }
    DVec3 at(double t) const { return start + step * t; }

    Stretch within(const Box& box, Stretch stretch) const {
        for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z}) {
            const double a = (box.min.*axis - start.*axis) * pace.*axis;
            const double b = (box.max.*axis - start.*axis) * pace.*axis;
            stretch = {std::max(stretch.from, std::min(a, b)), std::min(stretch.to, std::max(a, b))};
        }
        return stretch;
    }

    /// Calls `visit(cube, stretch)` for the unit cubes of a span in order, until it returns true.
    template <class Visit>
    bool walk(const Span& span, Stretch stretch, const Visit& visit) const {
        stretch = within({to_double(span.first), to_double(span.last) + DVec3{1, 1, 1}}, stretch);
        if (stretch.empty())
            return false;
        const DVec3 entry = at(stretch.from);
        const auto first = [](double coordinate, int low, int high) {
            return low + static_cast<int>(std::clamp<double>(coordinate - low, 0, high - low));
        };
        Index cube{first(entry.x, span.first.x, span.last.x), first(entry.y, span.first.y, span.last.y),
                   first(entry.z, span.first.z, span.last.z)};
        const Index way{pace.x > 0 ? 1 : -1, pace.y > 0 ? 1 : -1, pace.z > 0 ? 1 : -1};
        const DVec3 ahead = to_double(Index{int{pace.x > 0}, int{pace.y > 0}, int{pace.z > 0}});
        for (;;) {
            // The same sum as in `within`, so the last cube's exit is never short of the stretch's end.
            const DVec3 left = to_double(cube) + ahead - start;
            const DVec3 exits{left.x * pace.x, left.y * pace.y, left.z * pace.z};
            const double leaves = std::min({exits.x, exits.y, exits.z});
            const double to = std::min(std::max(leaves, stretch.from), stretch.to);
            if (visit(cube, Stretch{std::exchange(stretch.from, to), to}))
                return true;
            if (leaves >= stretch.to)
                return false;
            cube = cube + Index{way.x * int{exits.x == leaves}, way.y * int{exits.y == leaves},
                                way.z * int{exits.z == leaves}};
        }
    }

    DVec3 start, step;
    DVec3 pace; ///< One over the step, and huge but finite where that is zero.
};

Line line_of(DVec3 origin, DVec3 direction) {
    const auto pace = [](double step) { return std::abs(step) > 1e-100 ? 1 / step : 1e100; };
    return {origin, direction, {pace(direction.x), pace(direction.y), pace(direction.z)}};
}

/// Calls `found(distance, gradient)` wherever a line, in a cell's own terms, leaves the air, until it is
/// true.
template <class Found>
bool cross_cell(const Corners& corners, const Line& line, Stretch stretch, const Found& found) {
    const auto differences = [](DVec3 v) { return std::array{v.x - v.y, v.y - v.z, v.z - v.x}; };
    const std::array start = differences(line.start);
    const std::array rate = differences(line.step);
    const auto parting = [&](int i) {
        return rate[i] != 0 ? std::min(std::max(-start[i] / rate[i], stretch.from), stretch.to) : stretch.to;
    };
    const auto [low, high] = std::minmax({parting(0), parting(1)});
    const double third = parting(2);
    const std::array ends{std::min(low, third), std::max(low, std::min(high, third)), std::max(high, third),
                          stretch.to};

    // Of a value. It keeps a crossing that lies just where two pieces meet from being lost between them.
    constexpr double slack = 0.01;
    double from = stretch.from;
    for (const double to : ends) {
        if (to == from && to != stretch.to)
            continue;
        const auto [value, gradient] = interpolate(corners, line.at((from + to) / 2));
        const double rise = dot(gradient, line.step);
        const double before = value - rise * (to - from) / 2;
        if (rise > 0 && before < slack && before + rise * (to - from) >= 0 &&
            found(std::max(from - before / rise, from), gradient))
            return true;
        if (to == stretch.to)
            break;
        from = to;
    }
    return false;
}

} // namespace

std::optional<WallHit> CaveWorld::cast(DVec3 origin, DVec3 direction, double max_distance,
                                       FunctionRef<bool(DVec3)> counts) const {
    const Line ray = line_of(origin, direction);
    Stretch stretch = ray.within(bounds(), {0, max_distance});
    if (stretch.empty())
        return std::nullopt;

    std::optional<WallHit> hit;
    const auto found = [&](double distance, DVec3 gradient) {
        if (!counts(ray.at(distance)))
            return false;
        hit = {distance, -normalized(gradient)};
        stretch.to = distance;
        return true;
    };
    const auto cross_block = [&](CaveId id, const cave::Block& block, Stretch part) {
        const Line line = ray.scaled(position(id, {}), cell());
        const auto cross_brick = [&](Index brick, Stretch in_brick) {
            constexpr int size = cave::Block::brick_cells;
            const Span cells{brick * size, brick * size + Index{size - 1, size - 1, size - 1}};
            return block.has_wall_in_brick(brick) &&
                   line.walk(cells & block.walls(), in_brick, [&](Index at, Stretch in_cell) {
                       return block.has_wall(at) &&
                              cross_cell(block.corners(at),
                                         {line.start - to_double(at), line.step, line.pace}, in_cell, found);
                   });
        };
        constexpr int last = cave_cells / cave::Block::brick_cells - 1;
        return line.scaled({}, cave::Block::brick_cells).walk({{}, {last, last, last}}, part, cross_brick);
    };
    const Line in_blocks = ray.scaled(lattice_origin(), block_size());
    const auto cross_district = [&](const Span& span, const BlockMap::District& district) {
        in_blocks.walk(span, stretch, [&](Index index, Stretch part) {
            const cave::Block* block = district.find(index);
            return block != nullptr && !block->walls().empty() && cross_block(to_id(index), *block, part);
        });
    };
    // Districts come in no useful order, so it goes in ever longer stages, and most rays need only the first.
    const double end = stretch.to;
    for (double stage = 2 * block_size(); !hit; stage *= 4) {
        stretch.to = std::min(stretch.from + stage, end);
        const DVec3 first = ray.at(stretch.from);
        const DVec3 last = ray.at(stretch.to);
        state_.blocks.for_each_district(blocks_in(merged({first, first}, {last, last})), cross_district);
        if (stretch.to >= end)
            break;
        stretch.from = stretch.to;
    }
    return hit;
}

} // namespace scree
