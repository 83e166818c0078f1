#pragma once

#include <scree/scree.h>

#ifdef __cplusplus
extern "C" {
#endif

ScreeStatus run_c99_script(ScreeWorld* world);

#ifdef __cplusplus
}
#endif
