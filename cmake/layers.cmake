# The compiler settings that every target shares, and the function that declares a layer.

function(scree_compile_options target)
    set_property(GLOBAL APPEND PROPERTY SCREE_TARGETS ${target})
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR
                                               ${SCREE_WARNINGS_AS_ERRORS})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise)
    else()
        # A fused multiply-add rounds once, not twice, so it would change the state hash.
        target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                               -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers)
    endif()
endfunction()

# The same for a target in C, which is held to strict C99.
function(scree_c_compile_options target)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR
                                               ${SCREE_WARNINGS_AS_ERRORS})
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise)
    else()
        target_compile_options(${target} PRIVATE -ffp-contract=off -pedantic-errors -Wall -Wextra -Wshadow
                               -Wconversion -Wstrict-prototypes)
    endif()
endfunction()

# Writes a one-line header at `stub` that includes `header`.
function(scree_forward_header header stub)
    cmake_path(GET stub PARENT_PATH folder)
    file(RELATIVE_PATH relative ${folder} ${header})
    file(CONFIGURE OUTPUT ${stub} CONTENT "#include \"${relative}\"\n")
endfunction()

# scree_layer(NAME SOURCES file... [PUBLIC_HEADERS file...] [USES layer...])
#
# Makes the library scree::NAME from the current folder. Neither include/ nor src/ is on any include
# path: a layer sees, through forwarding headers, only itself and what it USES, so an include that
# breaks the layering does not compile.
function(scree_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC_HEADERS;USES")
    set(view ${CMAKE_CURRENT_BINARY_DIR}/headers)
    foreach(header ${arg_PUBLIC_HEADERS})
        scree_forward_header(${PROJECT_SOURCE_DIR}/include/scree/${header} ${view}/scree/${header})
    endforeach()
    file(GLOB_RECURSE private_headers CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.h)
    foreach(header ${private_headers})
        scree_forward_header(${CMAKE_CURRENT_SOURCE_DIR}/${header} ${view}/${name}/${header})
    endforeach()

    list(TRANSFORM arg_PUBLIC_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/scree/)
    add_library(scree_${name} STATIC ${arg_SOURCES})
    add_library(scree::${name} ALIAS scree_${name})
    set_target_properties(scree_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name}
                                                   PUBLIC_HEADER "${arg_PUBLIC_HEADERS}")
    target_include_directories(scree_${name} PUBLIC $<BUILD_INTERFACE:${view}>)
    list(TRANSFORM arg_USES PREPEND scree::)
    target_link_libraries(scree_${name} PUBLIC ${arg_USES})
    scree_compile_options(scree_${name})
    if(NOT MSVC)
        # Lets the compiler inline calls within a position-independent library.
        target_compile_options(scree_${name} PRIVATE -fno-semantic-interposition)
    endif()
endfunction()

# Lets a layer's kernels be compiled once for each instruction set. See core/simd.h.
function(scree_use_highway target)
    find_package(hwy CONFIG REQUIRED)
    target_link_libraries(${target} PRIVATE hwy::hwy)
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    # Kernels are 8 lanes wide, so AVX-512 would add build time and no speed. Ruling out the emulated
    # vectors makes the fallback true scalar code. Vectors of no fixed size cannot be members of a struct.
    set(unsized HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)
    target_compile_definitions(${target} PRIVATE HWY_COMPILE_ALL_ATTAINABLE HWY_BROKEN_EMU128=1
                               "HWY_DISABLED_TARGETS=((HWY_AVX2-1)|HWY_SSSE3|HWY_SSE4|${unsized})")
endfunction()
