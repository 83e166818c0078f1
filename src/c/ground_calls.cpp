// Reading the ground and its caves, casting rays, and setting heights.
#include "c/mirrors.h"
#include "ground/region.h"

using namespace scree;
using namespace scree::c;

static_assert(SCREE_MAP_LEVEL == map_level && SCREE_TILE_CELLS == tile_cells &&
              SCREE_CAVE_CELLS == cave_cells);
static_assert(SCREE_MAX_LAYERS == Ground::max_layers && SCREE_NO_MATERIAL == Ground::no_material);

namespace {

Ground flat_ground(const ScreeWorld* world, const ScreePatchId* patch) {
    const World& source = read_world(world);
    if (patch != nullptr)
        return take(source.chart_of(Reader().need<PatchId>("patch", patch))).ground;
    if (source.planet() != nullptr)
        refuse("patch", "is null, but a planet has no one lattice: see scree_patch_at");
    return source.ground();
}

template <class T>
ScreeStatus read_region(const char* function, const ScreeWorld* world, const ScreePatchId* patch,
                        const ScreeRegion* region, T* values, std::size_t count,
                        Result<> (Ground::*read)(const Region&, std::span<T>) const) {
    return guard(function, [&] {
        const Ground ground = flat_ground(world, patch);
        take((ground.*read)(Reader().need<Region>("region", region), array(values, count, "the array")));
    });
}

void check_ray(const Ray& ray, std::string_view name) {
    if (ray.direction == Vec3{})
        refuse(name, "has a direction of zero");
    if (ray.max_distance < 0)
        refuse(name, "has a negative max_distance");
}

} // namespace

ScreeStatus scree_world_surface_at(const ScreeWorld* world, ScreeDVec3 point, ScreeSurface* surface) {
    return guard(__func__, [&] {
        return write_if_any(required(surface, "surface"),
                            read_world(world).ground().surface_at(Reader().get<DVec3>("point", point)));
    });
}

ScreeStatus scree_world_in_ground(const ScreeWorld* world, ScreeDVec3 point, ScreeBool* inside) {
    return guard(__func__, [&] {
        write(required(inside, "inside"),
              read_world(world).ground().contains(Reader().get<DVec3>("point", point)));
    });
}

ScreeStatus scree_world_cast_ray(const ScreeWorld* world, const ScreeRay* ray, ScreeRayHit* hit) {
    return guard(__func__, [&] {
        const auto given = Reader().need<Ray>("ray", ray);
        check_ray(given, "ray");
        const WorldRayHit found = read_world(world).cast_ray(given);
        return write_if_any(required(hit, "hit"), found ? std::optional(found) : std::nullopt);
    });
}

ScreeStatus scree_world_cast_rays(const ScreeWorld* world, const ScreeRay* rays, size_t count,
                                  const ScreeExecutor* executor, ScreeRayHit* hits) {
    return guard(__func__, [&] {
        const World& source = read_world(world);
        const std::span<ScreeRayHit> out = array(hits, count, "hits");
        const std::vector<Ray> given = Reader().all<Ray>("rays", rays, count);
        for (const Ray& ray : given)
            check_ray(ray, "one of the rays");
        const auto threads = Reader().get<std::unique_ptr<HostExecutor>>("executor", executor);
        std::vector<WorldRayHit> found(count);
        take(source.cast_rays(given, found, threads.get()));
        for (std::size_t i = 0; i < count; ++i)
            write(out[i], found[i]);
    });
}

ScreeStatus scree_world_replace_heights(ScreeWorld* world, const ScreeRegion* region, const float* heights,
                                        size_t count) {
    return change_world(__func__, world, [&](World& target) {
        return target.replace_heights(Reader().need<Region>("region", region),
                                      array(heights, count, "heights"));
    });
}

ScreeStatus scree_world_replace_holes(ScreeWorld* world, const ScreeRegion* region, const uint8_t* holes,
                                      size_t count) {
    return change_world(__func__, world, [&](World& target) {
        return target.replace_holes(Reader().need<Region>("region", region), array(holes, count, "holes"));
    });
}

ScreeStatus scree_ground_lattice(const ScreeWorld* world, const ScreePatchId* patch, int32_t level,
                                 ScreeLattice* lattice) {
    return guard(__func__, [&] {
        take(check_level(level));
        write(required(lattice, "lattice"), flat_ground(world, patch).lattice(level));
    });
}

ScreeStatus scree_ground_region(const ScreeWorld* world, const ScreePatchId* patch, const ScreeBox* box,
                                int32_t level, ScreeRegion* region) {
    return guard(__func__, [&] {
        take(check_level(level));
        const Ground ground = flat_ground(world, patch);
        write(required(region, "region"), box != nullptr
                                              ? ground.region_of(Reader().need<Box>("box", box), level)
                                              : ground.extent(level));
    });
}

