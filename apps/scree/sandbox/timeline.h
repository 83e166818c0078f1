// The bar at the bottom of a replay's window, and the keys that do the same.
#pragma once

#include "sandbox/transport.h"

namespace scree {

void read_transport_keys(Transport& transport, const Recording& recording);
/// In pixels, with its margin.
float timeline_height();
void draw_timeline(Transport& transport, const Replay& replay, bool takes_mouse);

} // namespace scree
