// CSG matter as bytes. docs/solid-format.md has the layout.
#pragma once

#include "core/archive.h"
#include "solid/matter.h"

namespace scree::csg {

/// The matter is CSG, and between changes. It is only read.
void save_matter(ByteWriter& out, const Matter& matter);
/// Null, with the reader's fault set, if the bytes are not sound.
std::shared_ptr<Matter> load_matter(ByteReader& in);

} // namespace scree::csg
