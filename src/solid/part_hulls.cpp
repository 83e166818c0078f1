// A few convex hulls for one part of a solid, whatever it is made of.
//
// What lies in a box has the same hull as the surface in that box together with the box's buried corners. It
// is convex if none of that stands out in front of any of its triangles. So the part's box is divided, always
// where the most does, until little is left or there are enough hulls.
#include "solid/matter.h"

#include <array>
#include <utility>

namespace scree {
namespace {

constexpr std::size_t max_hulls = 8;
/// A hull may hover over the surface by this share of the part's size, on average.
constexpr float gap_tolerance = 0.01f;
/// Triangles whose normals pick a hull's points, beside the fixed directions.
constexpr std::size_t normals_sampled = 12;
/// Toward the faces, edges and corners of a cube, one of each opposite pair.
constexpr std::array<Vec3, 13> cube_directions{{{1, 0, 0},
                                                {0, 1, 0},
                                                {0, 0, 1},
                                                {1, 1, 0},
                                                {1, -1, 0},
                                                {1, 0, 1},
                                                {1, 0, -1},
                                                {0, 1, 1},
                                                {0, 1, -1},
                                                {1, 1, 1},
                                                {1, 1, -1},
                                                {1, -1, 1},
                                                {1, -1, -1}}};

constexpr std::array axes{&Vec3::x, &Vec3::y, &Vec3::z};

struct Triangle {
    std::array<std::uint32_t, 3> corners;
    Vec3 normal; ///< Of unit length.
};

/// A box, and the surface in it.
struct Cell {
    Vec3 low, high;
    std::vector<Triangle> triangles{};
    std::vector<Vec3> hull{};
    float error = 0; ///< m³, roughly, between the hull and the surface. 0 if that is within the tolerance.
    Triangle worst{};
};

class HullCutter {
public:
    HullCutter(const Matter& matter, PartId part) : matter_(matter), part_(part) {}

    void run(Hulls& out) {
        std::vector<Cell> cells{whole()};
        tolerance_ = gap_tolerance * length(cells[0].high - cells[0].low);
        wrap(cells[0]);
        while (cells.size() < max_hulls) {
            Cell& worst = *std::ranges::max_element(cells, {}, &Cell::error);
            if (worst.error == 0)
                break;
            Cell above = divide(worst);
            wrap(worst);
            wrap(above);
            cells.push_back(std::move(above));
        }
        for (const Cell& cell : cells) {
            if (cell.hull.size() < 4)
                continue;
            out.points.insert(out.points.end(), cell.hull.begin(), cell.hull.end());
            out.ends.push_back(static_cast<std::uint32_t>(out.points.size()));
        }
    }

private:
    /// The mesh of a part of a thick wall may be flat, so its lumps give the box its depth.
    Cell whole() {
        const Part& part = matter_.parts()[part_];
        const Mesh& mesh = *part.mesh;
        Box box = part.bounds;
        for (std::size_t i = 0; i < mesh.facets.size(); ++i)
            if (const LumpId lump = mesh.facets[i].lump;
                (i == 0 || lump != mesh.facets[i - 1].lump) && matter_.structure.alive(lump))
                box = merged(box, matter_.structure.lump(lump).bounds);

        Cell cell{to_float(box.min), to_float(box.max)};
        for (const Vertex& vertex : mesh.vertices)
            points_.push_back(vertex.position);
        cell.triangles.reserve(mesh.indices.size() / 3);
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            Triangle triangle{{mesh.indices[i], mesh.indices[i + 1], mesh.indices[i + 2]}, {}};
            const Vec3 area = area_of(triangle);
            if (const float size = length(area); size > 0)
                cell.triangles.push_back({triangle.corners, area / size});
        }
        return cell;
    }

    Vec3 area_of(const Triangle& triangle) const {
        const auto [a, b, c] = triangle.corners;
        return cross(points_[b] - points_[a], points_[c] - points_[a]) / 2;
    }

    Vec3 center_of(const Triangle& triangle) const {
        const auto [a, b, c] = triangle.corners;
        return (points_[a] + points_[b] + points_[c]) / 3;
    }

    /// The corners of its triangles, each once, and those of its box that are buried.
    void gather_points(const Cell& cell) {
        gathered_.clear();
        seen_.assign(points_.size(), 0);
        for (const Triangle& triangle : cell.triangles)
            for (const std::uint32_t corner : triangle.corners)
                if (std::exchange(seen_[corner], 1) == 0)
                    gathered_.push_back(points_[corner]);
        const Vec3 middle = (cell.low + cell.high) / 2;
        for (int i = 0; i < 8; ++i) {
            const Vec3 corner{((i & 1) != 0 ? cell.high : cell.low).x,
                              ((i & 2) != 0 ? cell.high : cell.low).y,
                              ((i & 4) != 0 ? cell.high : cell.low).z};
            const LumpId lump = matter_.lump_at(to_double(corner + (middle - corner) * 0.002f));
            if (lump != no_lump && matter_.structure.lump(lump).part == part_)
                gathered_.push_back(corner);
        }
    }

