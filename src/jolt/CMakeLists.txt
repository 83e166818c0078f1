include(${PROJECT_SOURCE_DIR}/cmake/jolt.cmake)

scree_layer(jolt USES world
    PUBLIC_HEADERS jolt.h jolt_debug.h jolt_snapshot.h jolt_vehicle.h
    SOURCES adapter.cpp adapter_state.cpp anatomy.cpp body_feed.cpp body_ids.cpp
            collision_damage.cpp frame.cpp frozen_bodies.cpp
            gait.cpp ground_collision.cpp
            ground_shape.cpp ground_wheel.cpp hull_merging.cpp part_shapes.cpp piece_motion.cpp
            piece_on_ground.cpp planet_frame.cpp
            ragdoll.cpp resting_loads.cpp solid_bodies.cpp solid_contacts.cpp vehicle.cpp
            vehicle_blade.cpp vehicle_engine.cpp vehicle_linkage.cpp vehicle_motors.cpp vehicle_rover.cpp
            vehicle_settings.cpp vehicle_tracks.cpp walker.cpp wheel_rig.cpp)
add_subdirectory(debug)
add_subdirectory(snapshot)
target_link_libraries(scree_jolt PUBLIC Jolt::Jolt)
# Jolt is built without type information, so classes that derive from its own must be too.
target_compile_options(scree_jolt PRIVATE $<IF:$<CXX_COMPILER_ID:MSVC>,/GR-,-fno-rtti>)
