#pragma once

#include <scree/world.h>

namespace scree {

/// Takes what `World::restore` has changed out of the next step's events, which are then just those that
/// first followed the snapshot. These bring a consumer from the last events to the world as it is now. They
/// hold until the next step or the next such call.
Events take_restored_changes(World& world);

} // namespace scree
