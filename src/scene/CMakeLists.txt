scree_layer(scene USES io jolt
    SOURCES autopilot.cpp driver.cpp edit_script.cpp landforms.cpp overlay.cpp paint.cpp physics.cpp
            placement.cpp props.cpp scene.cpp scene_setup.cpp scene_step.cpp soil_bin.cpp terrain.cpp
            walk_plan.cpp)
