# cmake -DFOLDER=shaders -DOUTPUT=file.cpp -P embed_shaders.cmake
# Writes the definition of scree::gl::shader_source, so that the program needs no files beside it.

file(GLOB shaders ${FOLDER}/*.glsl)
set(cases "")
foreach(shader ${shaders})
    cmake_path(GET shader STEM name)
    file(READ ${shader} text)
    string(APPEND cases "    if (name == \"${name}\")\n        return R\"glsl(${text})glsl\";\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>

namespace scree::gl {
std::string_view shader_source(std::string_view name) {
${cases}    return {};
}
}
")
