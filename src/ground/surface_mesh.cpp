// The surface as meshes and as a mask of holes, with the mouths of caves cut out.
#include <scree/ground.h>

#include "ground/cave_view.h"
#include "ground/region.h"

namespace scree {
namespace {

constexpr std::size_t max_mesh_samples = 1 << 24;

/// The heights of some samples of one level, and of one more all round.
class SurfaceSamples {
public:
    SurfaceSamples(const HeightField& field, int level, Rect samples, Height* storage)
        : field_(field), level_(level), span_(field.grid.span(level)), heights_(storage, samples.grown(1)) {
        for_each_tile_part(heights_.rect,
                           [&](int, int, Rect part) { field.sample_surface(level, heights_.part(part)); });
    }

    /// From the grid's origin.
    DVec3 offset(int x, int z) const {
        const DVec2 at = field_.grid.from_fine({x * span_.x, z * span_.z});
        return {at.x, to_metres(heights_(x, z)), at.z};
    }
    Vec3 normal(int x, int z) const {
        return field_.grid.normal({0, (heights_(x + 1, z) - heights_(x - 1, z)) / (2 * span_.x),
                                   (heights_(x, z + 1) - heights_(x, z - 1)) / (2 * span_.z)});
    }
    bool on_map(int x, int z) const { return field_.grid.on_map(middle(x, z)); }
    bool in_hole(int x, int z) const { return field_.map.hole_at(middle(x, z)); }

    /// Half of a cell.
    FlatPolygon triangle(int x, int z, int half) const {
        const auto point = [&](int i, int j) { return field_.grid.origin() + offset(x + i, z + j); };
        return half == 0 ? FlatPolygon{point(0, 0), point(0, 1), point(1, 0)}
                         : FlatPolygon{point(1, 0), point(0, 1), point(1, 1)};
    }
    /// Nothing if no cave comes near the surface over some cells.
    std::optional<CaveView> caves_near(Rect cells) const {
        if (!has_caves(field_) || cells.empty())
            return std::nullopt;
        const Rect samples{cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1};
        HeightRange range;
        for_each(samples, [&](int x, int z) { range.include({heights_(x, z), heights_(x, z)}); });
        return CaveView::near(field_, field_.grid.world_box(field_.grid.area_of(samples, level_), range));
    }

private:
    DVec2 middle(int x, int z) const { return {(x + 0.5) * span_.x, (z + 0.5) * span_.z}; }

