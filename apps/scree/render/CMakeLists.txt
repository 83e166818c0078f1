find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_package(glm CONFIG REQUIRED)
find_package(imgui CONFIG REQUIRED)
find_package(Threads REQUIRED)

file(GLOB shaders CONFIGURE_DEPENDS shaders/*.glsl)
add_custom_command(
    OUTPUT shader_source.cpp
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders -DOUTPUT=shader_source.cpp -P
            ${CMAKE_CURRENT_SOURCE_DIR}/embed_shaders.cmake
    DEPENDS ${shaders} embed_shaders.cmake
    VERBATIM)

scree_layer(render USES scene SOURCES
    blasts.cpp
    cave_light.cpp
    cave_pass.cpp
    cave_volume.cpp
    cave_wall.cpp
    chart_ruts.cpp
    crumb_pass.cpp
    debug_overlay.cpp
    field_overlay.cpp
    forest.cpp
    framing.cpp
    gl.cpp
    headless_context.cpp
    land_cover.cpp
    land_maps.cpp
    legend_stamp.cpp
    line_pass.cpp
    map_rim.cpp
    model_pass.cpp
    models/blade_look.cpp
    models/buggy_body.cpp
    models/coachwork.cpp
    models/dozer_body.cpp
    models/figure_model.cpp
    models/lorry_body.cpp
    models/model_builder.cpp
    models/prop_model.cpp
    models/rocker_bogie_look.cpp
    models/rover_body.cpp
    models/running_gear.cpp
    models/track_look.cpp
    models/truck_body.cpp
    models/vehicle_look.cpp
    noise_maps.cpp
    occlusion_pass.cpp
    patch_store.cpp
    planet_pass.cpp
    render_target.cpp
    renderer.cpp
    rut_clipmap.cpp
    rut_pyramid.cpp
    scene_look.cpp
    screenshot.cpp
    shadow_maps.cpp
    solid_materials.cpp
    solid_meshes.cpp
    solid_pass.cpp
    spray.cpp
    spray_pass.cpp
    terrain_mesh.cpp
    traced_pass.cpp
    viewpoint.cpp
    ${CMAKE_CURRENT_BINARY_DIR}/shader_source.cpp)
target_link_libraries(scree_render PUBLIC OpenGL::OpenGL glm::glm-header-only
                      PRIVATE OpenGL::EGL imgui::imgui Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(headless_context.cpp PROPERTIES COMPILE_DEFINITIONS
                            SCREE_SPARE_MESA="${PROJECT_SOURCE_DIR}/.tools/mesa")
