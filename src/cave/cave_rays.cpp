// A ray goes from district to block to cell, and through a cell's tetrahedra, in each of which the field
// along it is a straight line.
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
    DVec3 start, step;

    DVec3 at(double t) const { return start + step * t; }

    Stretch within(const Box& box, Stretch stretch) const {
        for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z}) {
            if (step.*axis == 0) {
                if (start.*axis < box.min.*axis || start.*axis > box.max.*axis)
                    return {1, 0};
                continue;
            }
            const double a = (box.min.*axis - start.*axis) / step.*axis;
            const double b = (box.max.*axis - start.*axis) / step.*axis;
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
        const Index entry = floor_of(at(stretch.from));
        Index cube{std::clamp(entry.x, span.first.x, span.last.x),
                   std::clamp(entry.y, span.first.y, span.last.y),
                   std::clamp(entry.z, span.first.z, span.last.z)};
        const auto exit = [](int index, double first, double rate) {
            return rate == 0 ? std::numeric_limits<double>::infinity()
                             : (index + int{rate > 0} - first) / rate;
        };
        DVec3 exits{exit(cube.x, start.x, step.x), exit(cube.y, start.y, step.y),
                    exit(cube.z, start.z, step.z)};
        const auto advance = [&](int Index::* whole, double DVec3::* real) {
            cube.*whole += step.*real > 0 ? 1 : -1;
            exits.*real = exit(cube.*whole, start.*real, step.*real);
            return cube.*whole >= span.first.*whole && cube.*whole <= span.last.*whole;
        };
        for (bool more = true; more;) {
            const double leaves = std::min({exits.x, exits.y, exits.z});
            const double to = std::clamp(leaves, stretch.from, stretch.to);
            if (visit(cube, Stretch{std::exchange(stretch.from, to), to}))
                return true;
            if (leaves >= stretch.to)
                break;
            if (leaves == exits.x)
                more = advance(&Index::x, &DVec3::x);
            else
                more = leaves == exits.y ? advance(&Index::y, &DVec3::y) : advance(&Index::z, &DVec3::z);
        }
        return false;
    }
};

/// Calls `found(distance, gradient)` wherever a line, in a cell's own terms, leaves the air, until it is
/// true.
template <class Found>
bool cross_cell(const Corners& corners, const Line& line, Stretch stretch, const Found& found) {
    const auto differences = [](DVec3 v) { return std::array{v.x - v.y, v.y - v.z, v.z - v.x}; };
    const std::array start = differences(line.start);
    const std::array rate = differences(line.step);
    std::array<double, 4> ends{stretch.to, stretch.to, stretch.to, stretch.to};
    for (int i = 0; i < 3; ++i)
        if (rate[i] != 0)
            ends[i] = std::clamp(-start[i] / rate[i], stretch.from, stretch.to);
    std::ranges::sort(ends);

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
    const Line ray{origin, direction};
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
        const Line line{(origin - position(id, {})) / cell(), direction / cell()};
        return line.walk(block.walls(), part, [&](Index at, Stretch in_cell) {
            return block.has_wall(at) &&
                   cross_cell(block.corners(at), {line.start - to_double(at), line.step}, in_cell, found);
        });
    };
    const Line in_blocks{origin / block_size(), direction / block_size()};
    const DVec3 first = ray.at(stretch.from);
    const DVec3 last = ray.at(stretch.to);
    state_.blocks.for_each_district(blocks_in(merged({first, first}, {last, last})),
                                    [&](const Span& span, const BlockMap::District& district) {
                                        in_blocks.walk(span, stretch, [&](Index index, Stretch part) {
                                            const cave::Block* block = district.find(index);
                                            return block != nullptr && !block->walls().empty() &&
                                                   cross_block(to_id(index), *block, part);
                                        });
                                    });
    return hit;
}

} // namespace scree
