// Rays against boxes and meshes. Directions have unit length.
#pragma once

#include <scree/solid.h>

namespace scree {

/// The ray with a direction of unit length. Nothing if it is not finite, or has no direction.
std::optional<Ray> unit_ray(const Ray& ray);

/// Whether any of the ray lies in the box.
bool enters(const Ray& ray, const Box& box);

/// The nearest triangle that faces the ray. The mesh has facets, and its origin is zero.
std::optional<SurfaceHit> cast_ray_at(const Mesh& mesh, const Ray& ray);

} // namespace scree
