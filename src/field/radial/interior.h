// What a height-map planet is made of at each point. It is sampled once, so the planet keeps no field.
#pragma once

#include "field/chunk_grid.h"

#include <scree/field.h>

namespace scree::radial {

class Interior {
public:
    static Result<Interior> sample(const Field& field, float cell, const SolidContext& context);

    /// That of the nearest sample.
    MaterialId material_at(Vec3 point) const;
    /// The chunk of a lattice of the same cell, with its materials and no samples.
    field::Chunk chunk_at(field::Int3 at) const;
    /// The material of whatever was not sampled, such as a hollow in the field.
    MaterialId filler() const { return filler_; }

    std::size_t bytes() const { return chunks_.bytes(); }
    void save(ByteWriter& out) const;
    void load(ByteReader& in, float cell);

private:
    field::ChunkGrid chunks_; // Only their materials count.
    MaterialId filler_ = 0;
    float cell_ = 1;
};

} // namespace scree::radial
