#include "planet/patch_mesh.h"

#include "planet/relief.h"

namespace scree::planet {
namespace {

/// A place in a patch's lattice. Row r has columns 0 to r.
struct Node {
    int row = 0, column = 0;
};

constexpr int index_of(int row, int column) {
    return row * (row + 1) / 2 + column;
}

/// In the order of the children's own corners.
std::array<Node, 3> corners_of_quarter(int quarter, int side) {
    const int half = side / 2;
    switch (quarter) {
    case 0: return {{{0, 0}, {half, 0}, {half, half}}};
    case 1: return {{{half, 0}, {side, 0}, {side, half}}};
    case 2: return {{{half, half}, {side, half}, {side, side}}};
    default: return {{{side, half}, {half, half}, {half, 0}}};
    }
}

/// The index in a patch's lattice of a place in the lattice of one quarter. The middle one is upside down.
std::uint16_t index_in(int quarter, int side, int row, int column) {
    const Node first = corners_of_quarter(quarter, side)[0];
    const int way = quarter == 3 ? -1 : 1;
    return static_cast<std::uint16_t>(index_of(first.row + way * row, first.column + way * column));
}

/// Calls `between` with the index of each vertex that a lattice has at `step` but not at twice that, and with
/// those of the ends of the edge that it halves.
template <class Between>
void halve_edges(int side, int step, const Between& between) {
    for (int row = 0; row <= side; row += step)
        for (int column = 0; column <= row; column += step)
            if (const Node odd{row & step, column & step}; odd.row != 0 || odd.column != 0)
                between(index_of(row, column), index_of(row - odd.row, column - odd.column),
                        index_of(row + odd.row, column + odd.column));
}

std::int16_t packed(double value) {
    return static_cast<std::int16_t>(std::clamp(value, -3.99, 3.99) * VertexState::unit);
}

VertexState midway(const VertexState& a, const VertexState& b) {
    const auto mean = [](int x, int y) { return static_cast<std::int16_t>((x + y) / 2); };
    return {(a.position + b.position) / 2,
            (a.height + b.height) / 2,
            {mean(a.downhill[0], b.downhill[0]), mean(a.downhill[1], b.downhill[1]),
             mean(a.downhill[2], b.downhill[2])},
            mean(a.hollow, b.hollow),
            mean(a.warmth, b.warmth),
            mean(a.moisture, b.moisture),
            mean(a.road, b.road),
            mean(a.sun, b.sun)};
}

/// A lattice with one more vertex all round, so that slopes agree across borders. The vertex at (r, c) of
/// the patch is at (r + 2, c + 1) of this one.
std::vector<DVec3> padded_lattice(PatchId patch, int splits) {
    const int side = 1 << splits;
    const std::vector<DVec3> inner = lattice_of(patch, splits);
    const DVec3 row_step = (inner[index_of(side, 0)] - inner[0]) / side;
    const DVec3 column_step = (inner.back() - inner[index_of(side, 0)]) / side;
    std::vector<DVec3> padded;
    padded.reserve(index_of(side + 4, 0));
    for (int row = -2; row <= side + 1; ++row)
        for (int column = -1; column <= row + 1; ++column) {
            const int near_row = std::clamp(row, 0, side);
            const int near_column = std::clamp(column, 0, near_row);
            const DVec3 near = inner[index_of(near_row, near_column)];
            padded.push_back(
                row == near_row && column == near_column
                    ? near
                    : normalized(near + row_step * (row - near_row) + column_step * (column - near_column)));
        }
    return padded;
}

/// The relief over a patch, as the meshes of one level have it.
class Sheet {
public:
    Sheet(const Planet& planet, const Lod& lod, PatchId patch, int level)
        : side_(1 << (lod.splits + level - patch.level)), spacing_(lod.spacing(level)),
          ups_(padded_lattice(patch, lod.splits + level - patch.level)), land_(ups_.size()) {
        planet.sample(ups_, spacing_, land_);
        points_.reserve(ups_.size());
        for (std::size_t i = 0; i < ups_.size(); ++i)
            points_.push_back(ups_[i] * (lod.radius + land_[i].height));
        // The shadows of hills are soft and dear, so only some vertices look for them.
        while ((shadow_step_ * spacing_ < 8 || shadow_step_ < 4) && shadow_step_ < 1 << (lod.splits - 1))
            shadow_step_ *= 2;
    }

