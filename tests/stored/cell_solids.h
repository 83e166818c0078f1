// Small convex and CSG solids, and random changes to them.
#pragma once

#include "csg/models.h"

#include <scree/convex.h>

namespace scree::test {

/// About 4 m wide, of several materials, with some surface that came from a mesh.
inline Solid ruin_of(Method method, int variant) {
    Mesh ring = tube(0.5, 1, 0.5, 6);
    for (Vertex& vertex : ring.vertices)
        vertex = {vertex.position, normalized(vertex.position), vertex.position.x, vertex.position.y};
    if (method == Method::convex) {
        const Quat turn = axis_angle({0, 1, 0}, variant % 2 == 0 ? 0 : 0.4);
        return ok(convex_solid({{{Cuboid{{2, 1, 0.5f}}, {{}, turn}, 1, 0.7f},
                                 {MeshShape{&ring}, {{0, 1.5, 0}}, 2},
                                 {Cylinder{0.4f, 0.5f}, {{1.5, -1.25, 0}}, 3}}}));
    }
    Mesh mesh = joined(box_mesh({-2, -1, -0.5}, {2, 1, 0.5}), placed(ring, {{0, 1.5, 0}}));
    mesh.facets.resize(mesh.indices.size() / 3);
    mesh.tints.resize(mesh.vertices.size());
    for (std::size_t i = 12; variant % 2 == 1 && i < mesh.facets.size(); ++i)
        mesh.facets[i].material = 2;
    for (std::size_t i = 0; i < mesh.tints.size(); ++i)
        mesh.tints[i].g = static_cast<std::uint8_t>(40 * i);
    return ok(csg_solid({.mesh = mesh, .part_size = 1.5f}));
}

/// A hit or an edit of any kind. Many are on a lattice, where faces, edges and corners coincide.
inline Result<Damage> change_at_random(Solid& solid, Random& random) {
    static const Mesh ring = tube(0.2, 0.5, 0.25, 5);
    const bool on_lattice = random.whole(0, 2) == 0;
    const auto place = [&](double size) {
        return on_lattice ? std::round(random.real(-size, size) * 4) / 4 : random.real(-size, size);
    };
    const Pose pose{{place(2), place(1.5), place(0.5)}, on_lattice ? Quat{} : random_pose(random, 1).rotation};
    const auto size = static_cast<float>(0.25 + std::abs(place(0.5)));
    if (random.whole(0, 1) == 0) {
        const auto pattern = static_cast<Pattern>(random.whole(0, 4));
        return solid.apply(Hit{.position = pose.position,
                               .direction = on_lattice ? Vec3{0, 0, 1} : to_float(random_point(random, 1)),
                               .pattern = pattern,
                               .radius = pattern >= Pattern::slice ? 3 * size : size,
                               .seed = static_cast<std::uint32_t>(random.whole(0, 999))});
    }
    const std::array<Shape, 5> shapes{Cuboid{{size, 0.5f, 0.25f}}, Cuboid{{0.25f, 0.25f, size}}, Sphere{size},
                                      Cylinder{size, 0.25f}, MeshShape{&ring}};
    return solid.apply(Edit{shapes[random.whole(0, 4)], pose, static_cast<Operation>(random.whole(0, 2)),
                            static_cast<MaterialId>(random.whole(0, 3))});
}

} // namespace scree::test
