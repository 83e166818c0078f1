// What a chunk holds: its lumps, their measures, and its mesh.
//
// A lump is measured as the cones from the chunk's first sample to its triangles, and to its sections on the
// three far faces. So the lumps add up to just what the mesh encloses.
#pragma once

#include "field/faces.h"
#include "field/mesher.h"
#include "solid/bit_lumps.h"
#include "solid/structure.h"

namespace scree::field {

struct Survey {
    std::vector<Lump> lumps;                          ///< By label. Their parts are not set.
    Mesh mesh;                                        ///< Its facets hold labels.
    std::array<std::vector<Patch>, 3> upper_sections; ///< By axis. The keys are labels.
};

/// One thread's own.
class Surveyor {
public:
    Surveyor(float cell, bool scalar) : cell_(cell), mesher_(cell, scalar) {}

    /// Sets the chunk's labels, which follow the order of each lump's first sample.
    Survey survey(Chunk& chunk, const Neighbors& neighbors);

private:
    /// Returns each lump's samples' extent.
    std::vector<IntBox> label(Chunk& chunk);
    void measure(const Chunk& chunk, std::size_t triangles, Survey& survey) const;

    float cell_;
    Mesher mesher_;
    BitLumps bit_lumps_;
};

/// m
DVec3 position_of(Int3 sample, float cell);

} // namespace scree::field
