// Rolls one wheel over a field of mud, with no physics engine.
#include <scree/world.h>

#include <iostream>

int main() {
    auto world = scree::World::create(); // 256 m of level mud. A WorldDef gives your own heights and soils.
    if (!world) {
        std::cerr << world.error().message << '\n';
        return 1;
    }

    scree::Pose pose{.position = {10, 0.4, 10}};
    scree::Mesh mesh;
    for (int frame = 0; frame < 120; ++frame) {
        const scree::Pose last = pose;
        pose.position.z += 0.05; // Your engine moves the wheel.
        if (!world->press({.wheel = {.radius = 0.4f, .width = 0.3f}, .from = last, .to = pose, .load = 6000}))
            return 1;

        const auto events = world->step(1.0 / 60);
        for (const scree::TileId tile : events->tiles) {
            if (world->ground().has_tile(tile) && world->ground().tile_mesh(tile, mesh)) {
                // Your renderer takes the mesh.
            }
        }
    }

    // The default soil's graphs give 6 cm for a wheel that rolls under 6,000 N.
    const long depth = std::lround(-100 * world->ground().surface_at({10, 0, 13})->change);
    std::cout << "The rut is " << depth << " cm deep.\n";
    return depth == 6 && !mesh.indices.empty() ? 0 : 1;
}
