// The height field alone, as if no cave had been dug.
#pragma once

#include <scree/ground.h>

namespace scree {

/// From in a cave this is the top of its roof, and over a mouth it is where the surface would be.
std::optional<Surface> outer_surface_at(const Ground& ground, DVec3 point);
std::optional<GroundRayHit> cast_at_outer_surface(const Ground& ground, const Ray& ray);

/// Whether a segment may meet any cave, of which there must be some. Most rays pay only for this test.
bool near_caves(const Ground& ground, DVec3 from, DVec3 to);
/// Whether `Ground::surface_at` gives the floor of a cave, so that what is there cannot mark the surface.
bool over_cave_floor(const Ground& ground, DVec3 point);

} // namespace scree
