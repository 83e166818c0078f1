#include "render/renderer.h"

#include "core/fail.h"
#include "render/cave_pass.h"
#include "render/crumb_pass.h"
#include "render/forest.h"
#include "render/framing.h"
#include "render/land_maps.h"
#include "render/line_pass.h"
#include "render/map_rim.h"
#include "render/model_pass.h"
#include "render/noise_maps.h"
#include "render/occlusion_pass.h"
#include "render/planet_pass.h"
#include "render/rut_clipmap.h"
#include "render/shadow_maps.h"
#include "render/solid_pass.h"
#include "render/spray_pass.h"
#include "render/terrain_mesh.h"
#include "render/traced_pass.h"

#include <glm/geometric.hpp>

namespace scree {
namespace {

constexpr int max_shades = 4; // As in shaders/light.glsl.

glm::vec3 direction_to_sun(const SkyDef& sky) {
    const double level = std::cos(sky.sun_elevation);
    return {level * std::sin(sky.sun_heading), std::sin(sky.sun_elevation),
            -level * std::cos(sky.sun_heading)};
}

/// For the instances nearest the camera's target, matrices that take their shade to a unit square.
std::vector<glm::mat4> nearest_shades(const Frame& frame, const Viewpoint& view) {
    std::vector<const Instance*> shading;
    for (const Instance& instance : frame.instances)
        if (instance.shade.x > 0)
            shading.push_back(&instance);
    std::ranges::stable_sort(shading, {}, [&](const Instance* instance) {
        return length(instance->pose.position - frame.camera.target);
    });
    shading.resize(std::min<std::size_t>(shading.size(), max_shades));

    std::vector<glm::mat4> shades;
    for (const Instance* instance : shading) {
        const auto row = [&](Vec3 axis, double size) {
            const glm::vec3 scaled =
                gl::to_glm(rotate(view.turned(instance->pose.rotation), axis / static_cast<float>(size)));
            return glm::vec4(scaled, -glm::dot(scaled, view.relative(instance->pose.position)));
        };
        const DVec2 half = instance->shade * 0.5;
        shades.push_back(glm::transpose(
            glm::mat4(row({1, 0, 0}, half.x), row({0, 1, 0}, half.x), row({0, 0, 1}, half.z), {0, 0, 0, 1})));
    }
    return shades;
}

/// Where the brightest flash is, and its radius times its strength.
glm::vec4 brightest_flash(const Frame& frame, const Viewpoint& view) {
    const auto light = [](const Particle& particle) { return particle.radius * particle.glow; };
    const auto brightest = std::ranges::max_element(frame.spray, {}, light);
    return brightest == frame.spray.end() ? glm::vec4(0)
                                          : glm::vec4(view.relative(brightest->position), light(*brightest));
}

/// Whether a change is only the opening or closing of a cave, which the map's textures do not show.
bool is_mouth(const Ground& ground, const GroundChange& change, std::span<const CaveId> changed) {
    return std::ranges::any_of(changed, [&](CaveId block) {
        const Box box = ground.cave_bounds(block);
        const Box around = expanded(box, 2 * (box.max.x - box.min.x) / cave_cells);
        return contains(around, change.bounds.min) && contains(around, change.bounds.max);
    });
}

bool same_layers(std::span<const Soil> a, std::span<const Soil> b) {
    return std::ranges::equal(a, b, {}, &Soil::layers, &Soil::layers);
}

} // namespace

struct Renderer::State {
    // Anisotropic filtering can take llvmpipe minutes for one picture.
    State(const World& drawn, const Quality& wanted, Scenery dressing)
        : world(&drawn), quality(wanted), scenery(std::move(dressing)), anisotropy(gl::is_software() ? 1 : 8),
          noise(anisotropy, wanted.fine_detail), shadows(wanted.shadow_texels), solids(drawn),
          caves(drawn, wanted) {
        if (drawn.planet() != nullptr)
            planet.emplace(drawn, quality, scenery.start);
    }

    Result<> compile();
    void refresh_map(const Frame& frame, const Viewpoint& view);
    void refresh(const Frame& frame, const Viewpoint& view);
    void use(const gl::Program& program, const Frame& frame, const Viewpoint& view) const;
    void draw_shadows(const Frame& frame, const Viewpoint& view);
    void draw_solids(const Frame& frame, const Viewpoint& view);
    void draw_land(const Frame& frame, const Viewpoint& view) const;
    void draw_plants(const Frame& frame, const Viewpoint& view) const;
    void draw_trees(const gl::Program& program, const Viewpoint& view, const Forest::Filter& wanted) const;
    void draw_picture(const Frame& frame, const Viewpoint& view, const RenderTarget& target);
    bool has_land(const Frame& frame) const { return planet || !frame.sky.space; }

