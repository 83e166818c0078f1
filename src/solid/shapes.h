// Any `Shape` in the forms that solids cut with.
#pragma once

#include <scree/mesh.h>
#include <scree/result.h>
#include <scree/shape.h>

#include <string_view>

namespace scree {

/// Sizes, a hull that is not flat, and a mesh that is closed. `name` is what messages call it.
Result<> check_shape(const Shape& shape, std::string_view name);
/// Finite positions, indices in range, as many facets and tints as it should have, and some triangles.
Result<> check_mesh(const Mesh& mesh, std::string_view name);
/// Whether, once equal positions are welded, each edge has as many opposite edges.
bool is_closed(const Mesh& mesh);
double volume_of(const Mesh& closed);

// The shapes from here on have been checked.

Box bounds_of(const Shape& shape, const Pose& pose);
/// Holds a box that is given in the frame of `pose`.
Box bounds_of(const Box& local, const Pose& pose);
/// Of the vertices, without the origin.
Box bounds_of(const Mesh& mesh);

/// Closed, with only its positions set, and round the shape's own origin. A sphere has 80 faces and a
/// cylinder 16 sides, with their corners on the true surface. All but a `MeshShape` give a convex mesh.
Mesh mesh_of(const Shape& shape);

/// Appends `from`, moved to `to`'s origin.
void append(Mesh& to, const Mesh& from);

/// A rotation that takes +Z to a direction of unit length, and keeps +X level where it can.
Quat facing(Vec3 direction);

} // namespace scree
