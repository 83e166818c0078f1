// Measuring a mesh's flaws, and putting flaws and repairs into words.
#include <scree/repair.h>

#include "core/fail.h"
#include "repair/crossings.h"
#include "repair/doubles.h"
#include "repair/groups.h"
#include "repair/seams.h"
#include "solid/shapes.h"

#include <limits>

namespace scree {
namespace {

using namespace mending;

void count_edges_and_shells(const Surface& surface, const Edges& edges, Inspection& found) {
    Sets shells(surface.faces.size());
    found.shells = surface.faces.size();
    found.closed = !surface.faces.empty();
    for (Index edge = 0; edge < edges.count(); ++edge) {
        const auto sides = edges[edge];
        int net = 0;
        for (const Side side : sides) {
            net += sense(surface, side);
            found.shells -= std::size_t{shells.join(sides[0] / 3, side / 3)};
        }
        found.closed = found.closed && net == 0;
        found.boundary_edges += std::size_t{sides.size() == 1};
        found.misoriented_edges += std::size_t{sides.size() == 2 && net != 0};
        found.nonmanifold_edges += std::size_t{sides.size() > 2};
    }
}

struct Phrase {
    std::size_t count;
    std::string_view before, noun;
};

std::vector<std::string> phrases_of(std::initializer_list<Phrase> phrases) {
    std::vector<std::string> texts;
    for (const auto& [count, before, noun] : phrases)
        if (count > 0)
            texts.push_back(fmt::format("{}{} {}{}", before, count, noun, count == 1 ? "" : "s"));
    return texts;
}

} // namespace

Result<Inspection> inspect(const Mesh& mesh) {
    auto given = surface_of(mesh);
    SCREE_TRY(given);
    Surface& surface = *given;
    Inspection found{.triangles = surface.faces.size(), .vertices = surface.points.size()};
    DVec3 open_area;
    for (const Face& face : surface.faces) {
        found.volume += dot(surface.at(face.points[0]), surface.area_vector(face));
        open_area = open_area + surface.area_vector(face);
    }
    found.volume /= 6;

    Edges edges(surface);
    if (!is_closed(mesh))
        found.vertices -= weld_rounding(surface, edges);
    // A face whose corners are apart but in line still holds its neighbours together.
    found.degenerate_triangles = std::erase_if(surface.faces, [](const Face& face) {
        return face.points[0] == face.points[1] || face.points[1] == face.points[2] ||
               face.points[2] == face.points[0];
    });
    if (found.degenerate_triangles > 0)
        edges = Edges(surface);
    count_edges_and_shells(surface, edges, found);
    if (!found.closed)
        found.volume += dot(mesh.origin, open_area) / 6;

    found.degenerate_triangles += drop_degenerate_faces(surface, edges);
    found.doubled_triangles = drop_doubled_faces(surface, edges);
    found.crossing_pairs =
        count_crossing_pairs(surface, tree_of_faces(surface), std::numeric_limits<std::size_t>::max());
    return found;
}

std::vector<std::string> describe(const Repairs& repairs) {
    std::vector<std::string> texts = phrases_of({
        {repairs.welded_vertices, "welded ", "stray corner"},
        {repairs.degenerate_triangles, "dropped ", "degenerate triangle"},
        {repairs.doubled_triangles, "dropped ", "doubled triangle"},
        {repairs.t_junctions, "mended ", "T-junction"},
        {repairs.flipped_triangles, "flipped ", "triangle"},
        {repairs.holes, "closed ", "hole"},
        {repairs.thickened_sheets, "thickened ", "sheet"},
        {repairs.dropped_sheets, "dropped ", "flat sheet"},
    });
    if (repairs.united)
        texts.emplace_back("united overlapping surfaces");
    return texts;
}

std::vector<std::string> describe(const Inspection& inspection) {
    std::vector<std::string> texts = phrases_of({
        {inspection.boundary_edges, "", "boundary edge"},
        {inspection.misoriented_edges, "", "misoriented edge"},
        {inspection.nonmanifold_edges, "", "non-manifold edge"},
        {inspection.degenerate_triangles, "", "degenerate triangle"},
        {inspection.doubled_triangles, "", "doubled triangle"},
        {inspection.crossing_pairs, "crossing triangles in ", "pair"},
    });
    if (inspection.closed && inspection.volume < 0)
        texts.emplace_back("inside out");
    return texts;
}

} // namespace scree