    const World* world;
    Quality quality;
    Scenery scenery;
    float anisotropy;
    gl::Program terrain_program, scatter_program, model_program, model_depth_program, tree_program,
        tree_depth_program, sky_program, space_program, spray_program, solid_program, solid_depth_program,
        traced_program, crumb_program, occlusion_program, cave_program, cave_depth_program, fields_program,
        line_program;
    gl::VertexArray no_vertices;
    NoiseMaps noise;
    ShadowMaps shadows;
    ModelPass models;
    SprayPass spray;
    SolidPass solids;
    CavePass caves;
    std::optional<SolidMaterials> materials; ///< Made when the first solid is drawn.
    CrumbPass crumbs;
    LinePass lines;
    OcclusionPass occlusion;

    // What is built from the world, and what it was built from.
    std::vector<Soil> soils;
    glm::vec3 to_sun{};
    std::optional<PlanetPass> planet; ///< It takes the place of all that follows.
    std::optional<LandMaps> land;
    std::optional<Forest> forest;
    std::optional<TerrainMesh> mesh;
    std::optional<RutClipmap> ruts;
    Instance rim;
    double lowland = 0; ///< y
    std::vector<TileId> changed_tiles;
};

Result<> Renderer::State::compile() {
    // Without anisotropic filtering, only a bias keeps the ground sharp at a glancing angle.
    const std::string detail =
        fmt::format("#define FINE_DETAIL {:d}\n#define NOISE_BIAS {}\n", quality.fine_detail,
                    anisotropy == 1 && quality.fine_detail ? -1.0 : 0.0);
    const auto build = [&](gl::Program& program, std::string_view name, const char* defines = "") {
        const auto with = [&](auto... more) {
            return planet ? gl::Program::create(name,
                                                {"view", "atmosphere", "planet_air", "stars", "light",
                                                 "planet_sea", "planet_cover", "land", "caves", more...},
                                                "#define PLANET\n" + detail + defines)
                          : gl::Program::create(
                                name,
                                {"view", "atmosphere", "stars", "light", "water", "land", "caves", more...},
                                detail + defines);
        };
        auto built = name == "solid" ? with("matter") : with("ruts", planet ? "planet_patch" : "patch");
        return std::move(built).map([&](gl::Program made) { program = std::move(made); });
    };
    SCREE_TRY(build(terrain_program, "terrain", "#define WEATHER\n"));
    SCREE_TRY(build(model_program, "model"));
    SCREE_TRY(build(model_depth_program, "model", "#define DEPTH_ONLY\n"));
    SCREE_TRY(build(sky_program, planet ? "planet_sky" : "sky", "#define WEATHER\n"));
    SCREE_TRY(planet ? build(fields_program, "fields") : build(space_program, "space"));
    SCREE_TRY(build(spray_program, "spray"));
    SCREE_TRY(build(solid_program, "solid"));
    SCREE_TRY(build(solid_depth_program, "solid", "#define DEPTH_ONLY\n"));
    SCREE_TRY(build(traced_program, "solid", "#define TRACED\n"));
    SCREE_TRY(build(cave_program, "cave_wall"));
    SCREE_TRY(build(cave_depth_program, "cave_wall", "#define DEPTH_ONLY\n"));
    SCREE_TRY(build(crumb_program, "crumb"));
    SCREE_TRY(build(line_program, "debug_line"));
    SCREE_TRY(build(occlusion_program, "occlusion"));
    SCREE_TRY(build(tree_program, "tree"));
    SCREE_TRY(build(tree_depth_program, "tree", "#define DEPTH_ONLY\n"));
    return quality.fine_detail ? build(scatter_program, "scatter") : Result<>{};
}

void Renderer::State::refresh_map(const Frame& frame, const Viewpoint& view) {
    const Ground& ground = world->ground();
    if (!same_layers(soils, world->soils())) {
        soils.assign(world->soils().begin(), world->soils().end());
        land.reset();
        ruts.reset();
    }
    if (!land || to_sun != direction_to_sun(frame.sky)) {
        to_sun = direction_to_sun(frame.sky);
        const LandSamples samples(ground);
        const LandCover cover(samples, soils, scenery);
        land.emplace(samples, cover, to_sun, anisotropy);
        mesh.emplace(ground, quality.mesh_reach);
        rim = map_rim(samples, soils);
        lowland = rim_bottom(samples);
        forest.emplace(ground, samples, cover, bounds_of_solids(*world));
    }
    if (!ruts) {
        ruts.emplace(ground, soils, quality.rut_texels);
        changed_tiles.clear();
    }
    ruts->update(view.eye(), changed_tiles);
    changed_tiles.clear();
    mesh->select(view, ruts->greatest_change());
    models.upload({&rim, 1});
}

void Renderer::State::refresh(const Frame& frame, const Viewpoint& view) {
    if (planet) {
        planet->update(frame, view);
        to_sun = view.turned(planet->to_sun());
    } else {
        refresh_map(frame, view);
    }
    models.upload(frame.instances);
    solids.update(frame, view);
    caves.update(frame, view);
}

void Renderer::State::use(const gl::Program& program, const Frame& frame, const Viewpoint& view) const {
    program.use();
    view.apply(program);
    noise.bind();
    shadows.apply(program);
    caves.apply(program, view);
    if (planet) {
        planet->apply(program, view);
    } else {
        land->apply(program, view);
        ruts->apply(program, view.eye());
        program.set("in_space", frame.sky.space ? 1 : 0);
    }
    program.set("to_target", view.relative(frame.camera.target));
    program.set("to_sun", to_sun);
    program.set("visibility", static_cast<float>(frame.sky.visibility));
    program.set("seconds", static_cast<float>(frame.time));
    program.set("has_treads", scenery.tread_marks ? 1 : 0);
    program.set("water_height",
                scenery.water_level ? static_cast<float>(*scenery.water_level - view.eye().y) : -1e30f);
    const std::vector<glm::mat4> shades = nearest_shades(frame, view);
    program.set("shade_count", static_cast<int>(shades.size()));
    if (!shades.empty())
        program.set("to_shade", shades);
}

void Renderer::State::draw_shadows(const Frame& frame, const Viewpoint& view) {
    shadows.place(view, frame.camera.target, to_sun);
    glEnable(GL_DEPTH_CLAMP); // What is nearer the sun than a cascade still shades it.
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1.5f, 2);
    const auto draw_solid_depths = [&](int cascade, const glm::mat4& to_clip) {
        solid_depth_program.use();
        solid_depth_program.set("to_clip", to_clip);
        solids.draw_shadows(solid_depth_program, shadows, cascade);
    };
    if (!frame.sky.space && !world->solids().empty())
        draw_solid_depths(ShadowMaps::roofs, shadows.begin(ShadowMaps::roofs));
    for (int cascade = 0; cascade < ShadowMaps::cascades; ++cascade) {
        const glm::mat4& to_clip = shadows.begin(cascade);
        model_depth_program.use();
        model_depth_program.set("to_clip", to_clip);
        for (const Instance& instance : frame.instances)
            if (shadows.covers(cascade, view.relative(instance.pose.position), models.radius(instance)))
                models.draw(model_depth_program, view, instance);
        draw_solid_depths(cascade, to_clip);
        if (!has_land(frame))
            continue;
        if (!caves.empty()) {
            cave_depth_program.use();
            cave_depth_program.set("to_clip", to_clip);
            caves.draw(cave_depth_program, view, [&](glm::vec3 center, float radius) {
                return shadows.reaches(cascade, center, radius);
            });
        }
        use(tree_depth_program, frame, view);
        tree_depth_program.set("to_clip", to_clip);
        draw_trees(tree_depth_program, view,
                   [&](glm::vec3 center, float radius) { return shadows.covers(cascade, center, radius); });
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
}

void Renderer::State::draw_solids(const Frame& frame, const Viewpoint& view) {
    if (!materials)
        materials.emplace(scenery, anisotropy);
    const bool traced = frame.solid_view == SolidView::traced;
    const gl::Program& program = traced ? traced_program : solid_program;
    use(program, frame, view);
    program.set("flash", brightest_flash(frame, view));
    if (traced) {
        glBindVertexArray(no_vertices.name());
        draw_traced_solids(program, *world, view, planet ? gl::to_glm(to_float(planet->to_sun())) : to_sun,
                           quality.rays, *materials);
        return;
    }
    program.set("solid_view", static_cast<int>(frame.solid_view));
    for (int i = 0; const Color color : stress_colors)
        program.set(fmt::format("heat_colors[{}]", i++).c_str(), glm::vec3(color.r, color.g, color.b));
    glEnable(GL_CULL_FACE);
    solids.draw(program, view, *materials);
    glDisable(GL_CULL_FACE);
}

void Renderer::State::draw_land(const Frame& frame, const Viewpoint& view) const {
    if (!caves.empty()) {
        use(cave_program, frame, view);
        caves.draw(cave_program, view,
                   [&](glm::vec3 center, float radius) { return view.sees(center, radius); });
    }
    glEnable(GL_CULL_FACE);
    if (planet) {
        use(terrain_program, frame, view);
        planet->draw_ground(terrain_program, view);
    } else {
        use(model_program, frame, view);
        models.draw(model_program, view, rim);
        use(terrain_program, frame, view);
        mesh->draw(terrain_program, view);
    }
    glDisable(GL_CULL_FACE);
}

void Renderer::State::draw_plants(const Frame& frame, const Viewpoint& view) const {
    if (quality.fine_detail) {
        use(scatter_program, frame, view);
        if (planet)
            planet->draw_scatter(scatter_program, view);
        else
            mesh->draw_scatter(scatter_program, view);
    }
    glEnable(GL_SAMPLE_ALPHA_TO_COVERAGE);
    use(tree_program, frame, view);
    draw_trees(tree_program, view,
               [&](glm::vec3 center, float radius) { return view.sees(center, glm::vec3(radius)); });
    glDisable(GL_SAMPLE_ALPHA_TO_COVERAGE);
}

void Renderer::State::draw_trees(const gl::Program& program, const Viewpoint& view,
                                 const Forest::Filter& wanted) const {
    if (planet)
        planet->draw_trees(program, view, wanted);
    else
        forest->draw(program, view, quality.tree_range, wanted);
}

// Roughly from near to far, so that hidden pixels are not shaded.
void Renderer::State::draw_picture(const Frame& frame, const Viewpoint& view, const RenderTarget& target) {
    use(model_program, frame, view);
    for (const Instance& instance : frame.instances)
        if (view.sees(view.relative(instance.pose.position), glm::vec3(models.radius(instance))))
            models.draw(model_program, view, instance);
    const bool has_solids = !world->solids().empty();
    if (has_solids)
        draw_solids(frame, view);
    if (has_land(frame))
        draw_land(frame, view);
    if (has_solids && quality.fine_detail) {
        use(occlusion_program, frame, view);
        glBindVertexArray(no_vertices.name());
        occlusion.draw(occlusion_program, target);
    }
    if (has_land(frame))
        draw_plants(frame, view);
    if (!frame.cubes.empty()) {
        use(crumb_program, frame, view);
        crumbs.draw(view, frame.cubes);
    }

    const gl::Program& backdrop = has_land(frame) ? sky_program : space_program;
    use(backdrop, frame, view);
    backdrop.set("lowland_height", static_cast<float>(lowland - view.eye().y));
    glBindVertexArray(no_vertices.name());
    glDrawArrays(GL_TRIANGLES, 0, 3);

    if (planet && frame.fields_round) {
        use(fields_program, frame, view);
        planet->draw_fields(fields_program, view, *frame.fields_round);
    }
    if (!frame.spray.empty()) {
        use(spray_program, frame, view);
        spray.draw(view, frame.spray);
    }
    lines.draw(line_program, view, frame.lines);
}

Result<Renderer> Renderer::create(const World& world, const Quality& quality, const Scenery& scenery) {
    auto state = std::make_unique<State>(world, quality, scenery);
    SCREE_TRY(state->compile());
    return Renderer(std::move(state));
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&& other) noexcept = default;
Renderer& Renderer::operator=(Renderer&& other) noexcept = default;
Renderer::~Renderer() = default;

void Renderer::notice(const Events& events) {
    const auto changes_map = [&](const GroundChange& change) {
        return change.map && !is_mouth(state_->world->ground(), change, events.caves);
    };
    const bool new_map = std::ranges::any_of(events.ground_changes, changes_map);
    if (state_->planet)
        state_->planet->notice(
            {.ground_changes = new_map ? events.ground_changes : std::span<const GroundChange>(),
             .patch_tiles = events.patch_tiles});
    state_->caves.notice(events.caves);
    // Changes to the map itself are rare, so they start afresh.
    if (new_map)
        state_->land.reset();
    state_->changed_tiles.insert(state_->changed_tiles.end(), events.tiles.begin(), events.tiles.end());
}

void Renderer::draw(const Frame& frame, const RenderTarget& target) {
    const Viewpoint view(frame.camera, target.width(), target.height(),
                         state_->planet ? state_->planet->stage_for(frame.camera.eye) : Pose{});
    state_->refresh(frame, view);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    state_->draw_shadows(frame, view);
    target.begin();
    state_->draw_picture(frame, view, target);
}

Result<Image> draw_still(const World& world, const Scenery& scenery, const Frame& frame, int width,
                         int height) {
    const Quality quality{.rays = 1920 * 1080, .patch_splits = gl::is_software() ? 7 : 8};
    const auto target = RenderTarget::create(width, height, quality.samples);
    SCREE_TRY(target);
    auto renderer = Renderer::create(world, quality, scenery);
    SCREE_TRY(renderer);
    renderer->draw(frame, *target);
    return target->read();
}

} // namespace scree