    std::vector<VertexState> states(const Planet& planet, DVec3 origin, DVec3 to_sun) const {
        std::vector<VertexState> all;
        all.reserve(index_of(side_ + 1, 0));
        for (int row = 0; row <= side_; ++row)
            for (int column = 0; column <= row; ++column)
                all.push_back(state_at(row, column, origin));
        shade(all, planet, to_sun);
        return all;
    }

    DVec3 up(Node node) const { return ups_[padded(node.row, node.column)]; }

private:
    static int padded(int row, int column) { return index_of(row + 2, column + 1); }

    VertexState state_at(int row, int column, DVec3 origin) const {
        const int here = padded(row, column);
        double around = 0;
        const auto across = [&](int rows, int columns) {
            const int ahead = padded(row + rows, column + columns);
            const int behind = padded(row - rows, column - columns);
            around += land_[ahead].height + land_[behind].height;
            return points_[ahead] - points_[behind];
        };
        const DVec3 down = across(1, 0);
        const DVec3 along = across(0, 1);
        const DVec3 aslant = across(1, 1);
        const DVec3 normal = cross(down, along + aslant) + cross(aslant, along);
        const DVec3 downhill = normal / dot(normal, ups_[here]) - ups_[here];
        const Land& land = land_[here];
        return {to_float(points_[here] - origin),
                land.height,
                {packed(downhill.x), packed(downhill.y), packed(downhill.z)},
                // Over less than a metre, it would show the rounding of the heights.
                packed((around / 6 - land.height) / std::max(spacing_, 1.0)),
                packed(land.temperature / 100),
                packed(land.moisture),
                packed(land.road)};
    }

    void shade(std::vector<VertexState>& all, const Planet& planet, DVec3 to_sun) const {
        std::vector<DVec3> points;
        std::vector<int> indices;
        for (int row = 0; row <= side_; row += shadow_step_)
            for (int column = 0; column <= row; column += shadow_step_) {
                points.push_back(points_[padded(row, column)]);
                indices.push_back(index_of(row, column));
            }
        for (std::size_t i = 0; const float light : sunlight_at(planet, points, spacing_, to_sun))
            all[indices[i++]].sun = packed(light);
        for (int step = shadow_step_ / 2; step > 0; step /= 2)
            halve_edges(side_, step, [&](int middle, int a, int b) {
                all[middle].sun = static_cast<std::int16_t>((all[a].sun + all[b].sun) / 2);
            });
    }

