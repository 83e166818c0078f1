#include <scree/repair.h>

#include "core/fail.h"
#include "core/field_checker.h"
#include "repair/crossings.h"
#include "repair/doubles.h"
#include "repair/groups.h"
#include "repair/holes.h"
#include "repair/outward.h"
#include "repair/seams.h"
#include "repair/thicken.h"
#include "solid/shapes.h"

#include <scree/csg.h>

namespace scree {
namespace {

using namespace mending;

/// When sheets are thickened, a shell whose holes are less than this share of its area is still just capped.
constexpr double pinhole_share = 1e-3;
constexpr double last_resort_weld = 0.025; // Of the mesh's size.

void drop_useless_faces(Surface& surface, Edges& edges, Repairs& repairs) {
    repairs.degenerate_triangles += drop_degenerate_faces(surface, edges);
    repairs.doubled_triangles += drop_doubled_faces(surface, edges);
}

void shut_cracks(Surface& surface, Edges& edges, std::optional<double> weld, Repairs& repairs) {
    // The narrowest cracks go first, so that a thin plate is whole before its two sides could be welded.
    for (const double stage : {0.01, 0.1, 1.0, 1.0}) {
        const Tolerance tolerance =
            weld ? Tolerance{*weld * stage, 0.4} : Tolerance{1e-3 * surface.size * stage, 0.02};
        if (const std::size_t moved = weld_cracks(surface, edges, tolerance); moved > 0) {
            repairs.welded_vertices += moved;
            drop_useless_faces(surface, edges, repairs);
        }
    }
    repairs.t_junctions =
        mend_t_junctions(surface, edges, weld ? Tolerance{*weld, 0.1} : Tolerance{1e-4 * surface.size, 2e-3});
    if (repairs.t_junctions > 0)
        drop_useless_faces(surface, edges, repairs);
}

struct ShellMeasures {
    double area = 0, volume = 0;

