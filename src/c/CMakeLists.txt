scree_layer(c USES repair world
    PUBLIC_HEADERS scree.h
    SOURCES boundary.cpp event_arrays.cpp field_calls.cpp ground_calls.cpp handles.cpp host_executor.cpp
            input_calls.cpp maker_calls.cpp planet_calls.cpp reader.cpp snapshot_calls.cpp solid_calls.cpp
            stream_calls.cpp world_calls.cpp writer.cpp)
set_target_properties(scree_c PROPERTIES CXX_VISIBILITY_PRESET default)

# scree::c_shared is the same with every layer under it linked in. Its ABI is never broken, so its version
# stays 1.
add_library(scree_c_shared SHARED $<TARGET_OBJECTS:scree_c>)
add_library(scree::c_shared ALIAS scree_c_shared)
set_target_properties(scree_c_shared PROPERTIES OUTPUT_NAME scree_c ARCHIVE_OUTPUT_NAME scree_c_shared
    SOVERSION 1 LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
target_include_directories(scree_c_shared INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_BINARY_DIR}/headers>)
target_link_libraries(scree_c_shared PRIVATE scree::repair scree::world)

# The linker is told what to export, so the header needs no macro that a binding generator could trip on.
set(header ${PROJECT_SOURCE_DIR}/include/scree/scree.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} text)
string(REGEX MATCHALL " scree_[a-z_]+\\(" functions "${text}")
list(TRANSFORM functions REPLACE "[ (]" "")
set_target_properties(scree_c PROPERTIES SCREE_FUNCTIONS "${functions}")
if(WIN32)
    list(JOIN functions "\n" lines)
    file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${lines}\n")
    target_sources(scree_c_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
elseif(APPLE)
    target_link_options(scree_c_shared PRIVATE "LINKER:-exported_symbol,_scree_*")
else()
    file(CONFIGURE OUTPUT exports.map CONTENT "{ global: scree_*; local: *; };\n")
    target_link_options(scree_c_shared PRIVATE
                        "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/exports.map")
endif()
