#include "render/traced_pass.h"

#include <glm/geometric.hpp>

#include <atomic>
#include <set>
#include <thread>

namespace scree {
namespace {

/// What one ray found, as three texels.
struct Sample {
    glm::vec3 normal{};
    float distance = 0;
    glm::vec3 local_position{};
    float material = -1; ///< Twice its id, and 1 more if it is broken. Negative for a miss.
    glm::vec3 local_normal{};
    float sun = 0;
};

Sample trace(const World& world, const Viewpoint& view, const Ray& ray, Vec3 to_sun) {
    const auto hit = world.cast_ray_at_solids(ray);
    if (!hit)
        return {};
    const SurfaceHit& surface = hit->surface;
    const Pose& pose = world.solid(hit->solid)->pose;
    const DVec3 outside = surface.position + to_double(surface.normal) * (0.005 + 0.001 * surface.distance);
    const bool sunlit = dot(surface.normal, to_sun) > 0 && !world.cast_ray_at_solids({outside, to_sun});
    return {view.turned(to_double(surface.normal)),
            static_cast<float>(surface.distance),
            gl::to_glm(to_float(to_local(pose, surface.position))),
            static_cast<float>(2 * surface.facet.material + (surface.facet.broken ? 1 : 0)),
            gl::to_glm(rotate(inverse(pose.rotation), surface.normal)),
            sunlit ? 1.0f : 0.0f};
}

/// The bottom row first.
std::vector<Sample> trace_all(const World& world, const Viewpoint& view, Vec3 to_sun, glm::ivec2 size) {
    std::vector<Sample> samples(static_cast<std::size_t>(size.x) * size.y);
    std::atomic<int> next_row = 0;
    const auto trace_rows = [&] {
        for (int y = next_row++; y < size.y; y = next_row++)
            for (int x = 0; x < size.x; ++x)
                samples[y * size.x + x] =
                    trace(world, view, view.ray_through((glm::vec2(x, y) + 0.5f) / glm::vec2(size)), to_sun);
    };
    std::vector<std::thread> others;
    for (unsigned i = 1; i < std::thread::hardware_concurrency(); ++i)
        others.emplace_back(trace_rows);
    trace_rows();
    for (std::thread& thread : others)
        thread.join();
    return samples;
}

} // namespace

void draw_traced_solids(const gl::Program& program, const World& world, const Viewpoint& view,
                        glm::vec3 to_sun, int rays, SolidMaterials& materials) {
    constexpr float longest_side = 4096; // Three texels for each must fit any driver's textures.
    const glm::vec2 pixels = view.pixels();
    const float scale = std::min({1.0f, std::sqrt(static_cast<float>(rays) / (pixels.x * pixels.y)),
                                  longest_side / std::max(pixels.x, pixels.y)});
    const glm::ivec2 size = glm::ceil(pixels * scale);
    const std::vector<Sample> samples = trace_all(world, view, {to_sun.x, to_sun.y, to_sun.z}, size);
    const gl::Texture texture({gl::Unit::traced, GL_RGBA32F, 3 * size.x, size.y, 0, GL_REPEAT, GL_NEAREST});
    texture.write(GL_RGBA, GL_FLOAT, samples.data());

    std::set<MaterialId> seen;
    for (const Sample& sample : samples)
        if (sample.material >= 0)
            seen.insert(static_cast<MaterialId>(sample.material / 2));
    for (const MaterialId material : seen) {
        materials.apply(program, world.material(material));
        program.set("traced_material", material);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

} // namespace scree
