#include "render/crumb_pass.h"

#include <cstddef>

namespace scree {
namespace {

struct PlacedCube {
    glm::vec4 middle_and_size;
    Quat rotation;
    Color color;
};

} // namespace

void CrumbPass::draw(const Viewpoint& view, std::span<const Cube> cubes) const {
    std::vector<PlacedCube> placed;
    placed.reserve(cubes.size());
    for (const Cube& cube : cubes)
        placed.push_back(
            {{view.relative(cube.pose.position), cube.size}, view.turned(cube.pose.rotation), cube.color});

    glBindVertexArray(array_.name());
    gl::fill(cubes_, GL_ARRAY_BUFFER, placed, GL_STREAM_DRAW);
    gl::attribute(0, 4, GL_FLOAT, sizeof(PlacedCube), offsetof(PlacedCube, middle_and_size), true);
    gl::attribute(1, 4, GL_FLOAT, sizeof(PlacedCube), offsetof(PlacedCube, rotation), true);
    gl::attribute(2, 3, GL_FLOAT, sizeof(PlacedCube), offsetof(PlacedCube, color), true);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 36, static_cast<GLsizei>(placed.size()));
}

} // namespace scree
