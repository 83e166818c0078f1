// Draws instances of models. A model is uploaded when it is first seen, and freed when nothing holds it.
#pragma once

#include "render/viewpoint.h"

#include <map>
#include <vector>

namespace scree {

class ModelPass {
public:
    void upload(std::span<const Instance> instances);
    /// The instance must have been uploaded.
    void draw(const gl::Program& program, const Viewpoint& view, const Instance& instance) const;
    /// m from an uploaded instance's position to its farthest vertex.
    float radius(const Instance& instance) const {
        return models_.at(instance.model).radius * instance.scale;
    }

private:
    struct Part {
        gl::VertexArray array;
        gl::Buffer vertices, indices;
        GLsizei count = 0;
        int texture = -1;
    };
    struct Uploaded {
        std::vector<Part> parts;
        std::vector<gl::Texture> textures;
        float radius = 0;
    };

    static Uploaded upload(const Model& model);

    std::map<std::shared_ptr<const Model>, Uploaded> models_;
};

} // namespace scree
