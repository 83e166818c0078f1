// What every kind of solid does alike with an edit or a hit, before and after it changes its own matter.
#pragma once

#include "solid/matter.h"

namespace scree {

Result<> check_pose(const Pose& pose, std::string_view name, double max_distance);
Result<> check(const Edit& edit);
Result<> check(const Hit& hit);

/// The lump at a point, or just past it along a direction of unit length, or failing those one of
/// the nearest on the surface.
LumpId lump_near(const Matter& matter, DVec3 point, Vec3 direction);

/// The hit with its radius, its depth and a direction of unit length, as it is in matter of this toughness.
Hit sized(Hit hit, float toughness);
/// The same, for what it strikes of some matter.
Hit sized(const Hit& hit, const Matter& matter, Materials materials);

// The hits from here on have been sized.

/// Holds all that it can change.
Box reach_of(const Hit& hit);
/// How far a point is from the path that it takes through the solid.
double distance_from_path(const Hit& hit, DVec3 point);
/// The velocity that it gives to something small at a point.
Vec3 throw_from(const Hit& hit, DVec3 point, bool through);

/// Change the matter, and leave its meshes for later.
Result<> strike(Matter& matter, const Edit& edit, const SolidContext& context, Damage& damage);
Result<> strike(Matter& matter, const Hit& hit, const SolidContext& context, Damage& damage);

/// Extracts a piece that is ready for use, and leaves the meshes of the rest for later.
std::shared_ptr<Matter> detach(Matter& matter, std::span<const LumpId> lumps, const SolidContext& context);

} // namespace scree
