#include "render/solid_materials.h"

#include "render/noise_maps.h"

#include <array>

namespace scree {
namespace {

/// In the order of the constants in shaders/matter.glsl. Any other name is plain.
constexpr std::array<std::string_view, 10> patterns{"brick", "concrete", "stone", "plaster", "wood",
                                                    "tiles", "metal",    "floor", "rock",    "lava"};

glm::vec3 to_glm(Color color) {
    return {color.r, color.g, color.b};
}

} // namespace

SolidMaterials::SolidMaterials(Scenery scenery, float anisotropy)
    : scenery_(std::move(scenery)), anisotropy_(anisotropy), grain_(grain_map()) {}

void SolidMaterials::apply(const gl::Program& program, const Material& material) {
    const Image* image = scenery_.image_named ? scenery_.image_named(material.texture) : nullptr;
    if (image) {
        const auto [entry, fresh] = images_.try_emplace(
            material.texture, gl::TextureDef{.width = image->width, .height = image->height});
        if (fresh)
            entry->second.write(GL_RGBA, GL_UNSIGNED_BYTE, image->rgba.data(), anisotropy_);
        entry->second.bind();
    }
    grain_.bind();
    const auto* const pattern = image ? patterns.end() : std::ranges::find(patterns, material.texture);
    program.set("pattern", static_cast<int>(pattern - patterns.begin()));
    program.set("textured", image ? 1 : 0);
    program.set("outer_color", to_glm(material.color));
    program.set("inner_color", to_glm(material.inner_color.value_or(material.color)));
    program.set("has_inner_color", material.inner_color ? 1 : 0);
    program.set("wetness", material.wetness);
}

} // namespace scree
