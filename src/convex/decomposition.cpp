// A box round the mesh is split by the planes of its triangles until none passes through a cell. Each cell
// then has one winding number, which changes only across the triangles that lie in a patch.
#include "convex/decomposition.h"

#include "core/fail.h"

namespace scree::convex {
namespace {

constexpr std::size_t max_cells = 16'384;     // Inside and outside together.
constexpr std::size_t max_tests = 12'000'000; // Of a polygon against a plane.

struct Triangle {
    Polygon shape;
    SkinId skin = plain_skin;

    std::array<PlaneId, 3> edges() const {
        return {shape.corners[0].edge, shape.corners[1].edge, shape.corners[2].edge};
    }
};

class Decomposer {
public:
    Decomposer(const GridMesh& mesh, std::span<const SkinId> skins, Complex& complex);

    /// False if it takes too much.
    bool partition(const GridMesh& mesh);
    void remove_outside();
    void dress();

    std::vector<CellId> cells;

private:
    struct Task {
        CellId cell;
        std::vector<Polygon> polygons; // What of the triangles passes through it.
    };

    PlaneId best_splitter(const std::vector<Polygon>& polygons);
    std::span<const Triangle> triangles_in(PlaneId plane) const;
    int winding_step(const Patch& patch);

    Complex& complex_;
    PlaneTable& planes_;
    Knife& knife_;
    std::vector<Triangle> triangles_; // Sorted by plane.
};

Decomposer::Decomposer(const GridMesh& mesh, std::span<const SkinId> skins, Complex& complex)
    : complex_(complex), planes_(complex.planes), knife_(complex.knife) {
    for (std::size_t i = 0; i < mesh.indices.size() / 3; ++i) {
        const exact::Plane plane = mesh.plane(i);
        if (plane.normal == exact::IVec3{})
            continue;
        Triangle triangle{{planes_.add(plane), {}}, skins.empty() ? plain_skin : skins[i]};
        for (std::size_t k = 0; k < 3; ++k) {
            const exact::IVec3 from = mesh.points[mesh.indices[3 * i + k]];
            const exact::IVec3 to = mesh.points[mesh.indices[3 * i + (k + 1) % 3]];
            const exact::IVec3 outward = exact::reduced(exact::edge_plane(from, to, plane.normal).normal);
            triangle.shape.corners.push_back(
                {exact::to_double(from) * planes_.unit(), planes_.add(exact::plane_at(from, outward))});
        }
        triangles_.push_back(std::move(triangle));
    }
    std::ranges::stable_sort(triangles_, {}, [](const Triangle& each) { return each.shape.plane; });
}

/// Of a few planes, the one that splits the fewest of a sample of the polygons, and holds the most.
PlaneId Decomposer::best_splitter(const std::vector<Polygon>& polygons) {
    std::pair best{std::numeric_limits<int>::max(), polygons[0].plane};
    for (std::size_t i = 0; i < polygons.size(); i += polygons.size() / 12 + 1) {
        int cost = 0;
        int lean = 0;
        for (std::size_t j = 0; j < polygons.size(); j += polygons.size() / 48 + 1) {
            const Sides sides = knife_.measure(planes_, polygons[j], polygons[i].plane);
            if (sides.behind == sides.in_front)
                cost += sides.behind ? 6 : -3;
            else
                lean += sides.behind ? 1 : -1;
        }
        best = std::min(best, {cost + std::abs(lean) / 2, polygons[i].plane});
    }
    return best.second;
}

bool Decomposer::partition(const GridMesh& mesh) {
    Box box{exact::to_double(mesh.points[0]), exact::to_double(mesh.points[0])};
    for (const exact::IVec3 point : mesh.points)
        box = merged(box, {exact::to_double(point), exact::to_double(point)});
    box = expanded(box, 1);
    std::vector<PlaneId> walls;
    for (int axis = 0; axis < 3; ++axis) {
        walls.push_back(planes_.add(-unit_vector(axis), box.min * planes_.unit()));
        walls.push_back(planes_.add(unit_vector(axis), box.max * planes_.unit()));
    }
    cells = {complex_.add(walls, {})};

    std::vector<Task> tasks{{cells[0], {}}};
    for (const Triangle& triangle : triangles_)
        tasks[0].polygons.push_back(triangle.shape);
    for (std::size_t tests = 0; !tasks.empty();) {
        Task task = std::move(tasks.back());
        tasks.pop_back();
        if (task.polygons.empty())
            continue;
        tests += task.polygons.size() + complex_.cell(task.cell).patches.size();
        if (tests > max_tests || cells.size() >= max_cells)
            return false;

        const PlaneId plane = best_splitter(task.polygons);
        knife_.measure(planes_, complex_.cell(task.cell).shape, plane);
        cells.push_back(complex_.split(task.cell, plane));
        Task behind{task.cell, {}};
        Task in_front{cells.back(), {}};
        for (Polygon& polygon : task.polygons) {
            const Sides sides = knife_.measure(planes_, polygon, plane);
            if (sides.crosses()) {
                knife_.split(planes_, polygon, in_front.polygons.emplace_back());
                behind.polygons.push_back(std::move(polygon));
            } else if (sides.behind || sides.in_front) {
                (sides.behind ? behind : in_front).polygons.push_back(std::move(polygon));
            }
        }
        tasks.push_back(std::move(behind));
        tasks.push_back(std::move(in_front));
    }
    return true;
}

std::span<const Triangle> Decomposer::triangles_in(PlaneId plane) const {
    return std::ranges::equal_range(triangles_, plane, {},
                                    [](const Triangle& each) { return each.shape.plane; });
}

/// How much larger the winding number is in front of the patch than behind it.
int Decomposer::winding_step(const Patch& patch) {
    // The sample shrinks into each triangle that it meets, so it ends in all of those and in no other.
    Polygon sample = patch.shape;
    Polygon overlap;
    int step = 0;
    for (const PlaneId plane : {patch.shape.plane, flipped(patch.shape.plane)}) {
        for (const Triangle& triangle : triangles_in(plane)) {
            overlap = sample;
            if (!std::ranges::all_of(triangle.edges(),
                                     [&](PlaneId edge) { return knife_.clip(planes_, overlap, edge); }))
                continue;
            sample = overlap;
            step += plane == patch.shape.plane ? -1 : 1;
        }
    }
    return step;
}

void Decomposer::remove_outside() {
    constexpr int unknown = std::numeric_limits<int>::min();
    std::vector<int> winding(cells.size(), unknown);
    const auto at_the_wall = [&](CellId id) {
        return std::ranges::any_of(complex_.cell(id).patches,
                                   [&](PatchId each) { return complex_.patch(each).bare(); });
    };
    std::vector<CellId> reached{*std::ranges::find_if(cells, at_the_wall)};
    winding[reached[0]] = 0;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        const CellId id = reached[i];
        for (const PatchId each : complex_.cell(id).patches) {
            const Patch& patch = complex_.patch(each);
            if (patch.bare() || winding[patch.other(id)] != unknown)
                continue;
            winding[patch.other(id)] = winding[id] + winding_step(patch) * (patch.back == id ? 1 : -1);
            reached.push_back(patch.other(id));
        }
    }
    for (const CellId id : cells)
        if (winding[id] <= 0)
            complex_.remove(id);
    complex_.simplify([](LumpId) { return false; });
    std::erase_if(cells, [&](CellId id) { return !complex_.cell(id).alive; });
}

void Decomposer::dress() {
    for (const CellId id : cells) {
        for (const PatchId each : complex_.cell(id).patches)
            if (complex_.patch(each).bare())
                complex_.patch(each).skin = plain_skin;
        for (const PlaneId face : complex_.cell(id).shape.faces)
            for (const Triangle& triangle : triangles_in(face))
                if (triangle.skin != plain_skin)
                    complex_.dress(id, face, triangle.edges(), triangle.skin);
    }
}

} // namespace

exact::Plane GridMesh::plane(std::size_t triangle) const {
    const auto corner = [&](std::size_t k) { return points[indices[3 * triangle + k]]; };
    return exact::plane_at(corner(0), exact::reduced(cross(corner(1) - corner(0), corner(2) - corner(0))));
}

Result<std::vector<CellId>> decompose(const GridMesh& mesh, std::span<const SkinId> skins, Complex& complex) {
    Decomposer decomposer(mesh, skins, complex);
    if (!decomposer.partition(mesh))
        return fail(ErrorCode::over_limit, "the mesh is too detailed for convex cells: use the csg method");
    decomposer.remove_outside();
    decomposer.dress();
    return std::move(decomposer.cells);
}

} // namespace scree::convex