    /// Adds the gathered points that lie furthest along a direction and against it.
    void add_extremes(Vec3 direction, std::vector<Vec3>& hull) const {
        // Askew, so that of a face that is square to the direction it picks a corner, and not the middle.
        direction = direction + Vec3{0.0011f, 0.0023f, 0.0047f};
        const auto [least, most] =
            std::ranges::minmax_element(gathered_, {}, [&](Vec3 point) { return dot(point, direction); });
        for (const Vec3 point : {*least, *most})
            if (std::ranges::find(hull, point) == hull.end())
                hull.push_back(point);
    }

    void wrap(Cell& cell) {
        cell.hull.clear();
        cell.error = 0;
        gather_points(cell);
        if (gathered_.empty())
            return;
        // Stretched to suit the box, or a thin plate would get only its rim.
        const Vec3 size = cell.high - cell.low + Vec3{tolerance_, tolerance_, tolerance_};
        for (const Vec3 direction : cube_directions)
            add_extremes(normalized(Vec3{direction.x / size.x, direction.y / size.y, direction.z / size.z}),
                         cell.hull);
        for (std::size_t i = 0; i < cell.triangles.size(); i += cell.triangles.size() / normals_sampled + 1)
            add_extremes(cell.triangles[i].normal, cell.hull);
        measure(cell);
    }

    void measure(Cell& cell) const {
        float total_area = 0;
        float most = 0;
        for (const Triangle& triangle : cell.triangles) {
            const float level = dot(triangle.normal, points_[triangle.corners[0]]);
            float top = level;
            for (const Vec3 point : cell.hull)
                top = std::max(top, dot(triangle.normal, point));
            const float area = dot(area_of(triangle), triangle.normal);
            const float error = area * (top - level);
            total_area += area;
            cell.error += error;
            if (error > most) {
                most = error;
                cell.worst = triangle;
            }
        }
        if (cell.error <= tolerance_ * total_area)
            cell.error = 0;
    }

    /// Cuts along its worst triangle, as nearly as an axis allows, so that a doorway or an inside corner
    /// comes out exactly. Keeps what is below the cut, and returns what is above.
    Cell divide(Cell& cell) {
        const Vec3 size = cell.high - cell.low;
        auto axis =
            *std::ranges::max_element(axes, {}, [&](auto a) { return std::abs(cell.worst.normal.*a); });
        const bool square = std::abs(cell.worst.normal.*axis) > 0.9999f;
        float at = square ? points_[cell.worst.corners[0]].*axis : center_of(cell.worst).*axis;
        if (std::min(at - cell.low.*axis, cell.high.*axis - at) < size.*axis * (square ? 0.01f : 0.2f)) {
            axis = *std::ranges::max_element(axes, {}, [&](auto a) { return size.*a; });
            at = cell.low.*axis + size.*axis / 2;
        }
        Cell above{cell.low, cell.high};
        above.low.*axis = cell.high.*axis = at;
        for (const Triangle& triangle : std::exchange(cell.triangles, {}))
            share(triangle, axis, at, cell.triangles, above.triangles);
        return above;
    }

    void share(const Triangle& triangle, float Vec3::* axis, float at, std::vector<Triangle>& below,
               std::vector<Triangle>& above) {
        const float slack = tolerance_ * 1e-3f;
        const auto height = [&](std::uint32_t corner) {
            const float over = points_[corner].*axis - at;
            return std::abs(over) > slack ? over : 0;
        };
        const auto [a, b, c] = triangle.corners;
        const auto [least, most] = std::minmax({height(a), height(b), height(c)});
        if (least >= 0 || most <= 0) {
            // One that lies in the cut goes with the matter behind it.
            (most > 0 || (least == 0 && triangle.normal.*axis < 0) ? above : below).push_back(triangle);
            return;
        }
        // Splits an edge that crosses the cut. Each half then has one crossing edge fewer.
        for (std::size_t i = 0; i < 3; ++i) {
            const std::uint32_t from = triangle.corners[i];
            const std::uint32_t to = triangle.corners[(i + 1) % 3];
            const std::uint32_t apex = triangle.corners[(i + 2) % 3];
            if (height(from) * height(to) >= 0)
                continue;
            Vec3 crossing =
                points_[from] + (points_[to] - points_[from]) * (height(from) / (height(from) - height(to)));
            crossing.*axis = at;
            const auto middle = static_cast<std::uint32_t>(points_.size());
            points_.push_back(crossing);
            share({{from, middle, apex}, triangle.normal}, axis, at, below, above);
            share({{middle, to, apex}, triangle.normal}, axis, at, below, above);
            return;
        }
    }

    const Matter& matter_;
    PartId part_;
    float tolerance_ = 0;      // m
    std::vector<Vec3> points_; // The mesh's, and then those where edges were cut.
    std::vector<Vec3> gathered_;
    std::vector<std::uint8_t> seen_;
};

} // namespace

void Matter::append_hulls(PartId part, Hulls& out) const {
    if (parts_[part].mesh)
        HullCutter(*this, part).run(out);
}

} // namespace scree
