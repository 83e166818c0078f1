// Small solids, and what must hold of any solid of convex cells.
#pragma once

#include "convex/convex_matter.h"
#include "solid/shapes.h"
#include "support/random.h"
#include "support/results.h"

namespace scree::test {

inline ConvexBlock box_block(DVec3 min, DVec3 max, MaterialId material = 0, float cell = 0) {
    return {Cuboid{to_float((max - min) / 2)}, {(min + max) / 2}, material, cell};
}

inline Edit box_edit(DVec3 min, DVec3 max, Operation operation = Operation::remove, MaterialId material = 0) {
    const ConvexBlock block = box_block(min, max);
    return {block.shape, block.pose, operation, material};
}

inline Solid solid_of(std::vector<ConvexBlock> blocks) {
    return ok(convex_solid({std::move(blocks)}));
}

inline std::size_t cell_count(const Solid& solid) {
    return matter_of(solid)->structure.lump_count();
}

/// What was added, less what was removed.
inline double gain(const Damage& damage) {
    double sum = 0;
    for (const MaterialVolume& volume : damage.volumes)
        sum += volume.added - volume.removed;
    return sum;
}

inline double bonded_area(const Solid& solid, bool cracked = false) {
    const Structure& structure = matter_of(solid)->structure;
    double sum = 0;
    for (BondId id = 0; id < structure.bond_end(); ++id)
        if (const Bond& bond = structure.bond(id); bond.first != no_lump && bond.cracked == cracked)
            sum += bond.joint.area;
    return sum;
}

inline DVec3 area_of(std::span<const DVec3> ring) {
    DVec3 sum;
    for (std::size_t i = 2; i < ring.size(); ++i)
        sum = sum + cross(ring[i - 1] - ring[0], ring[i] - ring[0]) / 2;
    return sum;
}

inline std::vector<DVec3> ring_of(const convex::Polygon& polygon) {
    std::vector<DVec3> ring(polygon.corners.size());
    std::ranges::transform(polygon.corners, ring.begin(), &convex::Corner::position);
    return ring;
}

/// In plain doubles, and with no regard to patches.
inline double shared_area(const convex::PlaneTable& planes, const convex::Polytope& a,
                          const convex::Polytope& b) {
    for (std::size_t face = 0; face < a.faces.size(); ++face) {
        convex::Polygon outline;
        if (std::ranges::count(b.faces, convex::flipped(a.faces[face])) == 0 ||
            !a.outline(planes, face, outline))
            continue;
        std::vector<DVec3> ring = ring_of(outline);
        for (const convex::PlaneId plane : b.faces) {
            if (convex::coincide(plane, outline.plane))
                continue;
            std::vector<DVec3> kept;
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const DVec3 to = ring[(i + 1) % ring.size()];
                const double here = planes[plane].distance(ring[i]);
                const double there = planes[plane].distance(to);
                if (here <= 0)
                    kept.push_back(ring[i]);
                if (here * there < 0)
                    kept.push_back(ring[i] + (to - ring[i]) * (here / (here - there)));
            }
            ring = kept;
        }
        return length(area_of(ring));
    }
    return 0;
}

inline void expect_convex_and_closed(const convex::ConvexMatter& matter, LumpId lump) {
    const convex::Complex& complex = matter.complex();
    const convex::Cell& cell = matter.cell_of(lump);
    const convex::Polytope& shape = cell.shape;
    for (std::size_t vertex = 0; vertex < shape.positions.size(); ++vertex)
        for (const convex::PlaneId face : shape.faces)
            ASSERT_LE(complex.planes.side(face, shape.triple(vertex), shape.positions[vertex]), 0);

    // Its patches enclose its volume, and those that are bonded are its links.
    DVec3 total;
    double volume = 0;
    std::size_t bonded = 0;
    for (const convex::PatchId id : cell.patches) {
        const convex::Patch& patch = complex.patch(id);
        const DVec3 area = area_of(ring_of(patch.shape)) * (complex.cell(patch.back).lump == lump ? 1 : -1);
        total = total + area;
        volume += dot(area, patch.shape.corners[0].position - shape.positions[0]) / 3;
        bonded += patch.bare() ? 0 : 1;
    }
    ASSERT_LT(length(total), 1e-8);
    ASSERT_NEAR(volume, matter.structure.lump(lump).volume.size, 1e-8);
    ASSERT_EQ(bonded, matter.structure.links(lump).size());
}

inline void expect_true_bonds(const convex::ConvexMatter& matter, LumpId lump) {
    const Structure& structure = matter.structure;
    const Box bounds = expanded(structure.lump(lump).bounds, 1e-7);
    for (LumpId other = 0; other < lump; ++other) {
        if (!structure.alive(other) || !overlaps(bounds, structure.lump(other).bounds))
            continue;
        const Link* link = structure.link(lump, other);
        ASSERT_EQ(link == nullptr, structure.link(other, lump) == nullptr);
        const double area =
            shared_area(matter.complex().planes, matter.cell_of(lump).shape, matter.cell_of(other).shape);
        ASSERT_NEAR(link ? structure.bond(link->bond).joint.area : 0, area, 1e-6 * area + 1e-8);
    }
}

inline void expect_closed(const Solid& solid) {
    const Mesh surface = solid.surface();
    EXPECT_TRUE(is_closed(surface));
    EXPECT_NEAR(volume_of(surface), solid.volume(), 1e-5 * solid.volume() + 1e-7);

    Mesh parts;
    for (PartId id = 0; id < solid.parts().size(); ++id) {
        if (const Mesh* mesh = solid.parts()[id].mesh.get()) {
            append(parts, *mesh);
            const Structure& structure = matter_of(solid)->structure;
            EXPECT_TRUE(std::ranges::all_of(mesh->facets, [&](const Facet& facet) {
                return structure.alive(facet.lump) && structure.lump(facet.lump).part == id;
            }));
        }
    }
    EXPECT_NEAR(volume_of(parts), solid.volume(), 1e-5 * solid.volume() + 1e-6);
}

inline void expect_sound(const Solid& solid) {
    const auto& matter = static_cast<const convex::ConvexMatter&>(*matter_of(solid));
    for (LumpId lump = 0; lump < matter.structure.lump_end() && !testing::Test::HasFailure(); ++lump) {
        if (matter.structure.alive(lump)) {
            expect_convex_and_closed(matter, lump);
            expect_true_bonds(matter, lump);
        }
    }
    expect_closed(solid);
}

inline DVec3 random_point(Random& random, DVec3 min, DVec3 max) {
    return {random.real(min.x, max.x), random.real(min.y, max.y), random.real(min.z, max.z)};
}

inline Quat random_turn(Random& random) {
    const Vec3 axis = to_float(normalized(random_point(random, {-1, -1, -1}, {1, 1, 1})));
    return axis_angle(axis, random.real(0, 6));
}

/// Boxes in one mesh, which may overlap. One whose `min.x` and `max.x` are swapped is inside out.
inline Mesh boxes_mesh(std::initializer_list<Box> boxes) {
    Mesh mesh;
    for (const Box& box : boxes) {
        Mesh one = mesh_of(Cuboid{to_float((box.max - box.min) / 2)});
        one.origin = (box.min + box.max) / 2;
        append(mesh, one);
    }
    return mesh;
}

} // namespace scree::test
