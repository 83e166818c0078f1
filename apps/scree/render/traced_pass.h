// Draws solids with no triangles: the CPU casts a ray for each pixel, and another toward the sun, and the GPU
// shades what they find. An implicit solid answers from its field.
#pragma once

#include "render/solid_materials.h"
#include "render/viewpoint.h"

#include <scree/world.h>

namespace scree {

/// shaders/solid.glsl must be in use, built with TRACED, and a vertex array must be bound. With fewer `rays`
/// than the picture has pixels, it is stretched.
void draw_traced_solids(const gl::Program& program, const World& world, const Viewpoint& view,
                        glm::vec3 to_sun, int rays, SolidMaterials& materials);

} // namespace scree
