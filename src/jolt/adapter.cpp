#include <scree/world.h>
