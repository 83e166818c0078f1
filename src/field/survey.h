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
    std::optional<Box> bounds;                        ///< Of the mesh.
    std::array<std::vector<Patch>, 3> upper_sections; ///< By axis. The keys are labels.
};

/// One thread's own.
class Surveyor {
public:
    Surveyor(float cell, bool scalar) : cell_(cell), mesher_(cell, scalar) {}

    /// Sets the chunk's labels, which follow the order of each lump's first sample.
    Survey survey(Chunk& chunk, const Neighbors& neighbors);
    /// Only that. Returns each lump's samples' extent.
    std::vector<IntBox> label(Chunk& chunk);

private:
    struct Corner {
        DVec3 place;
        double weight; ///< Six times the volume of the cones that it is a corner of.
        LumpId label;
    };

    void measure(const Chunk& chunk, std::size_t triangles, Survey& survey);
    void measure_cones(DVec3 origin, std::size_t triangles, Survey& survey);

    float cell_;
    Mesher mesher_;
    BitLumps bit_lumps_;
    IntBox extent_; // Of all the samples inside.
    std::vector<Corner> corners_;
};

/// m
DVec3 position_of(Int3 sample, float cell);

} // namespace scree::field
