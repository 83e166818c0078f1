// Solids made of small cubes, each with a material and a colour. See docs/voxels.md.
#pragma once

#include <scree/image.h>
#include <scree/solid.h>

#include <functional>
#include <variant>

namespace scree {

/// Voxel (x, y, z) fills the cube from (x, y, z) to (x + 1, y + 1, z + 1) cells in its solid's frame.
using VoxelIndex = BasicVec3<int>;
/// No voxel lies more cells than this from its solid's origin along any axis.
inline constexpr int max_voxel_index = 1 << 19;

struct Voxel {
    VoxelIndex index{};
    MaterialId material = 0;
    Tint tint{}; ///< Its `ambient` is not kept.

    friend constexpr bool operator==(const Voxel&, const Voxel&) = default;
};

/// Any function of position that is negative inside, such as an implicit field.
struct VoxelField {
    Box bounds{}; ///< Nothing outside is sampled.
    /// Writes a value for each point. It may change `materials`, which come filled with the definition's.
    std::function<void(std::span<const Vec3> points, std::span<float> values,
                       std::span<MaterialId> materials)>
        sample{};
};

/// An image that is cast through a solid along the Z axis of `pose`, with its top toward +Y. It repeats.
struct ProjectedImage {
    const Image* image = nullptr; ///< Null: none. Pixels that are under half opaque colour nothing.
    Pose pose{};                  ///< Of the image's middle, in the solid's frame.
    float width = 1, height = 1;  ///< m
};

struct VoxelDef {
    /// A voxel is filled if its centre is inside. A `MeshShape` whose mesh has facets or tints keeps them.
    /// Of listed voxels that share an index, the last counts.
    std::variant<Shape, VoxelField, std::span<const Voxel>> source{};
    Pose pose{};             ///< Of a shape, in the solid's frame.
    double cell = 0.1;       ///< m: the side of a voxel.
    MaterialId material = 0; ///< Where the source gives none.

    ProjectedImage projection{};
    /// Called last, once for each voxel, and only while the solid is made. It may change both arguments.
    std::function<void(DVec3 center, MaterialId& material, Tint& tint)> paint{};

    /// Darkens creases, through `Tint::ambient`. Fewer faces merge, so meshes are larger.
    bool ambient_occlusion = false;
    /// A cell at which the solid could take more is refused, and the error gives one that would fit.
    std::size_t max_bytes = std::size_t{1} << 30;
};

/// The definition's functions are called on this thread, and not kept.
Result<Solid> voxel_solid(const VoxelDef& def, const SolidContext& context = {});

/// A new solid on the grid of `a`, whose materials win where both have a voxel. `b` stands at `b_pose` in the
/// frame of `a`, and is sampled at the centres of `a`'s voxels, so its cell may differ.
Result<Solid> combine_voxels(const Solid& a, const Solid& b, Boolean operation, const Pose& b_pose = {},
                             const SolidContext& context = {});

/// Shifts the voxels within a shape by whole cells. They replace any that they land on, and only those count
/// as removed.
Result<Damage> move_voxels(Solid& solid, const Shape& shape, const Pose& pose, VoxelIndex offset,
                           const SolidContext& context = {});

/// m. Nothing for any other kind of solid.
std::optional<double> voxel_cell(const Solid& solid);
std::optional<Voxel> voxel_at(const Solid& solid, VoxelIndex index);
/// Every voxel, in an order that depends only on where they are. None for any other kind of solid.
std::vector<Voxel> voxels_of(const Solid& solid);

} // namespace scree
