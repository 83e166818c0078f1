// OpenGL 4.1 objects that free themselves. Each needs its context to be current for as long as it lives.
#pragma once

#include <scree/math.h>
#include <scree/result.h>

#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <glm/mat2x2.hpp>
#include <glm/mat4x4.hpp>

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>

namespace scree::gl {

template <auto Generate, auto Delete>
class Object {
public:
    Object() { Generate(1, &name_); }
    Object(Object&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Object& operator=(Object&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Object() { Delete(1, &name_); }

    GLuint name() const { return name_; }

private:
    GLuint name_ = 0;
};
using Buffer = Object<glGenBuffers, glDeleteBuffers>;
using VertexArray = Object<glGenVertexArrays, glDeleteVertexArrays>;
using Framebuffer = Object<glGenFramebuffers, glDeleteFramebuffers>;
using Renderbuffer = Object<glGenRenderbuffers, glDeleteRenderbuffers>;

/// Binds `buffer` and replaces what it holds.
template <class Range>
void fill(const Buffer& buffer, GLenum target, const Range& values, GLenum usage = GL_STATIC_DRAW) {
    glBindBuffer(target, buffer.name());
    glBufferData(target, static_cast<GLsizeiptr>(std::span(values).size_bytes()), values.data(), usage);
}

/// Feeds a shader input from the bound buffer. Only GL_INT arrives as integers.
void attribute(GLuint location, int components, GLenum type, std::size_t stride, std::size_t offset,
               bool per_instance = false);

/// Every sampler has a unit of its own, so a texture is bound once for all programs.
enum class Unit : std::uint8_t {
    noise,
    clods,
    relief,
    cover,
    holes,
    overlay,
    heights,
    rut_shape,
    rut_paint,
    rut_grain,
    shadow,
    albedo,
    grain,
    stress,
    traced,
    depth,
    openness,
    cave_index,
    caves,
};

struct TextureDef {
    Unit unit = Unit::albedo;
    GLenum format = GL_RGBA8;
    int width = 1, height = 1;
    int layers = 0; ///< 0 for a plain texture, otherwise an array.
    GLenum wrap = GL_REPEAT;
    GLenum filter = GL_LINEAR;
    int depth = 0; ///< More than 0 for a volume.
};

class Texture {
public:
    /// Its texels are undefined until they are written.
    explicit Texture(const TextureDef& def);

    void bind() const;
    /// Fills a plain texture or a volume, and makes its mipmaps.
    void write(GLenum channels, GLenum type, const void* texels, float anisotropy = 1) const;
    /// Fills a square of one layer of an array.
    void write_square(int x, int y, int layer, int size, GLenum channels, const float* texels) const;
    /// Fills a cube of a volume.
    void write_cube(glm::ivec3 first, int size, GLenum channels, const float* texels) const;
    /// Zeroes every layer of an array.
    void clear() const;
    GLuint name() const { return object_.name(); }

private:
    GLenum target() const;

    Object<glGenTextures, glDeleteTextures> object_;
    TextureDef def_;
};

class Program {
public:
    Program() = default;
    /// Builds shaders/`name`.glsl, which holds all its stages, after the shared files that it `uses`.
    static Result<Program> create(std::string_view name, std::initializer_list<std::string_view> uses,
                                  std::string_view defines);
    Program(Program&& other) noexcept : name_(std::exchange(other.name_, 0)) {}
    Program& operator=(Program&& other) noexcept {
        std::swap(name_, other.name_);
        return *this;
    }
    ~Program() { glDeleteProgram(name_); }

    void use() const { glUseProgram(name_); }

    // These act on the program in use, and ignore a uniform that it lacks.
    void set(const char* uniform, int value) const;
    void set(const char* uniform, float value) const;
    void set(const char* uniform, glm::ivec2 value) const;
    void set(const char* uniform, glm::ivec3 value) const;
    void set(const char* uniform, glm::vec2 value) const;
    void set(const char* uniform, glm::vec3 value) const;
    void set(const char* uniform, glm::vec4 value) const;
    void set(const char* uniform, const glm::mat2& value) const;
    void set(const char* uniform, const glm::mat4& value) const;
    void set(const char* uniform, std::span<const glm::mat4> values) const;

private:
    GLuint name_ = 0;
};

/// The text of shaders/`name`.glsl. The build generates this function.
std::string_view shader_source(std::string_view name);

/// Whether the current context draws on the CPU.
bool is_software();

template <class T>
glm::vec<3, T> to_glm(BasicVec3<T> v) {
    return {v.x, v.y, v.z};
}
inline glm::dvec2 to_glm(DVec2 v) {
    return {v.x, v.z};
}

} // namespace scree::gl
