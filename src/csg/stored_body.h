// What the cells of CSG solids share, as bytes: bodies, the regions of inlays, and the mesh that they came
// from.
#pragma once

#include "csg/body.h"
#include "csg/stored_brep.h"
#include "solid/measures.h"

namespace scree::csg {

void save_body(ByteWriter& out, const BodyPtr& body, BrepStore& store);
/// Null after a fault. Its moments suit its bounds on this grid, and it shows no triangle past the source's
/// last.
BodyPtr load_body(ByteReader& in, const Grid& grid, const Mesh& source, BrepStore& store);

/// Without its facets, which the faces hold.
void save_source(ByteWriter& out, const std::shared_ptr<const Mesh>& source);
/// Null after a fault.
std::shared_ptr<const Mesh> load_source(ByteReader& in);

} // namespace scree::csg
