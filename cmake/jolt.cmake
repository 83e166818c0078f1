# Finds Jolt, and makes its CMake target agree with the library that was really built.
#
# A packaged Jolt is usually its Distribution configuration, which has no profiler, debug renderer or
# asserts. Its target still switches them on for Release and Debug consumers, which then fail to link.

find_package(Jolt CONFIG REQUIRED GLOBAL)

get_target_property(jolt_configurations Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(jolt_configurations STREQUAL "DISTRIBUTION")
    get_target_property(jolt_definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER jolt_definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${jolt_definitions};JPH_NO_DEBUG")
endif()
