scree_layer(scene USES io jolt
    SOURCES autopilot.cpp blocks.cpp brush.cpp driver.cpp edit_script.cpp field_expression.cpp landforms.cpp
            material_shelf.cpp models.cpp overlay.cpp paint.cpp physics.cpp piece_watch.cpp placement.cpp
            props.cpp scene.cpp scene_setup.cpp scene_solids.cpp scene_step.cpp soil_bin.cpp solid_maker.cpp
            terrain.cpp walk_plan.cpp)
