#include "c/mirrors.h"

#include <fmt/format.h>

namespace scree::c {

void Reader::refuse_here(std::string_view complaint) const {
    std::string name;
    for (const Place& place : std::span(path_).first(depth_)) {
        name += fmt::format("{}{}", name.empty() ? "" : ".", place.name);
        if (place.index != Place::whole)
            name += fmt::format("[{}]", place.index);
    }
    refuse(name, complaint);
}

Reader::Place& Reader::enter_list(const char* name, const void* data, std::size_t count) {
    Place& place = path_[depth_++] = {name};
    if (const char* fault = fault_of_array(data, count))
        refuse_here(fault);
    return place;
}

std::size_t Reader::size_of(const void* definition, std::size_t known) {
    std::size_t size = 0;
    std::memcpy(&size, definition, sizeof size);
    if (const std::string fault = fault_of_size(size, known); !fault.empty()) {
        path_[depth_++] = {"struct_size"};
        refuse_here(fault);
    }
    return size;
}

void Reader::read(const ScreeExecutor* c, std::unique_ptr<HostExecutor>& x) {
    if (c != nullptr)
        x = std::make_unique<HostExecutor>(*c);
}

void Reader::read(const ScreeShape& c, Shape& x) {
    const auto length = [&](const char* name, float value) { return get<float>(name, value); };
    switch (c.kind) {
    case SCREE_SHAPE_SPHERE: x = Sphere{length("radius", c.radius)}; break;
    case SCREE_SHAPE_CAPSULE:
        x = Capsule{length("radius", c.radius), length("half_height", c.half_height)};
        break;
    case SCREE_SHAPE_CUBOID: x = Cuboid{get<Vec3>("half_extents", c.half_extents)}; break;
    case SCREE_SHAPE_CYLINDER:
        x = Cylinder{length("radius", c.radius), length("half_height", c.half_height)};
        break;
    case SCREE_SHAPE_CONVEX_HULL:
        list("points", c.points, c.point_count, x.emplace<ConvexHull>().points);
        break;
    case SCREE_SHAPE_MESH: {
        if (c.mesh == nullptr)
            refuse_here("is of the kind that needs a mesh, and its mesh is null");
        Mesh& mesh = keeper_.make<Mesh>();
        (*this)("mesh", *c.mesh, mesh);
        x = MeshShape{&mesh, length("scale", c.scale)};
        break;
    }
    default: refuse_here(fmt::format("has a kind that is none of the constants, but {}", c.kind));
    }
}

void Reader::read(const ScreeMesh& c, Mesh& x) {
    (*this)("origin", c.origin, x.origin);
    list("vertices", c.vertices, c.vertex_count, x.vertices);
    list("indices", c.indices, c.index_count, x.indices);
    list("facets", c.facets, c.facet_count, x.facets);
    list("tints", c.tints, c.tint_count, x.tints);
}

void Reader::check(const Quat& value) const {
    const auto [x, y, z, w] = value;
    if (!(std::abs(x * x + y * y + z * z + w * w - 1) < 0.01f))
        refuse_here("must be a quaternion of length 1: no rotation is {0, 0, 0, 1}");
}

void Reader::check(const LatLon& value) const {
    if (!(std::abs(value.latitude) <= std::numbers::pi / 2 + 1e-6 && std::isfinite(value.longitude)))
        refuse_here("must be in radians, with a latitude within pi / 2 and a finite longitude");
}

} // namespace scree::c
