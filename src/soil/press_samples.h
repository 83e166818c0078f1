#pragma once

#include "soil/soil_table.h"
#include "soil/stroke.h"
#include "soil/workspace.h"

namespace scree {

/// Lowers one pose of the stroke into the window until it has swept out its displacement, and pushes the
/// samples inside it toward its surface: less where the soil has hardened, and never through the floor.
void press_samples(const Stroke& stroke, int pose, std::span<const SoilTable> soils, Workspace& work,
                   StrokeResult& result, bool scalar);

} // namespace scree
