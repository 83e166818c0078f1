#include "render/land_maps.h"

#include "render/land_cover.h"

#include <glm/common.hpp>
#include <glm/ext/vector_uint4_sized.hpp>

namespace scree {
namespace {

constexpr int max_texels = 2560;

glm::vec4 relief_at(const LandSamples& land, int x, int z) {
    const auto span = [](int at, int count) { return at == 0 || at == count - 1 ? 1.0 : 2.0; };
    const glm::dvec2 per_cell((land.height(x + 1, z) - land.height(x - 1, z)) / span(x, land.columns),
                              (land.height(x, z + 1) - land.height(x, z - 1)) / span(z, land.rows));
    // How far the land rises all round, as a slope, near by and farther off.
    float hollow = 0;
    for (const int far : {2, 7, 24}) {
        const int dx = std::min({far, x, land.columns - 1 - x});
        const int dz = std::min({far, z, land.rows - 1 - z});
        const float around =
            land.height(x - dx, z) + land.height(x + dx, z) + land.height(x, z - dz) + land.height(x, z + dz);
        hollow += (around / 4 - land.height(x, z)) / static_cast<float>(far * land.frame.cell);
    }
    return {per_cell * land.frame.to_cells, hollow, 1};
}

gl::TextureDef covering(const LandSamples& land, gl::Unit unit, GLenum format, GLenum filter = GL_LINEAR) {
    return {unit, format, land.columns, land.rows, 0, GL_CLAMP_TO_EDGE, filter};
}

/// Premultiplied, so that the colours of clear pixels do not bleed into their neighbours.
gl::Texture overlay_texture(const Image* overlay, float anisotropy) {
    Image image = overlay ? *overlay : Image{1, 1, {0, 0, 0, 0}};
    for (std::size_t i = 0; i < image.rgba.size(); i += 4)
        for (std::size_t channel = i; channel < i + 3; ++channel)
            image.rgba[channel] = static_cast<std::uint8_t>(image.rgba[channel] * image.rgba[i + 3] / 255);
    gl::Texture texture({gl::Unit::overlay, GL_RGBA8, image.width, image.height, 0, GL_CLAMP_TO_EDGE});
    texture.write(GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data(), anisotropy);
    return texture;
}

} // namespace

LandSamples::LandSamples(const Ground& ground) : frame(ground.lattice(map_level)) {
    const Region map = ground.extent(map_level);
    const int stride = (std::max(map.columns, map.rows) + max_texels - 1) / max_texels;
    frame = LatticeFrame({frame.origin, ground.lattice(map_level).column_step * stride,
                          ground.lattice(map_level).row_step * stride});
    columns = (map.columns - 1) / stride + 1;
    rows = (map.rows - 1) / stride + 1;
    span = glm::dvec2(map.columns - 1, map.rows - 1) / static_cast<double>(stride);

    std::vector<float> row_heights(map.columns);
    std::vector<MaterialId> row_materials(map.columns);
    for (int z = 0; z < map.rows; z += stride) {
        const Region row{map_level, 0, z, map.columns, 1};
        (void)ground.read_map_heights(row, row_heights);
        (void)ground.read_materials(row, row_materials);
        for (int x = 0; x < map.columns; x += stride) {
            heights.push_back(row_heights[x]);
            materials.push_back(row_materials[x]);
        }
    }
}

// Sweeps the map away from the sun, one line at a time, carrying the height of the shadow's top.
std::vector<float> hill_sunlight(const LandSamples& land, glm::vec3 to_sun) {
    std::vector<float> light(land.heights.size(), 1);
    const float level = std::hypot(to_sun.x, to_sun.z);
    if (level < 0.01f)
        return light;
    const glm::vec2 cells_per_metre = land.frame.to_cells * glm::dvec2(to_sun.x / level, to_sun.z / level);
    const int axis = std::abs(cells_per_metre.x) > std::abs(cells_per_metre.y) ? 0 : 1;
    const float step = 1 / std::abs(cells_per_metre[axis]); // m from one line to the next
    const float drift = cells_per_metre[1 - axis] * step;
    const glm::ivec2 size(land.columns, land.rows);
    const glm::ivec2 stride(1, land.columns);
    const int width = size[1 - axis];

    // Three suns, one above another, make a penumbra that widens with distance.
    for (const float offset : {-0.03f, 0.0f, 0.03f}) {
        const float drop = step * (to_sun.y / level + offset);
        std::vector<float> last(width, -1e9f);
        std::vector<float> next(width);
        for (int n = 0; n < size[axis]; ++n) {
            const int line = cells_per_metre[axis] > 0 ? size[axis] - 1 - n : n;
            for (int i = 0; i < width; ++i) {
                const float from =
                    std::clamp(static_cast<float>(i) + drift, 0.0f, static_cast<float>(width - 1));
                const int left = static_cast<int>(from);
                const float top =
                    glm::mix(last[left], last[std::min(left + 1, width - 1)], glm::fract(from)) - drop;
                const int sample = line * stride[axis] + i * stride[1 - axis];
                light[sample] -= glm::smoothstep(0.0f, 0.25f * step, top - land.heights[sample]) / 3;
                next[i] = std::max(top, land.heights[sample]);
            }
            std::swap(last, next);
        }
    }
    return light;
}

LandMaps::LandMaps(const LandSamples& land, const LandCover& cover, glm::vec3 to_sun, float anisotropy)
    : frame_(land.frame), size_(land.columns, land.rows), span_(land.span),
      has_overlay_(cover.overlay() != nullptr), relief_(covering(land, gl::Unit::relief, GL_RGBA16F)),
      cover_(covering(land, gl::Unit::cover, GL_RGBA8)),
      holes_(covering(land, gl::Unit::holes, GL_R8, GL_NEAREST)),
      overlay_(overlay_texture(cover.overlay(), anisotropy)) {
    const std::vector<float> sunlight = hill_sunlight(land, to_sun);
    std::vector<glm::vec4> relief(land.heights.size());
    std::vector<glm::u8vec4> colors(land.heights.size());
    std::vector<std::uint8_t> holes(land.heights.size());
    for (int z = 0, i = 0; z < land.rows; ++z)
        for (int x = 0; x < land.columns; ++x, ++i) {
            relief[i] = relief_at(land, x, z);
            relief[i].w = sunlight[i];
            if (land.materials[i] == Ground::no_material && x < land.columns - 1 && z < land.rows - 1) {
                holes[i] = 255;
                has_holes_ = true;
            }
            const LandCover::Top& top = cover.at(x, z);
            colors[i] = glm::vec4(top.color.r, top.color.g, top.color.b, top.wetness) * 255.0f + 0.5f;
        }
    relief_.write(GL_RGBA, GL_FLOAT, relief.data(), anisotropy);
    cover_.write(GL_RGBA, GL_UNSIGNED_BYTE, colors.data(), anisotropy);
    holes_.write(GL_RED, GL_UNSIGNED_BYTE, holes.data());
}

void LandMaps::apply(const gl::Program& program, const Viewpoint& view) const {
    relief_.bind();
    cover_.bind();
    holes_.bind();
    overlay_.bind();
    program.set("land_span", glm::vec2(span_));
    program.set("has_overlay", has_overlay_ ? 1 : 0);
    program.set("to_land", glm::mat2(frame_.to_cells));
    program.set("land_eye", glm::vec2(frame_.cells(view.eye())));
    program.set("land_size", glm::vec2(size_));
    program.set("land_cell", static_cast<float>(frame_.cell));
    program.set("has_holes", has_holes_ ? 1 : 0);
}

} // namespace scree
