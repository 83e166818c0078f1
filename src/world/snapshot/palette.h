// A world's soils and materials. They seldom change, so snapshots share them.
#pragma once

#include "core/archive.h"
#include "core/sharing.h"

#include <scree/soil.h>

namespace scree {

struct Palette {
    void save(ByteWriter& out) const;
    void load(ByteReader& in);

    std::vector<Soil> soils;
    std::vector<Material> materials; ///< By id, so those of the soils' layers come first.
    HashMemo hash{};
};

} // namespace scree