    void add(const Surface& surface, const Face& face, DVec3 pivot) {
        const DVec3 normal = surface.area_vector(face);
        area += length(normal) / 2;
        volume += dot(normal, surface.at(face.points[0]) - pivot) / 6;
    }
};

/// Caps or thickens one shell, and returns its signed volume, or 0 if it is a sheet that must go.
double close_shell(Surface& surface, std::span<const Index> faces, std::span<const Rim> rims,
                   double thickness, Repairs& repairs) {
    const DVec3 pivot = surface.at(surface.faces[faces[0]].points[0]);
    ShellMeasures given;
    for (const Index face : faces)
        given.add(surface, surface.faces[face], pivot);

    const std::size_t first_added = surface.faces.size();
    const Caps caps = rims.empty() ? Caps() : cap_holes(surface, rims);
    double cap_area = 0;
    for (const Face& face : caps.faces)
        cap_area += surface.area(face);
    const bool thickens = thickness > 0 && cap_area > pinhole_share * given.area;
    if (thickens)
        thicken(surface, faces, rims, thickness);
    else
        for (Face face : caps.faces) {
            for (Index& vertex : face.vertices)
                vertex = surface.vertex_like(vertex);
            surface.faces.push_back(face);
        }

    ShellMeasures closed = given;
    for (const Face& face : std::span(surface.faces).subspan(first_added))
        closed.add(surface, face, pivot);
    // A card that was written with few digits is not quite flat, and its cap encloses a little.
    const double roughness = thickens || rims.empty() ? 0 : 1e-5 * std::sqrt(given.area);
    if (std::abs(closed.volume) <= closed.area * (surface.rounding / 4 + roughness)) {
        ++repairs.dropped_sheets;
        return 0;
    }
    repairs.thickened_sheets += std::size_t{thickens};
    repairs.holes += thickens ? 0 : caps.holes;
    return closed.volume;
}

/// Leaves only closed shells, and returns their volumes.
std::vector<double> close_shells(Surface& surface, Edges& edges, double thickness, Repairs& repairs) {
    std::vector<double> volumes(form_shells(surface, edges));
    const std::vector<Rim> rims = find_rims(surface, edges);
    const Buckets members(volumes.size(), surface.faces.size(),
                          [&](Index face) { return surface.faces[face].shell; });
    for (Index shell = 0; shell < volumes.size(); ++shell)
        volumes[shell] =
            close_shell(surface, members[shell], std::ranges::equal_range(rims, shell, {}, &Rim::shell),
                        thickness, repairs);
    std::erase_if(surface.faces, [&](const Face& face) { return volumes[face.shell] == 0; });
    return volumes;
}

/// A surface of closed shells, and what it took.
struct Closure {
    Surface surface{};
    std::vector<double> volumes{}; ///< Of each shell.
    Repairs repairs{};
};

Result<Closure> closure_of(const Mesh& mesh, const RepairOptions& options) {
    auto surface = surface_of(mesh);
    SCREE_TRY(surface);
    Repairs repairs;
    Edges edges(*surface);
    if (!is_closed(mesh))
        repairs.welded_vertices = weld_rounding(*surface, edges);
    drop_useless_faces(*surface, edges, repairs);
    shut_cracks(*surface, edges, options.weld, repairs);
    repairs.doubled_triangles += drop_inner_walls(*surface, edges);
    std::vector<double> volumes = close_shells(*surface, edges, options.thickness, repairs);
    return Closure{std::move(*surface), std::move(volumes), repairs};
}

/// Panels that are all dropped as sheets may be the sides of something, with wide gaps between them.
Result<Closure> close_or_weld_wider(const Mesh& mesh, RepairOptions options) {
    auto closure = closure_of(mesh, options);
    if (!closure || !closure->surface.faces.empty() || closure->repairs.dropped_sheets < 4 || options.weld)
        return closure;
    options.weld = last_resort_weld * closure->surface.size;
    if (auto wider = closure_of(mesh, options);
        wider && 2 * wider->repairs.dropped_sheets < closure->repairs.dropped_sheets)
        return wider;
    return closure;
}

tl::unexpected<Error> encloses_nothing(const Repairs& repairs, double thickness) {
    std::string_view advice;
    if (repairs.dropped_sheets > 0)
        advice = thickness > 0 ? ": it is flat, and the thickness is too small for its coordinates"
                               : ": it is flat, and needs a thickness";
    return fail(ErrorCode::invalid_value, "the mesh encloses nothing{}", advice);
}

} // namespace

Result<RepairedMesh> repair(const Mesh& mesh, const RepairOptions& options) {
    FieldChecker check;
    check.range("weld", options.weld.value_or(0), 0, 1e6, "m");
    check.range("thickness", options.thickness, 0, 1e6, "m");
    SCREE_TRY(check.result());
    auto closure = close_or_weld_wider(mesh, options);
    SCREE_TRY(closure);
    Surface& surface = closure->surface;
    Repairs& repairs = closure->repairs;
    if (surface.faces.empty())
        return encloses_nothing(repairs, options.thickness);

    const BoxTree faces = tree_of_faces(surface);
    turn_outward(surface, faces, closure->volumes);
    repairs.flipped_triangles = std::ranges::count_if(surface.faces, [](const Face& face) {
        return face.flipped && !face.two_sided && face.patch != none;
    });
    repairs.united = count_crossing_pairs(surface, faces, 1) > 0 || has_buried_patch(surface, faces);

    Result<Mesh> closed = mending::mesh_of(surface);
    closed->origin = mesh.origin;
    if (repairs.united)
        closed = unite(*closed);
    if (!closed)
        return fail_in("its overlapping shells cannot be united", closed.error());
    if (!(volume_of(*closed) > 0))
        return encloses_nothing(repairs, options.thickness);
    if (!is_closed(*closed))
        return fail(ErrorCode::invalid_value, "the mesh could not be closed");
    if (mesh.facets.empty())
        closed->facets.clear();
    return RepairedMesh{std::move(*closed), repairs};
}

} // namespace scree