ScreeStatus scree_ground_read_heights(const ScreeWorld* world, const ScreePatchId* patch,
                                      const ScreeRegion* region, float* heights, size_t count) {
    return read_region(__func__, world, patch, region, heights, count, &Ground::read_heights);
}

ScreeStatus scree_ground_read_map_heights(const ScreeWorld* world, const ScreePatchId* patch,
                                          const ScreeRegion* region, float* heights, size_t count) {
    return read_region(__func__, world, patch, region, heights, count, &Ground::read_map_heights);
}

ScreeStatus scree_ground_read_change(const ScreeWorld* world, const ScreePatchId* patch,
                                     const ScreeRegion* region, float* change, size_t count) {
    return read_region(__func__, world, patch, region, change, count, &Ground::read_change);
}

ScreeStatus scree_ground_read_materials(const ScreeWorld* world, const ScreePatchId* patch,
                                        const ScreeRegion* region, ScreeMaterialId* materials, size_t count) {
    return read_region(__func__, world, patch, region, materials, count, &Ground::read_materials);
}

ScreeStatus scree_ground_read_holes(const ScreeWorld* world, const ScreePatchId* patch,
                                    const ScreeRegion* region, uint8_t* holes, size_t count) {
    return read_region(__func__, world, patch, region, holes, count, &Ground::read_holes);
}

ScreeStatus scree_ground_read_mask(const ScreeWorld* world, const ScreePatchId* patch,
                                   const ScreeRegion* tiles, uint8_t* mask, size_t count) {
    return read_region(__func__, world, patch, tiles, mask, count, &Ground::read_mask);
}

ScreeStatus scree_ground_tiles(const ScreeWorld* world, const ScreePatchId* patch, ScreeBuffer* buffer,
                               const ScreeTileId** tiles, size_t* count) {
    return guard(__func__, [&] {
        write_list(flat_ground(world, patch).tiles(), use(buffer, "buffer").tiles, required(tiles, "tiles"),
                   required(count, "count"));
    });
}

ScreeStatus scree_ground_tile_mesh(const ScreeWorld* world, const ScreePatchId* patch, ScreeTileId tile,
                                   ScreeBuffer* buffer, ScreeMesh* mesh) {
    return guard(__func__, [&] {
        const Ground ground = flat_ground(world, patch);
        Mesh& storage = use(buffer, "buffer").mesh;
        ScreeMesh& out = required(mesh, "mesh");
        const auto id = Reader().get<TileId>("tile", tile);
        if (!ground.has_tile(id))
            return false;
        take(ground.tile_mesh(id, storage));
        write(out, storage);
        return true;
    });
}

ScreeStatus scree_ground_surface_mesh(const ScreeWorld* world, const ScreePatchId* patch,
                                      const ScreeRegion* region, ScreeBuffer* buffer, ScreeMesh* mesh) {
    return guard(__func__, [&] {
        Mesh& storage = use(buffer, "buffer").mesh;
        ScreeMesh& out = required(mesh, "mesh");
        take(flat_ground(world, patch).surface_mesh(Reader().need<Region>("region", region), storage));
        write(out, storage);
    });
}

ScreeStatus scree_world_caves(const ScreeWorld* world, ScreeBuffer* buffer, const ScreeCaveId** blocks,
                              size_t* count) {
    return guard(__func__, [&] {
        write_list(read_world(world).ground().caves(), use(buffer, "buffer").caves,
                   required(blocks, "blocks"), required(count, "count"));
    });
}

ScreeStatus scree_world_cave_mesh(const ScreeWorld* world, ScreeCaveId block, int32_t level,
                                  ScreeBuffer* buffer, ScreeMesh* mesh) {
    return guard(__func__, [&] {
        const Ground& ground = read_world(world).ground();
        Mesh& storage = use(buffer, "buffer").mesh;
        ScreeMesh& out = required(mesh, "mesh");
        const auto id = Reader().get<CaveId>("block", block);
        if (!ground.has_cave(id))
            return false;
        take(ground.cave_mesh(id, level, storage));
        write(out, storage);
        return true;
    });
}

ScreeStatus scree_world_read_cave(const ScreeWorld* world, ScreeCaveId block, float* distances, size_t count,
                                  ScreeBox* bounds) {
    return guard(__func__, [&] {
        const Ground& ground = read_world(world).ground();
        ScreeBox& out = required(bounds, "bounds");
        const auto id = Reader().get<CaveId>("block", block);
        take(ground.read_cave(id, array(distances, count, "distances")));
        write(out, ground.cave_bounds(id));
    });
}