    int side_;
    double spacing_;
    int shadow_step_ = 1;
    std::vector<DVec3> ups_;
    std::vector<Land> land_;
    std::vector<DVec3> points_;
};

/// `margin` is m for the relief that is too fine for this mesh.
void enclose(Quarter& quarter, const PatchMesh& mesh, int child, int side, double margin) {
    Box box{{1e30, 1e30, 1e30}, {-1e30, -1e30, -1e30}};
    const auto each_state = [&](const auto& visit) {
        for (int row = 0; row <= side / 2; ++row)
            for (int column = 0; column <= row; ++column)
                visit(mesh.vertices[index_in(child, side, row, column)].own);
    };
    each_state([&](const VertexState& state) {
        box = merged(box, {to_double(state.position), to_double(state.position)});
    });
    const DVec3 middle = (box.min + box.max) / 2;
    double squared_reach = 0;
    float highest = std::numeric_limits<float>::lowest();
    each_state([&](const VertexState& state) {
        const DVec3 offset = to_double(state.position) - middle;
        squared_reach = std::max(squared_reach, dot(offset, offset));
        highest = std::max(highest, state.height);
    });
    quarter.center = mesh.origin + middle;
    quarter.reach = std::sqrt(squared_reach) + margin;
    quarter.top = highest + margin;
}

} // namespace

PatchTopology::PatchTopology(int splits) {
    const int side = 1 << splits;
    const int half = side / 2;
    for (int quarter = 0; quarter < 4; ++quarter) {
        const auto at = [&](int row, int column) { return index_in(quarter, side, row, column); };
        for (int row = 0; row < half; ++row)
            for (int column = 0; column <= row; ++column) {
                sites.push_back(at(row, column));
                triangles.insert(triangles.end(),
                                 {at(row, column), at(row + 1, column), at(row + 1, column + 1)});
                if (column < row)
                    triangles.insert(triangles.end(),
                                     {at(row, column), at(row + 1, column + 1), at(row, column + 1)});
            }

        const std::size_t first = hems.size();
        for (int i = 0; i < half; ++i)
            hems.push_back(at(i, 0));
        for (int i = 0; i < half; ++i)
            hems.push_back(at(half, i));
        for (int i = half; i > 0; --i)
            hems.push_back(at(i, i));
        const auto below = [&](std::size_t hem) {
            return static_cast<std::uint16_t>(index_of(side + 1, 0) + hem);
        };
        for (std::size_t hem = first; hem < hems.size(); ++hem) {
            const std::size_t next = hem + 1 < hems.size() ? hem + 1 : first;
            triangles.insert(triangles.end(),
                             {hems[hem], below(hem), hems[next], hems[next], below(hem), below(next)});
        }
    }
}

PatchMesh mesh_of(const Planet& planet, const Lod& lod, const PatchTopology& topology, PatchId patch,
                  DVec3 to_sun) {
    const int side = 1 << lod.splits;
    const double spacing = lod.spacing(patch.level);
    const Sheet sheet(planet, lod, patch, patch.level);
    const DVec3 up = normalized(sheet.up({0, 0}) + sheet.up({side, 0}) + sheet.up({side, side}));
    PatchMesh mesh{patch, planet.ground_at(up, spacing)};
    std::vector<PatchVertex>& vertices = mesh.vertices;

    vertices.reserve(index_of(side + 1, 0) + topology.hems.size());
    for (const VertexState& state : sheet.states(planet, mesh.origin, to_sun))
        vertices.push_back({state, state});
    if (patch.level > 0) {
        const auto coarse = Sheet(planet, lod, patch, patch.level - 1).states(planet, mesh.origin, to_sun);
        for (int row = 0; row <= side / 2; ++row)
            for (int column = 0; column <= row; ++column)
                vertices[index_of(2 * row, 2 * column)].coarse = coarse[index_of(row, column)];
        halve_edges(side, 1, [&](int middle, int a, int b) {
            vertices[middle].coarse = midway(vertices[a].coarse, vertices[b].coarse);
        });
    }

    for (const std::uint16_t hem : topology.hems) {
        PatchVertex vertex = vertices[hem];
        const Vec3 drop = to_float(normalized(mesh.origin + to_double(vertex.own.position)) * (2 * spacing));
        vertex.own.position = vertex.own.position - drop;
        vertex.coarse.position = vertex.coarse.position - drop;
        vertices.push_back(vertex);
    }

    const double crust = planet.def().outer_radius - planet.def().inner_radius;
    for (int child = 0; Quarter& quarter : mesh.quarters) {
        std::ranges::transform(corners_of_quarter(child, side), quarter.corners.begin(),
                               [&](Node node) { return sheet.up(node); });
        enclose(quarter, mesh, child++, side, std::min(2 * spacing, crust));
        quarter.top = std::min(quarter.top + lod.radius, planet.def().outer_radius);
    }
    return mesh;
}

std::vector<float> sunlight_at(const Planet& planet, std::span<const DVec3> points, double spacing,
                               DVec3 to_sun) {
    constexpr float penumbra = 0.05f; // rad
    constexpr int most_taps = 10;
    const double farthest = 6 * (planet.def().outer_radius - planet.def().inner_radius);
    std::vector<float> light(points.size(), 1);
    std::vector<DVec3> directions(points.size());
    std::vector<double> heights(points.size());
    std::vector<Land> land(points.size());
    double range = std::max(3 * spacing, 30.0);
    for (int tap = 0; tap < most_taps && range < farthest; ++tap) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            const DVec3 toward = points[i] + to_sun * range;
            heights[i] = length(toward) - planet.radius();
            directions[i] = normalized(toward);
        }
        planet.sample(directions, std::max(spacing, range / 6), land);
        for (std::size_t i = 0; i < points.size(); ++i) {
            const auto clearance = static_cast<float>((heights[i] - land[i].height) / range);
            light[i] = std::min(light[i], smooth_step(-penumbra, penumbra, clearance));
        }
        range *= 1.8;
    }
    return light;
}

} // namespace scree::planet
