#include <scree/ground.h>
