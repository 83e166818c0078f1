// Draws a ground, its solids and the models on it. docs/sandbox.md explains how.
#pragma once

#include "render/frame.h"
#include "render/render_target.h"

#include <scree/world.h>

#include <memory>

namespace scree {

/// Needs a current OpenGL 4.1 context for as long as it lives.
class Renderer {
public:
    /// The world must outlive it.
    static Result<Renderer> create(const World& world, const Quality& quality = {},
                                   const Scenery& scenery = {});

    Renderer(Renderer&& other) noexcept;
    Renderer& operator=(Renderer&& other) noexcept;
    ~Renderer();

    /// Must be told of every step's events, or of several steps' together, before the next picture.
    void notice(const Events& events);
    void draw(const Frame& frame, const RenderTarget& target);

private:
    struct State;
    explicit Renderer(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// One picture at full quality, in the current context.
Result<Image> draw_still(const World& world, const Scenery& scenery, const Frame& frame, int width,
                         int height);

} // namespace scree
