// Roads and markings, as one picture over the terrain.
#pragma once

#include "io/maps/png_image.h"
#include "io/scene_def.h"

namespace scree {

/// The picture covers `size` m from `origin`. It is empty if there is no file and no line.
Result<Image> make_overlay(const ColoringDef& def, DVec2 origin, DVec2 size);

} // namespace scree
