#include "field/triangle_tree.h"

namespace scree::field {
namespace {

constexpr std::size_t leaf_size = 2;

TriangleTree::Triangle prepared(const std::array<Vec3, 3>& corners) {
    const DVec3 area = cross(to_double(corners[1] - corners[0]), to_double(corners[2] - corners[0]));
    TriangleTree::Triangle triangle{.normal = area == DVec3{} ? Vec3{} : to_float(normalized(area))};
    for (int i = 0; i < 3; ++i) {
        const Vec3 along = corners[(i + 1) % 3] - corners[i];
        triangle.sides[i] = {corners[i], along, cross(triangle.normal, along),
                             1 / std::max(dot(along, along), 1e-20f)};
    }
    return triangle;
}

} // namespace

struct TriangleTree::Entry {
    std::array<Vec3, 3> corners;
    std::size_t index;
};

TriangleTree::TriangleTree(const Mesh& mesh) : branches_(1) {
    std::vector<Entry> entries(mesh.indices.size() / 3);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const auto corner = [&](int k) { return mesh.vertices[mesh.indices[3 * i + k]].position; };
        entries[i] = {{corner(0), corner(1), corner(2)}, i};
    }
    triangles_.reserve(entries.size());
    grow(0, entries);
}

void TriangleTree::grow(std::uint32_t branch, std::span<Entry> entries) {
    const DVec3 start = to_double(entries[0].corners[0]);
    Box box{start, start};
    for (const Entry& entry : entries)
        for (const Vec3 corner : entry.corners)
            box = merged(box, {to_double(corner), to_double(corner)});

    if (entries.size() <= leaf_size) {
        branches_[branch] = {to_float(box.min), to_float(box.max),
                             static_cast<std::uint32_t>(triangles_.size()),
                             static_cast<std::uint32_t>(entries.size())};
        for (const Entry& entry : entries)
            triangles_.push_back(prepared(entry.corners));
        return;
    }

    const Vec3 side = to_float(box.max - box.min);
    float Vec3::* axis = side.x >= side.y ? &Vec3::x : &Vec3::y;
    if (side.z > side.*axis)
        axis = &Vec3::z;
    const std::size_t half = entries.size() / 2;
    std::ranges::nth_element(
        entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {}, [&](const Entry& e) {
            return std::pair(e.corners[0].*axis + e.corners[1].*axis + e.corners[2].*axis, e.index);
        });
    const auto children = static_cast<std::uint32_t>(branches_.size());
    branches_[branch] = {to_float(box.min), to_float(box.max), children, 0};
    branches_.resize(children + 2);
    grow(children, entries.first(half));
    grow(children + 1, entries.subspan(half));
}

} // namespace scree::field
