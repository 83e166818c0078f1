#include "render/field_overlay.h"

namespace scree {
namespace {

constexpr int quads = 128; // Along each side, as in shaders/fields.glsl.

gl::TextureDef samples_of(const PatchMap& field, gl::Unit unit, GLenum format) {
    return {unit, format, field.size, field.size, 0, GL_CLAMP_TO_EDGE, GL_NEAREST};
}

} // namespace

FieldOverlay::Field::Field(const PatchMap& field)
    : frame(field.frame), layout(field.first.x, field.first.z, field.cell, field.size),
      heights(samples_of(field, gl::Unit::relief, GL_R32F)),
      holes(samples_of(field, gl::Unit::holes, GL_R8)) {
    heights.write(GL_RED, GL_FLOAT, field.heights.data());
    holes.write(GL_RED, GL_UNSIGNED_BYTE, field.holes.data());
}

void FieldOverlay::draw(const gl::Program& program, const Viewpoint& view, const Planet& planet,
                        PatchId center, bool thorough) {
    std::vector<PatchId> patches = neighbors_of(center);
    patches.insert(patches.begin(), center);
    std::erase_if(fields_, [&](const auto& entry) { return std::ranges::count(patches, entry.first) == 0; });

    glBindVertexArray(no_vertices_.name());
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    bool may_build = true;
    for (int number = 0; std::cmp_less(number, patches.size()); ++number) {
        const PatchId patch = patches[number];
        if (!fields_.contains(patch) && !std::exchange(may_build, thorough))
            continue;
        if (!fields_.contains(patch))
            fields_.try_emplace(patch, *planet.map_of(patch));
        const Field& field = fields_.at(patch);
        field.heights.bind();
        field.holes.bind();
        program.set("to_world", view.relative(field.frame));
        program.set("field_layout", field.layout);
        program.set("field_number", number);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 2 * (quads + 1), quads);
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

} // namespace scree
