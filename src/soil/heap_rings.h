#pragma once

#include "soil/soil_table.h"
#include "soil/stroke.h"
#include "soil/workspace.h"

namespace scree {

/// Shares what the stroke removed, less what the soil compacts, among the rings round its patch. The lane
/// that the wheel rolls in stays clear, unless it spins and throws soil there.
void heap_rings(const Stroke& stroke, const SoilTable& soil, Workspace& work, StrokeResult& result,
                bool scalar);

} // namespace scree
