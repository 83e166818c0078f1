#include "render/spray_pass.h"

#include <glm/geometric.hpp>

#include <cstddef>

namespace scree {
namespace {

struct Card {
    glm::vec4 ball, paint;
    glm::vec3 opacity_seed_and_glow;
};

} // namespace

void SprayPass::draw(const Viewpoint& view, std::span<const Particle> particles) const {
    std::vector<Card> cards;
    cards.reserve(particles.size());
    for (const Particle& particle : particles)
        cards.push_back({{view.relative(particle.position), particle.radius},
                         {particle.color.r, particle.color.g, particle.color.b, particle.wetness},
                         {particle.opacity, particle.seed, particle.glow}});
    std::ranges::sort(cards, std::greater{},
                      [](const Card& card) { return glm::length(glm::vec3(card.ball)); });

    glBindVertexArray(array_.name());
    gl::fill(cards_, GL_ARRAY_BUFFER, cards, GL_STREAM_DRAW);
    gl::attribute(0, 4, GL_FLOAT, sizeof(Card), offsetof(Card, ball), true);
    gl::attribute(1, 4, GL_FLOAT, sizeof(Card), offsetof(Card, paint), true);
    gl::attribute(2, 3, GL_FLOAT, sizeof(Card), offsetof(Card, opacity_seed_and_glow), true);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glDepthMask(GL_FALSE);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(cards.size()));
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

} // namespace scree
