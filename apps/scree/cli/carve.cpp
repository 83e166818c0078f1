#include "cli/carve_tools.h"
#include "cli/mesh_commands.h"
#include "cli/mesh_files.h"
#include "cli/simulation.h"
#include "core/fail.h"
#include "io/files.h"
#include "io/meshes/mesh_writers.h"
#include "scene/physics.h"
#include "solid/shapes.h"

#include <scree/convex.h>
#include <scree/field.h>
#include <scree/vox_file.h>

#include <chrono>
#include <utility>

namespace scree {
namespace {

/// The solid is built round the mesh's own origin, so that it is precise however far off the file is.
struct Workpiece {
    Solid solid{};
    MeshFile source{}; ///< Its mesh's origin is zero.
    DVec3 origin{};
    double cell = 0;
};

bool uses_grid(Method method) {
    return method == Method::implicit || method == Method::voxel;
}

Result<> check_output(const CarveArguments& arguments) {
    if (!is_vox_file(arguments.out))
        return meshes::check_mesh_output(arguments.out);
    if (arguments.method != Method::voxel)
        return fail(ErrorCode::invalid_value, "{}: only --method voxel can write .vox",
                    display(arguments.out));
    return check_writable(arguments.out);
}

Result<Solid> solid_of(const Mesh& mesh, Method method, double cell, const SolidContext& context) {
    const Shape shape = MeshShape{&mesh};
    switch (method) {
    case Method::convex: return convex_solid({.blocks = {{.shape = shape}}});
    case Method::csg: return csg_solid_of(mesh);
    case Method::implicit: return field_solid({Field::shape(shape), static_cast<float>(cell)}, context);
    default: return voxel_solid({.source = shape, .cell = cell}, context);
    }
}

Result<Workpiece> prepare(const CarveArguments& arguments, std::span<const CarveHit> hits,
                          const SolidContext& context) {
    const bool from_voxels = is_vox_file(arguments.solid);
    Workpiece work{.cell = arguments.cell.value_or(1)};
    if (from_voxels && arguments.method == Method::voxel) {
        auto solid = read_voxel_solid(arguments.solid, work.cell, context);
        SCREE_TRY(solid);
        work.solid = std::move(*solid);
        work.source.materials = {{.color = {1, 1, 1}}};
        return work;
    }
    if (arguments.cell && !from_voxels && !uses_grid(arguments.method))
        warn("--cell is ignored: only the methods implicit and voxel have a grid");
    auto source = read_closed_mesh(arguments.solid, arguments.repair, work.cell);
    SCREE_TRY(source);
    work.source = std::move(*source);
    work.origin = std::exchange(work.source.mesh.origin, {});
    if (!arguments.cell && !from_voxels)
        work.cell = default_cell(work.source.mesh, hits);
    auto solid = solid_of(work.source.mesh, arguments.method, work.cell, context);
    if (!solid)
        return fail_in(display(arguments.solid), solid.error());
    if (solid->empty())
        return fail(ErrorCode::invalid_value, "{}: is too thin to fill any cell: give a smaller --cell",
                    display(arguments.solid));
    work.solid = std::move(*solid);
    return work;
}

/// With no triangles where the method has a tool of its own.
Result<Mesh> cutter_for(const CarveArguments& arguments) {
    if (arguments.cutter.empty())
        return arguments.method == Method::csg ? faceted_ball() : Mesh();
    auto cutter = read_closed_mesh(arguments.cutter, {});
    SCREE_TRY(cutter);
    // What it lays bare is the solid's own matter.
    cutter->mesh.facets.clear();
    cutter->mesh.tints.clear();
    return std::move(cutter->mesh);
}

/// Returns how long it took, in ms.
Result<double> strike(Workpiece& work, const CarveHit& hit, const Mesh& cutter, const SolidContext& context) {
    const auto timed = [&](const auto& change) -> Result<double> {
        const auto start = std::chrono::steady_clock::now();
        SCREE_TRY(work.solid.apply(change, context));
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    };
    const DVec3 position = hit.position - work.origin;
    const auto radius = static_cast<float>(hit.radius);
    if (!cutter.indices.empty())
        return timed(Edit{MeshShape{&cutter, radius}, {position + cutter.origin * hit.radius}});
    if (work.solid.method() != Method::convex)
        return timed(Edit{Sphere{radius}, {position}});
    return timed(Hit{.position = position,
                     .direction = inward_near(work.source.mesh, position),
                     .pattern = Pattern::punch,
                     .radius = radius});
}

/// A grid keeps no UVs, so a texture would show one pixel.
void drop_textures(MeshFile& contents) {
    for (Material& material : contents.materials)
        if (!std::exchange(material.texture, {}).empty())
            material.color = {0.7f, 0.7f, 0.7f};
    for (Vertex& vertex : contents.mesh.vertices)
        vertex.u = vertex.v = 0;
}

bool scalar_requested() {
    const char* choice = std::getenv("SCREE_SIMD");
    return choice != nullptr && std::string_view(choice) == "scalar";
}

} // namespace

Result<Report> carve_command(const CarveArguments& arguments, int threads) {
    SCREE_TRY(check_output(arguments));
    Progress progress("Carving");
    const auto hits = read_hits(arguments.hits);
    SCREE_TRY(hits);
    const auto cutter = cutter_for(arguments);
    SCREE_TRY(cutter);
    Physics pool(threads, 1, 0); // For its threads alone.
    const SolidContext context{.executor = pool.executor(), .scalar = scalar_requested()};
    auto work = prepare(arguments, *hits, context);
    SCREE_TRY(work);

    std::vector<double> hit_ms;
    for (const CarveHit& hit : *hits) {
        const auto took = strike(*work, hit, *cutter, context);
        if (!took)
            return fail_in(fmt::format("{}: line {}", display(arguments.hits), hit.line), took.error());
        hit_ms.push_back(*took);
        progress.set(static_cast<double>(hit_ms.size()), static_cast<double>(hits->size()));
    }

    MeshFile& result = work->source;
    result.mesh = work->solid.surface();
    result.mesh.origin = work->origin;
    Report report = report_on(result.mesh, work->solid.piece_count());
    if (uses_grid(arguments.method)) {
        report.number("cell_m", work->cell);
        drop_textures(result);
    }
    report.times("hit_ms", hit_ms);
    SCREE_TRY(is_vox_file(arguments.out) ? write_vox(arguments.out, work->solid, Materials(result.materials))
                                         : write_closed_mesh(arguments.out, std::move(result)));
    return report;
}

} // namespace scree
