// Changing a solid's kind, for a change that its own kind cannot hold.
#pragma once

#include "solid/matter.h"

namespace scree {

/// Nothing if there is no need. The volume shifts a little, which `damage` records. A hit has been sized.
std::optional<Solid> recast(const Solid& solid, const Edit& edit, const SolidContext& context,
                            Damage& damage);
std::optional<Solid> recast(const Solid& solid, const Hit& hit, const SolidContext& context, Damage& damage);

} // namespace scree
