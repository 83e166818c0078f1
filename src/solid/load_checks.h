// Checks that the kinds of solid share as they are read from bytes.
#pragma once

#include "core/archive.h"
#include "solid/structure.h"

namespace scree {

/// Whether these are lumps of one part, each named once, that could lie in `room`.
inline bool check_lumps(ByteReader& in, const Structure& structure, std::vector<LumpId> lumps, PartId part,
                        const Box& room) {
    const DVec3 side = room.max - room.min;
    const Box slack = expanded(room, length(side));
    const auto fits = [&](LumpId id) {
        if (!structure.alive(id))
            return false;
        const Lump& lump = structure.lump(id);
        return lump.part == part && lump.volume.size <= 2 * side.x * side.y * side.z &&
               contains(slack, lump.bounds.min) && contains(slack, lump.bounds.max) &&
               contains(slack, lump.volume.centroid());
    };
    std::ranges::sort(lumps);
    return in.require(std::ranges::all_of(lumps, fits) && std::ranges::adjacent_find(lumps) == lumps.end(),
                      "a lump is not where its matter is");
}

/// Counts a mesh that has been made again against the reader's memory.
inline void claim_mesh(ByteReader& in, const Part& part) {
    if (!part.mesh)
        return;
    in.claim(part.mesh->vertices.size(), sizeof(Vertex));
    in.claim(part.mesh->facets.size(), sizeof(Facet) + 3 * sizeof(std::uint32_t));
}

} // namespace scree
