// What `carve` chooses where the user has not: the cutter, the way that a punch goes, and the cell.
#pragma once

#include "io/meshes/hits_file.h"

#include <scree/mesh.h>

#include <span>

namespace scree {

/// 320 faces, with the volume of a ball of radius 1.
Mesh faceted_ball();

/// The inward normal of the face that is nearest to a point.
Vec3 inward_near(const Mesh& closed, DVec3 point);

/// A round figure that resolves the solid, its walls and its hits, with 256 to 512 cells at most across it.
double default_cell(const Mesh& closed, std::span<const CarveHit> hits);

} // namespace scree
