// Round trips and damage for stored solids.
#pragma once

#include "core/stored_types.h"
#include "solid/matter.h"
#include "support/random.h"
#include "support/results.h"
#include "world/snapshot/stored_solid.h"

namespace scree::test {

inline std::vector<std::byte> bytes_of(const Solid& solid) {
    ByteWriter out;
    out(solid);
    return out.take();
}

inline Result<Solid> solid_from(std::span<const std::byte> bytes, std::size_t max_memory = 1 << 26) {
    ByteReader in(bytes, max_memory);
    auto solid = in.read<Solid>();
    return in.finish().map([&] { return std::move(solid); });
}

/// All that a renderer, a collider or the stress solver can see of a solid.
inline std::vector<std::byte> looks_of(const Solid& solid) {
    ByteWriter out;
    out(solid.hash(), solid.parts().size(), matter_of(solid)->structure);
    for (PartId part = 0; part < solid.parts().size(); ++part) {
        if (const Part& shown = solid.parts()[part]; shown.mesh)
            out(part, *shown.mesh, shown.bounds);
        Hulls hulls;
        solid.append_hulls(part, hulls);
        out(hulls.points, hulls.ends);
    }
    return out.take();
}

} // namespace scree::test
