// The widgets that tune a soil: its graphs or its Bekker values, whichever its model uses.
#pragma once

#include <scree/soil.h>

namespace scree {

/// Returns whether the user changed it. The result may be impossible.
bool edit_soil(Soil& soil);

} // namespace scree
