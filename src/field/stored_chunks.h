// Chunks as bytes.
#pragma once

#include "core/archive.h"
#include "field/chunk.h"

namespace scree::field {

/// Its place, samples and materials, but not its lumps or their labels.
void save_chunk(ByteWriter& out, const Chunk& chunk);
Chunk load_chunk(ByteReader& in);

} // namespace scree::field
