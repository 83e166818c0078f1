#include "render/model_pass.h"

#include <cstddef>

namespace scree {

void ModelPass::upload(std::span<const Instance> instances) {
    std::erase_if(models_, [](const auto& entry) { return entry.first.use_count() == 1; });
    for (const Instance& instance : instances)
        if (!models_.contains(instance.model))
            models_.emplace(instance.model, upload(*instance.model));
}

ModelPass::Uploaded ModelPass::upload(const Model& model) {
    Uploaded uploaded;
    for (const Model::Part& source : model.parts) {
        Part& part = uploaded.parts.emplace_back();
        part.count = static_cast<GLsizei>(source.indices.size());
        part.texture = source.texture;
        glBindVertexArray(part.array.name());
        gl::fill(part.indices, GL_ELEMENT_ARRAY_BUFFER, source.indices);
        gl::fill(part.vertices, GL_ARRAY_BUFFER, source.vertices);
        constexpr std::size_t stride = sizeof(ModelVertex);
        constexpr std::size_t finish = offsetof(ModelVertex, finish);
        gl::attribute(0, 3, GL_FLOAT, stride, offsetof(ModelVertex, position));
        gl::attribute(1, 3, GL_FLOAT, stride, offsetof(ModelVertex, normal));
        gl::attribute(2, 2, GL_FLOAT, stride, offsetof(ModelVertex, u));
        gl::attribute(3, 3, GL_FLOAT, stride, finish + offsetof(Finish, color));
        gl::attribute(4, 4, GL_FLOAT, stride, finish + offsetof(Finish, roughness));
        for (const ModelVertex& vertex : source.vertices)
            uploaded.radius = std::max(uploaded.radius, length(vertex.position));
    }
    for (const Image& image : model.textures)
        uploaded.textures.emplace_back(gl::TextureDef{.width = image.width, .height = image.height})
            .write(GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    return uploaded;
}

void ModelPass::draw(const gl::Program& program, const Viewpoint& view, const Instance& instance) const {
    const auto axis = [&](Vec3 local) {
        return glm::vec4(gl::to_glm(rotate(view.turned(instance.pose.rotation), local * instance.scale)), 0);
    };
    program.set("to_world", glm::mat4(axis({1, 0, 0}), axis({0, 1, 0}), axis({0, 0, 1}),
                                      glm::vec4(view.relative(instance.pose.position), 1)));
    const Dirt& dirt = instance.dirt;
    program.set("dirt_paint", glm::vec4(dirt.color.r, dirt.color.g, dirt.color.b, dirt.wetness));
    program.set("dirt_amount", dirt.amount);
    program.set("dirt_line", instance.model->dirt_line);

    const Uploaded& uploaded = models_.at(instance.model);
    for (const Part& part : uploaded.parts) {
        program.set("textured", part.texture >= 0 ? 1 : 0);
        if (part.texture >= 0)
            uploaded.textures[part.texture].bind();
        glBindVertexArray(part.array.name());
        glDrawElements(GL_TRIANGLES, part.count, GL_UNSIGNED_INT, nullptr);
    }
}

} // namespace scree
