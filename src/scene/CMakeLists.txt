scree_layer(scene USES io jolt
    SOURCES edit_script.cpp landforms.cpp overlay.cpp paint.cpp scene_setup.cpp scene_step.cpp walk_plan.cpp
            soil_bin.cpp
            autopilot.cpp driver.cpp physics.cpp placement.cpp props.cpp scene.cpp terrain.cpp)
