#pragma once

#include "soil/stroke.h"
#include "soil/workspace.h"

namespace scree {

/// Presses the window down to a wheel that the contact query has already seated: behind its lowest point if
/// it rolls, and all over if it does not.
void cut_furrow(const Furrow& furrow, Workspace& work, StrokeResult& result, bool scalar);

} // namespace scree
