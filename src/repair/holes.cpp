// Rims are walked into loops. A flat loop is filled in its plane, round any flat loops within it. A bent one
// gets the triangles of least area, as in Barequet and Sharir, "Filling gaps in the boundary of a
// polyhedron".
#include "repair/holes.h"

#include "repair/box_tree.h"
#include "repair/flat_fill.h"
#include "repair/groups.h"

#include <limits>

namespace scree::mending {
namespace {

/// The search for the least area is cubic. A longer loop is filled as it looks from above.
constexpr std::size_t max_searched_corners = 64;
/// Nesting costs loops x corners. Past this each loop gets its own cap, and uniting cancels their overlap.
constexpr std::size_t nesting_budget = 20'000'000;

struct Loop {
    std::vector<Rim> rims{};
    DVec3 start{}, normal{};
    double area = 0;
    double tolerance = 0; ///< m off its plane.
    bool flat = false;
    Bounds box{};
};

Loop loop_of(const Surface& surface, std::span<const Rim> rims) {
    Loop loop{.rims = {rims.begin(), rims.end()}, .start = surface.at(rims[0].from)};
    loop.box = Bounds::at(surface.points[rims[0].from]);
    DVec3 sum;
    for (const Rim& rim : rims) {
        sum = sum + cross(surface.at(rim.from) - loop.start, surface.at(rim.to) - loop.start);
        loop.box = loop.box.with(Bounds::at(surface.points[rim.to]));
    }
    loop.area = length(sum) / 2;
    loop.normal = loop.area > 0 ? unit(sum) : DVec3{0, 1, 0};
    loop.tolerance = 1e-4 * length(to_double(loop.box.max) - to_double(loop.box.min)) + surface.rounding;
    loop.flat = std::ranges::all_of(rims, [&](const Rim& rim) {
        return std::abs(dot(surface.at(rim.to) - loop.start, loop.normal)) <= loop.tolerance;
    });
    return loop;
}

/// Where holes meet at a point, the rim that goes on round the same hole is the sharpest turn to the left.
std::size_t next_rim(const Surface& surface, const Rim& last, std::span<const Rim> choices) {
    constexpr std::size_t most_compared = 16;
    if (choices.size() == 1)
        return 0;
    choices = choices.first(std::min(choices.size(), most_compared));
    DVec3 up = unit(surface.area_vector(surface.faces[last.side / 3]));
    for (const Rim& rim : choices)
        up = up + unit(surface.area_vector(surface.faces[rim.side / 3]));
    const Projection project(surface.at(last.to), unit(up));
    const DVec2 back = project(surface.at(last.from));
    const auto clockwise = [&](const Rim& rim) {
        const DVec2 on = project(surface.at(rim.to));
        const double cosine = dot(back, on) / std::max(length(back) * length(on), 1e-300);
        return cross(back, on) < 0 ? 1 - cosine : 3 + cosine;
    };
    return std::ranges::min_element(choices, {}, clockwise) - choices.begin();
}

/// No loop passes a point twice.
std::vector<Loop> walk_loops(const Surface& surface, std::span<const Rim> sorted) {
    std::vector<Rim> rims(sorted.begin(), sorted.end());
    // These are indexed by the first rim that leaves a point. Each point's used rims are swapped to the
    // front.
    std::vector<Index> used(rims.size());
    std::vector<Index> places(rims.size(), none);
    const auto leaving = [&](Index point) { return std::ranges::equal_range(rims, point, {}, &Rim::from); };
    const auto first_leaving = [&](Index point) { return leaving(point).begin() - rims.begin(); };

    std::vector<Loop> loops;
    std::vector<Rim> path;
    for (std::size_t seed = 0; seed < rims.size();) {
        const Index point = path.empty() ? rims[seed].from : path.back().to;
        const auto first = first_leaving(point);
        if (const Index place = places[first]; place != none) {
            loops.push_back(loop_of(surface, std::span(path).subspan(place)));
            for (; path.size() > place; path.pop_back())
                places[first_leaving(path.back().from)] = none;
        }
        const std::span<Rim> choices = std::span<Rim>(leaving(point)).subspan(used[first]);
        if (choices.empty()) {
            ++seed;
            continue;
        }
        if (!path.empty())
            std::swap(choices[0], choices[next_rim(surface, path.back(), choices)]);
        ++used[first];
        places[first] = static_cast<Index>(path.size());
        path.push_back(choices[0]);
    }
    return loops;
}

bool surrounds(const Surface& surface, const Loop& outer, const Loop& inner) {
    const auto in_plane = [&](const Rim& rim) {
        return std::abs(dot(surface.at(rim.from) - outer.start, outer.normal)) <= outer.tolerance;
    };
    if (!outer.flat || outer.area <= inner.area || !std::ranges::all_of(inner.rims, in_plane))
        return false;
    const Projection project((inner.start + surface.at(inner.rims[0].to)) / 2, outer.normal);
    bool inside = false;
    for (const Rim& rim : outer.rims) {
        const DVec2 a = project(surface.at(rim.from));
        const DVec2 b = project(surface.at(rim.to));
        inside = inside != ((a.z > 0) != (b.z > 0) && (cross(a, b) > 0) == (b.z > 0));
    }
    return inside;
}

/// For each loop, the one whose cap it is a hole in, or itself. Walls with no underside leave such pairs.
std::vector<Index> nest_loops(const Surface& surface, std::span<const Loop> loops) {
    std::vector<Index> owners(loops.size());
    std::iota(owners.begin(), owners.end(), 0U);
    if (loops.size() == 1)
        return owners;
    std::vector<Bounds> boxes;
    for (const Loop& loop : loops)
        boxes.push_back(loop.box);
    const BoxTree tree(boxes);
    std::size_t work = 0;
    for (Index i = 0; i < loops.size() && work < nesting_budget; ++i) {
        Index parent = none; // Loops come largest first, so the last is the tightest.
        const Bounds near = Bounds::round(to_float(loops[i].start), loops[0].tolerance);
        tree.each_touching(near, [&](Index other) {
            work += other < i ? loops[other].rims.size() : 1;
            if (other < i && (parent == none || other > parent) && surrounds(surface, loops[other], loops[i]))
                parent = other;
        });
        if (parent != none && owners[parent] == parent && dot(loops[parent].normal, loops[i].normal) < 0)
            owners[i] = parent;
    }
    return owners;
}

std::vector<Triple> least_area(const Surface& surface, std::span<const Rim> rims) {
    const auto count = static_cast<Index>(rims.size());
    const auto cost_of = [&](Index i, Index j, Index k) {
        const DVec3 u = surface.at(rims[j].from) - surface.at(rims[i].from);
        const DVec3 v = surface.at(rims[k].from) - surface.at(rims[i].from);
        const double area = length(cross(u, v));
        const double squares = dot(u, u) + dot(v, v) + dot(u - v, u - v);
        // Among equal areas, prefer short edges, and shun corners in line.
        return area + squares * (area > 1e-6 * squares ? 1e-4 : 1);
    };
    std::vector<double> costs(count * count);
    std::vector<Index> apexes(count * count);
    for (Index span = 2; span < count; ++span)
        for (Index i = 0, k = span; k < count; ++i, ++k) {
            costs[i * count + k] = std::numeric_limits<double>::infinity();
            for (Index j = i + 1; j < k; ++j) {
                const double cost = costs[i * count + j] + costs[j * count + k] + cost_of(i, j, k);
                if (cost < costs[i * count + k]) {
                    costs[i * count + k] = cost;
                    apexes[i * count + k] = j;
                }
            }
        }
    std::vector<Triple> triangles{{0, apexes[count - 1], count - 1}};
    for (std::size_t next = 0; next < triangles.size(); ++next)
        for (const Triple triangle = triangles[next]; const int side : {0, 1})
            if (const Index i = triangle[side], k = triangle[side + 1]; k - i > 1)
                triangles.push_back({i, apexes[i * count + k], k});
    return triangles;
}

/// `rims` are those of `outer`, and then those of its holes.
std::vector<Triple> triangulate(const Surface& surface, const Loop& outer, std::span<const Rim> rims,
                                std::span<const Index> ends) {
    if (rims.size() == 3)
        return {{0, 1, 2}};
    if (!outer.flat && rims.size() <= max_searched_corners)
        return least_area(surface, rims);
    const Projection project(outer.start, outer.normal);
    std::vector<DVec2> points;
    for (const Rim& rim : rims)
        points.push_back(project(surface.at(rim.from)));
    return fill_flat(points, ends, surface.rounding);
}

} // namespace

Caps cap_holes(const Surface& surface, std::span<const Rim> rims) {
    std::vector<Loop> loops = walk_loops(surface, rims);
    std::erase_if(loops, [](const Loop& loop) { return loop.rims.size() < 3; });
    std::ranges::stable_sort(loops, std::greater(), &Loop::area);
    const std::vector<Index> owners = nest_loops(surface, loops);
    const Buckets rings(loops.size(), loops.size(), [&](Index loop) { return owners[loop]; });

    Caps caps;
    for (Index outer = 0; outer < loops.size(); ++outer) {
        if (owners[outer] != outer)
            continue;
        std::vector<Rim> corners;
        std::vector<Index> ends;
        for (const Index ring : rings[outer]) {
            corners.insert(corners.end(), loops[ring].rims.begin(), loops[ring].rims.end());
            ends.push_back(static_cast<Index>(corners.size()));
        }
        for (const Triple triangle : triangulate(surface, loops[outer], corners, ends)) {
            Face face{.facet = surface.faces[corners[triangle[0]].side / 3].facet, .shell = rims[0].shell};
            for (int k = 0; k < 3; ++k) {
                const Rim& rim = corners[triangle[k]];
                face.points[k] = rim.from;
                face.vertices[k] = surface.faces[rim.side / 3].vertices[next_corner(rim.side % 3)];
            }
            caps.faces.push_back(face);
        }
        ++caps.holes;
    }
    return caps;
}

} // namespace scree::mending
