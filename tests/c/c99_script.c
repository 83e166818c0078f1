// Calls that a C compiler has laid out. ground_test.cpp makes the same ones in C++.
#include "c99_script.h"

ScreeStatus run_c99_script(ScreeWorld* world) {
    ScreeWheelImprint wheel;
    ScreeEdit dig;
    ScreeBlast blast;
    if (scree_wheel_imprint_init(&wheel, sizeof wheel) < 0 || scree_edit_init(&dig, sizeof dig) < 0 ||
        scree_blast_init(&blast, sizeof blast) < 0)
        return SCREE_INTERNAL;
    wheel.from.position = (ScreeDVec3){10, 0.4, 10};
    wheel.to.position = (ScreeDVec3){10, 0.4, 11};
    wheel.load = 5000;
    dig.shape = (ScreeShape){.kind = SCREE_SHAPE_CAPSULE, .radius = 0.75f, .half_height = 0.25f};
    dig.pose.position = (ScreeDVec3){15, 0, 15};
    blast.center = (ScreeDVec3){20, 0, 20};
    blast.rim = 0.25f;
    if (scree_world_press_wheel(world, &wheel) < 0 || scree_world_apply_edit(world, &dig) < 0 ||
        scree_world_apply_blast(world, &blast) < 0)
        return SCREE_INTERNAL;
    return scree_world_step(world, 0.125, NULL);
}
