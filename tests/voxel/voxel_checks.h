// Checks a solid against plain loops over its voxels.
#pragma once

#include <scree/voxel.h>

#include "solid/matter.h"
#include "solid/shapes.h"
#include "support/random.h"
#include "support/results.h"

#include <array>

namespace scree::test {

inline constexpr std::array<VoxelIndex, 6> six_steps{
    {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}}};

inline DVec3 center_of(VoxelIndex index, double cell = 1) {
    return DVec3{index.x + 0.5, index.y + 0.5, index.z + 0.5} * cell;
}
inline VoxelIndex index_at(DVec3 cells) {
    return {static_cast<int>(std::floor(cells.x)), static_cast<int>(std::floor(cells.y)),
            static_cast<int>(std::floor(cells.z))};
}
inline Quat random_rotation(Random& random) {
    const Vec3 axis{random.single(-1, 1), random.single(-1, 1), random.single(0.1, 1)};
    return axis_angle(normalized(axis), random.real(0, 6));
}
inline DVec3 random_point(Random& random, double reach) {
    return {random.real(-reach, reach), random.real(-reach, reach), random.real(-reach, reach)};
}

/// For cells of 1 m.
inline Solid box_between(DVec3 min, DVec3 max, MaterialId material = 0) {
    return ok(voxel_solid({.source = Cuboid{to_float((max - min) / 2)},
                           .pose = {(min + max) / 2},
                           .cell = 1,
                           .material = material}));
}
inline Edit box_edit(Operation operation, DVec3 min, DVec3 max, MaterialId material = 0) {
    return {Cuboid{to_float((max - min) / 2)}, {(min + max) / 2}, operation, material};
}

/// Voxels within 32 cells of the origin, in one array.
class Dense {
public:
    explicit Dense(std::vector<Voxel> voxels) : list(std::move(voxels)) {
        for (const Voxel& voxel : list)
            cells_.at(place(voxel.index)) = &voxel;
    }
    Dense(const Dense&) = delete;
    Dense& operator=(const Dense&) = delete;

    const Voxel* at(VoxelIndex index) const { return cells_[place(index)]; }

    int count_pieces() const {
        std::vector<char> seen(list.size());
        int pieces = 0;
        for (const Voxel& start : list) {
            if (std::exchange(seen[&start - list.data()], 1) != 0)
                continue;
            ++pieces;
            for (std::vector<const Voxel*> open{&start}; !open.empty();) {
                const VoxelIndex index = open.back()->index;
                open.pop_back();
                for (const VoxelIndex step : six_steps)
                    if (const Voxel* next = at(index + step);
                        next != nullptr && std::exchange(seen[next - list.data()], 1) == 0)
                        open.push_back(next);
            }
        }
        return pieces;
    }

    /// The faces that are exposed, and those that are shared across the borders of chunks.
    std::pair<int, int> count_faces() const {
        std::pair<int, int> counts;
        for (const Voxel& voxel : list)
            for (const VoxelIndex step : six_steps) {
                if (!at(voxel.index + step))
                    ++counts.first;
                else if (step.x + step.y + step.z > 0 && (dot(voxel.index, step) & 15) == 15)
                    ++counts.second;
            }
        return counts;
    }

    std::vector<Voxel> list;

private:
    static std::size_t place(VoxelIndex i) { return (i.x + 33) + 66 * ((i.y + 33) + 66 * (i.z + 33)); }

    std::vector<const Voxel*> cells_ = std::vector<const Voxel*>(std::size_t{66} * 66 * 66);
};

/// Calls `visit(voxel, normal, mesh, quad)` for each unit face of each rectangle. The cell is 1 m.
template <class Visit>
void for_each_face(const Solid& solid, const Visit& visit) {
    for (const Part& part : solid.parts())
        for (std::size_t quad = 0; part.mesh && quad < part.mesh->vertices.size() / 4; ++quad) {
            const Vertex* corners = &part.mesh->vertices[4 * quad];
            const DVec3 inward = to_double(corners[0].normal) * -0.25;
            Box box{to_double(corners[0].position) + inward, to_double(corners[0].position) + inward};
            box = merged(box,
                         {to_double(corners[3].position) + inward, to_double(corners[3].position) + inward});
            const VoxelIndex low = index_at(box.min);
            const VoxelIndex high = index_at(box.max - DVec3{0.1, 0.1, 0.1});
            for (int z = low.z; z <= high.z; ++z)
                for (int y = low.y; y <= high.y; ++y)
                    for (int x = low.x; x <= high.x; ++x)
                        visit(VoxelIndex{x, y, z}, index_at(to_double(corners[0].normal)), *part.mesh, quad);
        }
}

/// Its meshes, lumps and bonds are those of its voxels. The cell is 1 m.
inline void expect_sound(const Solid& solid) {
    const Dense dense(voxels_of(solid));
    const auto volume = static_cast<double>(dense.list.size());
    const auto [exposed, shared] = dense.count_faces();
    EXPECT_NEAR(solid.volume(), volume, 1e-6);
    EXPECT_EQ(solid.piece_count(), dense.count_pieces());

    int faces = 0;
    int wrong = 0;
    for_each_face(solid, [&](VoxelIndex index, VoxelIndex normal, const Mesh& mesh, std::size_t quad) {
        const Voxel* voxel = dense.at(index);
        Tint tint = mesh.tints.empty() ? Tint{} : mesh.tints[4 * quad];
        tint.ambient = 255;
        ++faces;
        if (voxel == nullptr || dense.at(index + normal) != nullptr || voxel->tint != tint ||
            voxel->material != mesh.facets[2 * quad].material ||
            matter_of(solid)->lump_at(center_of(index)) != mesh.facets[2 * quad].lump)
            ++wrong;
    });
    EXPECT_EQ(faces, exposed);
    EXPECT_EQ(wrong, 0);
    EXPECT_NEAR(volume_of(matter_of(solid)->Matter::surface()), volume, 1e-6) << "the parts' winding";

    const Structure& structure = matter_of(solid)->structure;
    double bonded = 0;
    for (BondId id = 0; id < structure.bond_end(); ++id)
        bonded += structure.bond(id).first == no_lump ? 0 : structure.bond(id).joint.area;
    EXPECT_EQ(bonded, shared);

    const Mesh surface = solid.surface();
    EXPECT_TRUE(is_closed(surface));
    EXPECT_NEAR(volume_of(surface), volume, 1e-6);
}

} // namespace scree::test
