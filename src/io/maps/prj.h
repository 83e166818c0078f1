// The units and the body in a .prj file: well-known text of either version, or ArcInfo's older keywords.
#pragma once

#include "io/maps/georeference.h"

#include <string_view>

namespace scree {

/// Nothing if the text describes no horizontal system.
std::optional<CoordinateSystem> system_from_prj(std::string_view text);

bool is_well_known_text(std::string_view text);

} // namespace scree
