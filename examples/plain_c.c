// Ruts, a breakable wall and a save, in C99.
#include <scree/scree.h>

#include <stdio.h>
#include <stdlib.h>

static ScreeStatus check(ScreeStatus status) {
    if (status < 0) {
        (void)fputs(scree_last_error(), stderr);
        exit(EXIT_FAILURE);
    }
    return status;
}

/// Returns how many triangles there were to draw.
static size_t roll_wheel(ScreeWorld* world, ScreeBuffer* buffer) {
    ScreeWheelImprint imprint;
    check(scree_wheel_imprint_init(&imprint, sizeof imprint));
    imprint.to.position = (ScreeDVec3){10, 0.4, 10};
    imprint.load = 6000;

    size_t triangles = 0;
    for (int frame = 0; frame < 120; ++frame) {
        imprint.from = imprint.to;
        imprint.to.position.z += 0.05; // Your engine moves the wheel.
        check(scree_world_press_wheel(world, &imprint));

        const ScreeEvents* events = NULL;
        check(scree_world_step(world, 1.0 / 60, &events));
        for (size_t i = 0; i < events->tile_count; ++i) {
            ScreeMesh mesh;
            if (check(scree_ground_tile_mesh(world, NULL, events->tiles[i], buffer, &mesh)) == SCREE_OK)
                triangles += mesh.index_count / 3; // Your renderer takes the mesh.
        }
    }
    return triangles;
}

static void build_wall(ScreeWorld* world) {
    ScreeConvexBlock block;
    check(scree_convex_block_init(&block, sizeof block));
    block.shape.half_extents = (ScreeVec3){4, 2, 0.2f};
    block.cell = 1;

    ScreeConvexDef blocks;
    check(scree_convex_def_init(&blocks, sizeof blocks));
    blocks.blocks = &block;
    blocks.block_count = 1;
    ScreeSolid* shape = NULL;
    check(scree_solid_create_convex(&blocks, &shape));

    ScreeSolidDef wall;
    check(scree_solid_def_init(&wall, sizeof wall));
    wall.solid = shape;
    wall.pose.position = (ScreeDVec3){30, 2, 30};
    ScreeSolidId id;
    check(scree_world_add_solid(world, &wall, &id));
    scree_solid_destroy(shape); // The world has its own copy.
}

/// Returns the kilograms that came loose.
static double shoot_wall(ScreeWorld* world) {
    ScreeHit hit;
    check(scree_hit_init(&hit, sizeof hit));
    hit.position = (ScreeDVec3){30, 2, 29.8};
    hit.direction = (ScreeVec3){0, 0, 1};
    hit.pattern = SCREE_PATTERN_SHATTER;
    hit.radius = 0.8f;
    check(scree_world_apply_hit(world, &hit));

    const ScreeEvents* events = NULL;
    check(scree_world_step(world, 1.0 / 60, &events));
    double rubble = 0;
    for (size_t i = 0; i < events->piece_count; ++i) {
        ScreeSolid* piece = NULL;
        check(scree_world_copy_solid(world, events->pieces[i].solid, &piece));
        ScreeMassProperties properties;
        check(scree_solid_mass_properties(piece, world, &properties));
        rubble += properties.mass; // Your engine makes a body, with scree_solid_part_hulls as its collider.
        scree_solid_destroy(piece);
    }
    return rubble;
}

static void save_and_load(const ScreeWorld* from, ScreeWorld* to, ScreeBuffer* buffer) {
    ScreeSnapshot* snapshot = NULL;
    ScreeBytes bytes;
    check(scree_world_snapshot(from, &snapshot));
    check(scree_snapshot_to_bytes(snapshot, buffer, &bytes));
    scree_snapshot_destroy(snapshot);

    check(scree_snapshot_from_bytes(bytes.data, bytes.size, 0, &snapshot));
    check(scree_world_restore(to, snapshot));
    scree_snapshot_destroy(snapshot);
}

int main(void) {
    ScreeWorldDef def;
    check(scree_world_def_init(&def, sizeof def));
    def.columns = def.rows = 65;
    ScreeWorld* world = NULL;
    check(scree_world_create(&def, &world));

    ScreeWorld* loaded = NULL;
    ScreeBuffer* buffer = NULL;
    check(scree_world_create(&def, &loaded));
    check(scree_buffer_create(&buffer));

    const size_t triangles = roll_wheel(world, buffer);
    build_wall(world);
    const double rubble = shoot_wall(world);
    save_and_load(world, loaded, buffer);

    ScreeSurface rut;
    uint64_t hashes[2];
    check(scree_world_surface_at(loaded, (ScreeDVec3){10, 0, 13}, &rut));
    check(scree_world_hash(world, &hashes[0]));
    check(scree_world_hash(loaded, &hashes[1]));
    printf("The rut is %.0f cm deep, and %.0f kg came out of the wall.\n", -100 * rut.change, rubble);

    scree_buffer_destroy(buffer);
    scree_world_destroy(loaded);
    scree_world_destroy(world);
    // The default soil's graphs give 6 cm for a wheel that rolls under 6,000 N.
    const int has_rut = triangles > 0 && rut.change < -0.055 && rut.change > -0.065;
    return has_rut && rubble > 0 && hashes[0] == hashes[1] ? EXIT_SUCCESS : EXIT_FAILURE;
}
