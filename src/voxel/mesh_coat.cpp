#include "voxel/mesh_coat.h"

namespace scree::voxel {
namespace {

/// Takes Y to X, Z to Y and X to Z.
constexpr Quat next_axis{-0.5f, -0.5f, -0.5f, 0.5f};

Tint mean_tint(const Mesh& mesh, std::size_t triangle) {
    const auto mean = [&](std::uint8_t Tint::* channel) {
        int sum = 1;
        for (std::size_t corner = 0; corner < 3; ++corner)
            sum += mesh.tints[mesh.indices[3 * triangle + corner]].*channel;
        return static_cast<std::uint8_t>(sum / 3);
    };
    return {mean(&Tint::r), mean(&Tint::g), mean(&Tint::b)};
}

} // namespace

bool MeshCoat::is_needed(const Mesh& mesh) {
    return std::ranges::any_of(mesh.tints, [](Tint tint) { return pack(tint) != no_tint; }) ||
           std::ranges::any_of(mesh.facets,
                               [&](Facet facet) { return facet.material != mesh.facets[0].material; });
}

MeshCoat::MeshCoat(const MeshShape& shape, const Pose& pose, double cell, MaterialId material)
    : mesh_(*shape.mesh), material_(material) {
    Pose turned = pose;
    for (int axis = 0; axis < 3; ++axis, turned = from_local({{}, next_axis}, turned))
        stencils_.emplace_back(shape, turned, cell);
}

void MeshCoat::look_along(int axis, Int3 chunk) {
    const int second = (axis + 1) % 3;
    const int third = (axis + 2) % 3;
    const Int3 turned{along(chunk, axis), along(chunk, second), along(chunk, third)};
    const int first = turned.x * chunk_cells;
    stencils_[axis].for_each_stretch(turned, [&](int row, const Stretch& stretch) {
        for (int x = std::max(stretch.begin, first); x < std::min(stretch.end, first + chunk_cells); ++x) {
            const int spot = (x - first) << 4 * axis | (row & 15) << 4 * second | (row >> 4) << 4 * third;
            const auto behind = static_cast<float>(x - stretch.from);
            const auto ahead = static_cast<float>(stretch.to - x);
            if (std::min(behind, ahead) < distances_[spot]) {
                distances_[spot] = std::min(behind, ahead);
                triangles_[spot] = behind < ahead ? stretch.entry : stretch.exit;
            }
        }
    });
}

void MeshCoat::apply(Int3 chunk, Draft& draft) {
    distances_.assign(chunk_voxels, std::numeric_limits<float>::infinity());
    triangles_.assign(chunk_voxels, 0);
    for (int axis = 0; axis < 3; ++axis)
        look_along(axis, chunk);
    draft.filled.for_each([&](int spot) {
        const std::uint32_t triangle = triangles_[spot];
        draft.materials[spot] = mesh_.facets.empty() ? material_ : mesh_.facets[triangle].material;
        draft.tints[spot] = mesh_.tints.empty() ? no_tint : pack(mean_tint(mesh_, triangle));
    });
}

} // namespace scree::voxel
