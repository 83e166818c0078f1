#include "render/noise_maps.h"

#include "core/hash.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <vector>

namespace scree {
namespace {

constexpr int size = 256;
using Field = std::vector<float>;

int wrapped(int x, int y) {
    return (y & (size - 1)) * size + (x & (size - 1));
}

float unit_random(int x, int y, int seed) {
    return static_cast<float>(Hasher().add(pack_pair(x, y)).add(seed).value() >> 40) * 0x1p-24f;
}

/// Adds gradient noise that repeats after `cells` cells.
void add_octave(Field& field, int cells, float weight, int seed) {
    std::vector<glm::vec2> gradients(static_cast<std::size_t>(cells) * cells);
    for (int i = 0; i < cells * cells; ++i) {
        const float angle = radians(360.0f) * unit_random(i, cells, seed);
        gradients[i] = {std::cos(angle), std::sin(angle)};
    }
    // Octaves that shared their lattice points would all be zero there.
    const glm::vec2 shift(unit_random(cells, 1, seed + 9), unit_random(cells, 2, seed + 9));
    for (int i = 0; i < size * size; ++i) {
        const glm::vec2 point = glm::vec2(glm::ivec2(i % size, i / size) * cells) / float{size} + shift;
        const glm::ivec2 cell(point);
        const glm::vec2 part = point - glm::vec2(cell);
        const auto corner = [&](int x, int y) {
            return glm::dot(gradients[(cell.y + y) % cells * cells + (cell.x + x) % cells],
                            part - glm::vec2(x, y));
        };
        const glm::vec2 blend = part * part * part * (part * (part * 6.0f - 15.0f) + 10.0f);
        field[i] += weight * glm::mix(glm::mix(corner(0, 0), corner(1, 0), blend.x),
                                      glm::mix(corner(0, 1), corner(1, 1), blend.x), blend.y);
    }
}

/// Gives a field a mean of 0.5 and a standard deviation of 1/6.
Field standardized(Field field) {
    double sum = 0;
    double squares = 0;
    for (const float value : field) {
        sum += value;
        squares += value * value;
    }
    const double mean = sum / static_cast<double>(field.size());
    const double deviation = std::sqrt(squares / static_cast<double>(field.size()) - mean * mean);
    for (float& value : field)
        value = static_cast<float>(0.5 + (value - mean) / (6 * deviation));
    return field;
}

Field fractal(int first_cells, float persistence, int seed) {
    Field field(size * size);
    float weight = 1;
    for (int cells = first_cells; cells <= size / 2; cells *= 2) {
        add_octave(field, cells, weight, seed);
        weight *= persistence;
    }
    return standardized(std::move(field));
}

/// Domes with ragged outlines, many small and a few large, on a rough bed.
Field lumps() {
    const Field rough = fractal(16, 0.6f, 3);
    Field field(size * size);
    for (int lump = 0; lump < 2400; ++lump) {
        const float radius = 2 + 9 * std::pow(unit_random(lump, 0, 4), 9.0f);
        const glm::ivec2 center(unit_random(lump, 1, 4) * size, unit_random(lump, 2, 4) * size);
        const int reach = static_cast<int>(radius * 1.5f) + 1;
        for (int y = -reach; y <= reach; ++y)
            for (int x = -reach; x <= reach; ++x) {
                const int i = wrapped(center.x + x, center.y + y);
                const float out = glm::length(glm::vec2(x, y)) / radius * (0.55f + rough[i]);
                field[i] = std::max(field[i], 0.6f * radius * (1 - out * out));
            }
    }
    for (int i = 0; i < size * size; ++i)
        field[i] += 3.5f * rough[i];
    return standardized(std::move(field));
}

void write(const gl::Texture& texture, const Field& height, const Field& other, float anisotropy) {
    Field slope_x(size * size);
    Field slope_y(size * size);
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x) {
            slope_x[wrapped(x, y)] = height[wrapped(x + 1, y)] - height[wrapped(x - 1, y)];
            slope_y[wrapped(x, y)] = height[wrapped(x, y + 1)] - height[wrapped(x, y - 1)];
        }
    slope_x = standardized(std::move(slope_x));
    slope_y = standardized(std::move(slope_y));
    std::vector<glm::vec4> texels(size * size);
    for (int i = 0; i < size * size; ++i)
        texels[i] = {height[i], slope_x[i], slope_y[i], other[i]};
    texture.write(GL_RGBA, GL_FLOAT, texels.data(), anisotropy);
}

constexpr int grain_size = 64;
constexpr int grain_texels = grain_size * grain_size * grain_size;

/// The index of the texel that lies `steps` along an axis of the grain from another.
int stepped(int texel, int axis, int steps) {
    const int shift = 6 * axis;
    const int mask = (grain_size - 1) << shift;
    return (texel & ~mask) | ((texel + steps * (1 << shift)) & mask);
}

/// White noise, blurred by a tent along each axis, is smooth and has no lattice to show.
Field blurred_noise(int radius) {
    Field field(grain_texels);
    for (int i = 0; i < grain_texels; ++i)
        field[i] = unit_random(i, radius, 6) - 0.5f;
    Field next(grain_texels);
    for (int pass = 0; pass < 6; ++pass) {
        for (int i = 0; i < grain_texels; ++i) {
            const int axis = pass % 3;
            if (const int before = stepped(i, axis, -1); before < i) {
                next[i] =
                    next[before] + field[stepped(i, axis, radius)] - field[stepped(before, axis, -radius)];
                continue;
            }
            next[i] = 0;
            for (int step = -radius; step <= radius; ++step)
                next[i] += field[stepped(i, axis, step)];
        }
        field.swap(next);
    }
    return standardized(std::move(field));
}

} // namespace

gl::Texture grain_map() {
    Field value(grain_texels);
    for (const auto& [radius, weight] : {std::pair{1, 0.6f}, {2, 0.55f}, {5, 0.8f}}) {
        const Field octave = blurred_noise(radius);
        for (int i = 0; i < grain_texels; ++i)
            value[i] += weight * octave[i];
    }
    value = standardized(std::move(value));
    std::vector<glm::vec4> texels(grain_texels);
    for (int i = 0; i < grain_texels; ++i) {
        const auto slope = [&](int axis) { return value[stepped(i, axis, -1)] - value[stepped(i, axis, 1)]; };
        texels[i] = {0.5f + 1.4f * glm::vec3(slope(0), slope(1), slope(2)), value[i]};
    }
    gl::Texture texture(
        {.unit = gl::Unit::grain, .width = grain_size, .height = grain_size, .depth = grain_size});
    texture.write(GL_RGBA, GL_FLOAT, texels.data());
    return texture;
}

NoiseMaps::NoiseMaps(float anisotropy, bool precise)
    : noise_({gl::Unit::noise, static_cast<GLenum>(precise ? GL_RGBA16 : GL_RGBA8), size, size}),
      clods_({.unit = gl::Unit::clods, .width = size, .height = size}) {
    write(noise_, fractal(4, 0.52f, 1), fractal(4, 0.66f, 2), anisotropy);
    write(clods_, lumps(), fractal(32, 0.9f, 5), anisotropy);
}

void NoiseMaps::bind() const {
    noise_.bind();
    clods_.bind();
}

} // namespace scree
