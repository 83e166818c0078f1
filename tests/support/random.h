// Seeded numbers for property tests.
#pragma once

#include "core/random.h"

namespace scree::test {

using scree::Random;

} // namespace scree::test
