// A solid of any kind as bytes. Copies that share their matter are written once.
#pragma once

#include "core/archive.h"

#include <scree/solid.h>

namespace scree {

/// The solid must outlive the writer, unchanged.
void transfer(ByteWriter& out, const Solid& solid);
/// What is read has the same hash, meshes and ids, and answers later edits in the same way.
void transfer(ByteReader& in, Solid& solid);

} // namespace scree
