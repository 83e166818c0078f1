find_package(glfw3 3.4 CONFIG REQUIRED)
find_package(imgui CONFIG REQUIRED)

scree_layer(sandbox USES render SOURCES
    camera_rig.cpp
    controls.cpp
    debug_panel.cpp
    graph_editor.cpp
    live_picture.cpp
    overlays.cpp
    panel.cpp
    quick_save.cpp
    reload.cpp
    replay_window.cpp
    sandbox.cpp
    scene_menu.cpp
    scene_view.cpp
    soil_editor.cpp
    theme.cpp
    timeline.cpp
    transport.cpp
    weapon_picker.cpp
    window.cpp)
target_link_libraries(scree_sandbox PRIVATE glfw imgui::imgui)
target_compile_definitions(scree_sandbox PRIVATE GLFW_INCLUDE_NONE)
