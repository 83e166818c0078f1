// The height field alone, as if no cave had been dug.
#pragma once

#include <scree/ground.h>

namespace scree {

/// From in a cave this is the top of its roof, and over a mouth it is where the surface would be.
std::optional<Surface> outer_surface_at(const Ground& ground, DVec3 point);
std::optional<RayHit> cast_at_outer_surface(const Ground& ground, const Ray& ray);

/// Whether `Ground::surface_at` gives the floor of a cave, so that what is there cannot mark the surface.
bool over_cave_floor(const Ground& ground, DVec3 point);

} // namespace scree
