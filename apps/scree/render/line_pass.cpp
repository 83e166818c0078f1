#include "render/line_pass.h"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstddef>
#include <ranges>

namespace scree {
namespace {

struct Nib {
    float width;         ///< Pixels, in a picture that is 720 high.
    float shown, hidden; ///< Opacities.
};

struct PlacedLine {
    glm::vec3 from, to;
    Color color;
    Nib nib;
    float head; ///< 1 for an arrow.
};

/// Meshes are many and fine, so they are kept light. The rest is few, and mostly inside things.
Nib nib_for(DebugKind kind, float distance) {
    switch (kind) {
    case DebugKind::ground: return {1, 0.5f, 0.1f};
    case DebugKind::cave_wall: {
        // Seen along a tunnel, its fine mesh would close up into a sheet.
        const float fade = std::clamp(55 / (distance * distance), 0.15f, 1.0f);
        return {1, 0.5f * fade, 0.05f};
    }
    case DebugKind::static_body: return {1, 0.6f, 0.04f};
    case DebugKind::awake_body:
    case DebugKind::sleeping_body:
    case DebugKind::frozen_body: return {1.4f, 0.95f, 0.25f};
    case DebugKind::hot_tile:
    case DebugKind::slumping_tile: return {1.8f, 1, 0.25f};
    case DebugKind::bond:
    case DebugKind::idle_bond:
    case DebugKind::cracked_bond: return {1.8f, 1, 0.9f};
    case DebugKind::contact:
    case DebugKind::near_contact:
    case DebugKind::anchor: return {1.6f, 1, 0.6f};
    case DebugKind::wheel_cast:
    case DebugKind::wheel_on_ground:
    case DebugKind::wheel_on_body:
    case DebugKind::wheel_in_air: return {1.6f, 1, 0.55f};
    default: return {3, 1, 0.9f};
    }
}

} // namespace

void LinePass::draw(const gl::Program& program, const Viewpoint& view,
                    std::span<const DebugLine> lines) const {
    std::vector<PlacedLine> placed;
    placed.reserve(lines.size());
    for (const DebugLine& line : std::views::reverse(lines)) {
        const glm::vec3 from = view.relative(line.from);
        const glm::vec3 to = view.relative(line.to);
        if (view.sees((from + to) / 2.0f, glm::abs(to - from) / 2.0f))
            placed.push_back({from, to, line.color, nib_for(line.kind, glm::length(from)),
                              key_of(line.kind).arrow ? 1.0f : 0.0f});
    }
    if (placed.empty())
        return;

    program.use();
    view.apply(program);
    glBindVertexArray(array_.name());
    gl::fill(strokes_, GL_ARRAY_BUFFER, placed, GL_STREAM_DRAW);
    gl::attribute(0, 3, GL_FLOAT, sizeof(PlacedLine), offsetof(PlacedLine, from), true);
    gl::attribute(1, 3, GL_FLOAT, sizeof(PlacedLine), offsetof(PlacedLine, to), true);
    gl::attribute(2, 3, GL_FLOAT, sizeof(PlacedLine), offsetof(PlacedLine, color), true);
    gl::attribute(3, 4, GL_FLOAT, sizeof(PlacedLine), offsetof(PlacedLine, nib), true);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    for (const bool hidden : {true, false}) {
        glDepthFunc(hidden ? GL_GREATER : GL_LEQUAL);
        program.set("hidden", hidden ? 1 : 0);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(placed.size()));
    }
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

} // namespace scree
