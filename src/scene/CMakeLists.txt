find_package(Threads REQUIRED)

scree_layer(scene USES io jolt
    SOURCES autopilot.cpp blocks.cpp brush.cpp driver.cpp edit_script.cpp field_expression.cpp landforms.cpp
            liquid.cpp material_shelf.cpp models.cpp navigator.cpp overlay.cpp paint.cpp patch_preparer.cpp
            physics.cpp piece_watch.cpp placement.cpp player_plan.cpp props.cpp scars.cpp scene.cpp
            scene_lines.cpp scene_planet.cpp scene_setup.cpp scene_solids.cpp scene_step.cpp scene_travel.cpp
            soil_bin.cpp solid_maker.cpp stage.cpp terrain.cpp tunnels.cpp walk_plan.cpp)
target_link_libraries(scree_scene PUBLIC Threads::Threads)
add_subdirectory(recording)
add_subdirectory(saves)
add_subdirectory(snapshot)
add_subdirectory(soak)
