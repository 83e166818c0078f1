// Small convex and CSG solids, and random changes to them.
#pragma once

#include "csg/models.h"
#include "csg/stored_body.h"
#include "solid/structure.h"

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

/// Boxes on a lattice that overlap. Some are inside out, and some have corners pulled through their faces.
inline Mesh tangle(Random& random) {
    Mesh whole;
    for (int count = random.whole(1, 3); count > 0; --count) {
        const Box box = lattice_box(random, 4);
        Mesh mesh = box_mesh(box.min * 0.75 - DVec3{1.5, 1.5, 1.5}, box.max * 0.75 - DVec3{1.5, 1.5, 1.5});
        for (int pulls = random.whole(-1, 2); pulls > 0; --pulls) {
            const Vec3 from =
                mesh.vertices[random.whole(0, static_cast<int>(mesh.vertices.size()) - 1)].position;
            const Vec3 to = to_float(lattice_box(random, 12).min / 4 - DVec3{1.5, 1.5, 1.5});
            for (Vertex& vertex : mesh.vertices)
                vertex.position = vertex.position == from ? to : vertex.position;
        }
        append(whole, random.whole(0, 3) == 0 ? inside_out(mesh) : mesh);
    }
    return whole;
}

/// The bytes of a CSG solid whose one lump is the mesh as it stands, however it crosses itself. They follow
/// docs/solid-format.md.
inline std::vector<std::byte> forged_csg(const Mesh& mesh, double longest = 4) {
    const csg::Grid grid{{}, 0x1p-20};
    const auto source = std::make_shared<const Mesh>(mesh);
    const auto body = std::make_shared<csg::Body>(csg::Body{csg::soup_of(mesh, {}, grid)});
    body->volume = Moments::box(grid.metres(body->brep.bounds));
    body->shares = {{0, body->volume}};
    Structure structure;
    structure.add({body->volume});
    const auto [min, max] = body->brep.bounds;
    csg::BrepStore store;

    ByteWriter out;
    const auto matter = std::make_shared<int>();
    out.shared(matter, [&](int) {
        out(Method::csg, grid.origin, -20, 1 / grid.unit, min.x, min.y, min.z, max.x, max.y, max.z);
        csg::save_source(out, source);
        structure.save_graph(out);
        out(0U, 1U);                                  // No walls, and one part.
        out(1U, 0U, longest / grid.unit, 0U, 1U, 0U); // Its cell has no inlays, and one lump.
        csg::save_body(out, body, store);
    });
    return out.take();
}

/// A hit or an edit of any kind. Many are on a lattice, where faces, edges and corners coincide.
inline Result<Damage> change_at_random(Solid& solid, Random& random) {
    static const Mesh ring = tube(0.2, 0.5, 0.25, 5);
    const bool on_lattice = random.whole(0, 2) == 0;
    const auto place = [&](double size) {
        return on_lattice ? std::round(random.real(-size, size) * 4) / 4 : random.real(-size, size);
    };
    const Pose pose{{place(2), place(1.5), place(0.5)},
                    on_lattice ? Quat{} : random_pose(random, 1).rotation};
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