    const HeightField& field_;
    int level_;
    DVec2 span_;
    Block<Height> heights_;
};

/// Appends a part of the triangle between three of the mesh's vertices.
void add_part(Mesh& mesh, const std::array<std::uint32_t, 3>& whole, const FlatPolygon& part) {
    const Vertex a = mesh.vertices[whole[0]];
    const Vertex b = mesh.vertices[whole[1]];
    const Vertex c = mesh.vertices[whole[2]];
    const DVec2 to_b = horizontal(to_double(b.position - a.position));
    const DVec2 to_c = horizontal(to_double(c.position - a.position));
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const DVec3 corner : part.corners()) {
        const DVec2 from_a = horizontal(corner - mesh.origin - to_double(a.position));
        const auto s = static_cast<float>(cross(from_a, to_c) / cross(to_b, to_c));
        const auto t = static_cast<float>(cross(to_b, from_a) / cross(to_b, to_c));
        const auto blend = [&](auto at_a, auto at_b, auto at_c) {
            return at_a * (1 - s - t) + at_b * s + at_c * t;
        };
        mesh.vertices.push_back({to_float(corner - mesh.origin),
                                 normalized(blend(a.normal, b.normal, c.normal)), blend(a.u, b.u, c.u),
                                 blend(a.v, b.v, c.v)});
    }
    for (std::uint32_t i = first + 2; i < mesh.vertices.size(); ++i)
        mesh.indices.insert(mesh.indices.end(), {first, i - 1, i});
}

/// `storage` holds the samples and one more all round.
void build_mesh(const HeightField& field, int level, Rect samples, Height* storage, Mesh& mesh) {
    const SurfaceSamples surface(field, level, samples, storage);
    const Rect cells{samples.x0, samples.z0, samples.x1 - 1, samples.z1 - 1};
    const DVec3 first = surface.offset(samples.x0, samples.z0);
    const auto share = [](int part, int all) { return static_cast<float>(1.0 * part / std::max(all, 1)); };
    mesh.origin = field.grid.origin() + first;
    for_each(samples, [&](int x, int z) {
        mesh.vertices.push_back({to_float(surface.offset(x, z) - first), surface.normal(x, z),
                                 share(x - cells.x0, cells.columns()), share(z - cells.z0, cells.rows())});
    });

    const std::optional<CaveView> caves = surface.caves_near(cells);
    const auto side = static_cast<std::uint32_t>(samples.columns());
    for_each(cells, [&](int x, int z) {
        if (!surface.on_map(x, z) || surface.in_hole(x, z))
            return;
        const std::uint32_t i = (z - samples.z0) * side + x - samples.x0;
        for (int half = 0; half < 2; ++half) {
            const auto whole =
                half == 0 ? std::array{i, i + side, i + 1} : std::array{i + 1, i + side, i + side + 1};
            const auto cut = [&](const FlatPolygon& triangle) {
                return caves->cut_surface(triangle, triangle.bounds(),
                                          [&](const FlatPolygon& part) { add_part(mesh, whole, part); });
            };
            if (!caves || !cut(surface.triangle(x, z, half)))
                mesh.indices.insert(mesh.indices.end(), whole.begin(), whole.end());
        }
    });
}

void clear(Mesh& mesh) {
    mesh.vertices.clear();
    mesh.indices.clear();
    mesh.facets.clear();
    mesh.tints.clear();
}

using TileStorage = std::array<Height, (tile_cells + 3) * (tile_cells + 3)>;

} // namespace

Result<> Ground::tile_mesh(TileId tile, Mesh& mesh) const {
    if (tile.level < 0 || tile.level > max_tile_level ||
        !field_->grid.extent(tile.level).blocks(tile_shift).contains(tile.x, tile.z))
        return fail(ErrorCode::not_found, "tile ({}, {}) of level {} is not on the map", tile.x, tile.z,
                    tile.level);
    const Rect own = Rect::of_block(tile.x, tile.z, tile_shift);
    TileStorage storage;
    clear(mesh);
    build_mesh(*field_, tile.level, {own.x0, own.z0, own.x1 + 1, own.z1 + 1}, storage.data(), mesh);
    return {};
}

Result<> Ground::surface_mesh(const Region& region, Mesh& mesh) const {
    const auto rect = checked_rect(region, region.size());
    SCREE_TRY(rect);
    if (region.size() > max_mesh_samples)
        return fail(ErrorCode::over_limit, "the region has {} x {} samples, and the limit for a mesh is {}",
                    region.columns, region.rows, max_mesh_samples);
    clear(mesh);
    if (!rect->empty())
        build_mesh(*field_, region.level, *rect, std::vector<Height>(rect->grown(1).size()).data(), mesh);
    return {};
}

Result<> Ground::read_holes(const Region& region, std::span<std::uint8_t> out) const {
    const auto rect = checked_rect(region, out.size());
    SCREE_TRY(rect);
    const Block<std::uint8_t> holes(out.data(), *rect);
    for_each_tile_part(*rect, [&](int, int, Rect cells) {
        TileStorage storage;
        const SurfaceSamples surface(*field_, region.level, {cells.x0, cells.z0, cells.x1 + 1, cells.z1 + 1},
                                     storage.data());
        const std::optional<CaveView> caves = surface.caves_near(cells);
        const auto opens = [&](const FlatPolygon& triangle) {
            return caves->cut_surface(triangle, triangle.bounds(), [](const FlatPolygon&) {});
        };
        for_each(cells, [&](int x, int z) {
            const bool open =
                surface.on_map(x, z) &&
                (surface.in_hole(x, z) ||
                 (caves && (opens(surface.triangle(x, z, 0)) || opens(surface.triangle(x, z, 1)))));
            holes(x, z) = static_cast<std::uint8_t>(open);
        });
    });
    return {};
}

} // namespace scree
