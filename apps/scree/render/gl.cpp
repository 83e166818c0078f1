#include "render/gl.h"

#include "core/fail.h"

#include <algorithm>
#include <array>
#include <string>

namespace scree::gl {
namespace {

/// In the order of `Unit`.
constexpr std::array sampler_names{"noise_map",     "clod_map",       "relief_map", "cover_map",
                                   "hole_map",      "overlay_map",    "height_map", "rut_shape_map",
                                   "rut_paint_map", "rut_grain_map",  "shadow_map", "albedo_map",
                                   "grain_map",     "stress_map",     "traced_map", "depth_map",
                                   "openness_map",  "cave_index_map", "cave_map"};

struct Stage {
    GLenum type;
    std::string_view macro;
};
constexpr std::array<Stage, 3> stages{
    {{GL_VERTEX_SHADER, "VERTEX"}, {GL_GEOMETRY_SHADER, "GEOMETRY"}, {GL_FRAGMENT_SHADER, "FRAGMENT"}}};

Result<> attach_stage(GLuint program, const Stage& stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage.type);
    const std::string heading = fmt::format("#version 410 core\n#define {}\n", stage.macro);
    const std::array pieces{heading.c_str(), source.c_str()};
    glShaderSource(shader, pieces.size(), pieces.data(), nullptr);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 2048> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    if (compiled == 0)
        return fail(ErrorCode::system, "{}", log.data());
    return {};
}

bool has_extension(std::string_view name) {
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; ++i)
        if (name == reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i)))
            return true;
    return false;
}

} // namespace

void attribute(GLuint location, int components, GLenum type, std::size_t stride, std::size_t offset,
               bool per_instance) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset into a buffer as a pointer.
    const auto* pointer = reinterpret_cast<const void*>(offset);
    glEnableVertexAttribArray(location);
    if (type == GL_INT)
        glVertexAttribIPointer(location, components, type, static_cast<GLsizei>(stride), pointer);
    else
        glVertexAttribPointer(location, components, type, GL_FALSE, static_cast<GLsizei>(stride), pointer);
    glVertexAttribDivisor(location, per_instance ? 1 : 0);
}

Texture::Texture(const TextureDef& def) : def_(def) {
    bind();
    const auto internal = static_cast<GLint>(def.format);
    const GLenum format = def.format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_COMPONENT : GL_RGBA;
    if (const int slices = std::max(def.layers, def.depth); slices > 0)
        glTexImage3D(target(), 0, internal, def.width, def.height, slices, 0, format, GL_FLOAT, nullptr);
    else
        glTexImage2D(target(), 0, internal, def.width, def.height, 0, format, GL_FLOAT, nullptr);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T, GL_TEXTURE_WRAP_R})
        glTexParameteri(target(), axis, static_cast<GLint>(def.wrap));
    for (const GLenum direction : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(target(), direction, static_cast<GLint>(def.filter));
}

GLenum Texture::target() const {
    if (def_.depth > 0)
        return GL_TEXTURE_3D;
    return def_.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D;
}

void Texture::bind() const {
    glActiveTexture(GL_TEXTURE0 + static_cast<GLenum>(def_.unit));
    glBindTexture(target(), name());
}

void Texture::write(GLenum channels, GLenum type, const void* texels, float anisotropy) const {
    bind();
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (def_.depth > 0)
        glTexSubImage3D(target(), 0, 0, 0, 0, def_.width, def_.height, def_.depth, channels, type, texels);
    else
        glTexSubImage2D(target(), 0, 0, 0, def_.width, def_.height, channels, type, texels);
    if (def_.filter == GL_NEAREST)
        return;
    glGenerateMipmap(target());
    glTexParameteri(target(), GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    if (anisotropy > 1 && has_extension("GL_EXT_texture_filter_anisotropic"))
        glTexParameterf(target(), GL_TEXTURE_MAX_ANISOTROPY, anisotropy);
}

void Texture::write_square(int x, int y, int layer, int size, GLenum channels, const float* texels) const {
    bind();
    glTexSubImage3D(target(), 0, x, y, layer, size, size, 1, channels, GL_FLOAT, texels);
}

void Texture::write_cube(glm::ivec3 first, int size, GLenum channels, const float* texels) const {
    bind();
    glTexSubImage3D(target(), 0, first.x, first.y, first.z, size, size, size, channels, GL_FLOAT, texels);
}

void Texture::clear() const {
    const Framebuffer framebuffer;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.name());
    glClearColor(0, 0, 0, 0);
    for (int layer = 0; layer < def_.layers; ++layer) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, name(), 0, layer);
        glClear(GL_COLOR_BUFFER_BIT);
    }
}

Result<Program> Program::create(std::string_view name, std::initializer_list<std::string_view> uses,
                                std::string_view defines) {
    std::string source(defines);
    for (const std::string_view shared : uses)
        source += shader_source(shared);
    source.append("#line 1\n").append(shader_source(name));

    Program program;
    program.name_ = glCreateProgram();
    const std::string place = fmt::format("the OpenGL driver rejects {}.glsl", name);
    for (const Stage& stage : stages) {
        if (stage.type == GL_GEOMETRY_SHADER &&
            shader_source(name).find(stage.macro) == std::string_view::npos)
            continue;
        if (const auto attached = attach_stage(program.name_, stage, source); !attached)
            return fail_in(place, attached.error());
    }
    glLinkProgram(program.name_);
    GLint linked = 0;
    glGetProgramiv(program.name_, GL_LINK_STATUS, &linked);
    if (linked == 0) {
        std::array<char, 2048> log{};
        glGetProgramInfoLog(program.name_, log.size(), nullptr, log.data());
        return fail(ErrorCode::system, "{}: {}", place, log.data());
    }

    program.use();
    for (int unit = 0; const char* sampler : sampler_names)
        program.set(sampler, unit++);
    return program;
}

void Program::set(const char* uniform, int value) const {
    glUniform1i(glGetUniformLocation(name_, uniform), value);
}
void Program::set(const char* uniform, float value) const {
    glUniform1f(glGetUniformLocation(name_, uniform), value);
}
void Program::set(const char* uniform, glm::ivec2 value) const {
    glUniform2iv(glGetUniformLocation(name_, uniform), 1, &value[0]);
}
void Program::set(const char* uniform, glm::ivec3 value) const {
    glUniform3iv(glGetUniformLocation(name_, uniform), 1, &value[0]);
}
void Program::set(const char* uniform, glm::vec2 value) const {
    glUniform2fv(glGetUniformLocation(name_, uniform), 1, &value[0]);
}
void Program::set(const char* uniform, glm::vec3 value) const {
    glUniform3fv(glGetUniformLocation(name_, uniform), 1, &value[0]);
}
void Program::set(const char* uniform, glm::vec4 value) const {
    glUniform4fv(glGetUniformLocation(name_, uniform), 1, &value[0]);
}
void Program::set(const char* uniform, const glm::mat2& value) const {
    glUniformMatrix2fv(glGetUniformLocation(name_, uniform), 1, GL_FALSE, &value[0][0]);
}
void Program::set(const char* uniform, const glm::mat4& value) const {
    set(uniform, std::span(&value, 1));
}
void Program::set(const char* uniform, std::span<const glm::mat4> values) const {
    glUniformMatrix4fv(glGetUniformLocation(name_, uniform), static_cast<GLsizei>(values.size()), GL_FALSE,
                       &values[0][0][0]);
}

bool is_software() {
    const std::string_view renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    return std::ranges::any_of(
        std::array{"llvmpipe", "softpipe", "SwiftShader", "Software"},
        [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

} // namespace scree::gl
