#include "render/screenshot.h"

#include "core/fail.h"
#include "io/files.h"
#include "render/blasts.h"
#include "render/debug_overlay.h"
#include "render/framing.h"
#include "render/headless_context.h"
#include "render/renderer.h"
#include "render/scene_look.h"

namespace scree {
namespace {

Camera camera_for(const Scene& scene, const ScreenshotOptions& options) {
    const Ground& ground = scene.world().ground();
    const Subject subject = subject_of(scene);
    const double aspect = static_cast<double>(options.width) / options.height;
    if (options.altitude)
        return options.view == View::above
                   ? looking_down_on(scene.world(), subject, *options.altitude)
                   : raised(scene.world(), subject, scene.def().sky, *options.altitude);
    if (options.patches && options.view == View::chase) {
        const Planet& planet = *scene.world().planet();
        const auto corners = corners_of(scene.focus_patch());
        return looking_down_on(scene.world(), {planet.frame_of(scene.focus_patch())},
                               4.4 * length(corners[0] - corners[1]) * planet.radius());
    }
    return scene.def().camera && options.view == View::chase
               ? start_camera(scene)
               : frame_view(ground, subject, scene.def().sky, options.view, aspect);
}

} // namespace

Result<> write_screenshot(const Scene& scene, const std::filesystem::path& file,
                          const ScreenshotOptions& options) {
    if (std::min(options.width, options.height) < 16 || std::max(options.width, options.height) > 8192)
        return fail(ErrorCode::invalid_value,
                    "{}: a screenshot's sides must be 16 to 8192 pixels, not {} x {}", display(file),
                    options.width, options.height);
    if (options.altitude && !(*options.altitude >= 0.1 && *options.altitude <= 1e9))
        return fail(ErrorCode::invalid_value, "{}: the altitude must be 0.1 to 1e9 m, not {}", display(file),
                    *options.altitude);
    if (options.patches && scene.world().planet() == nullptr)
        return fail(ErrorCode::invalid_value, "{}: only a planet has patches to show", display(file));
    SCREE_TRY(check_writable(file));
    auto look = SceneLook::create(scene);
    SCREE_TRY(look);
    look->gather_dirt(scene);

    const std::vector<Instance> instances = look->instances(ScenePoses(scene));
    const Blasts blasts = blasts_of(scene, options.crumbs);
    const Camera camera = camera_for(scene, options);
    const DebugOverlay overlay = debug_overlay_of(scene, camera, options.debug);
    const Frame frame{.camera = camera,
                      .sky = scene.def().sky,
                      .instances = instances,
                      .time = scene.time(),
                      .spray = blasts.particles,
                      .cubes = blasts.cubes,
                      .solid_view = options.solid_view,
                      .fields_round = options.patches ? std::optional(scene.focus_patch()) : std::nullopt,
                      .lines = overlay.lines};

    auto image = HeadlessContext::create().and_then([&](const HeadlessContext&) {
        return draw_still(scene.world(), scenery_of(scene), frame, options.width, options.height);
    });
    if (!image)
        return fail_in(display(file), image.error());
    stamp_legend(*image, legend_of(overlay));
    return write_png(file, *image);
}

} // namespace scree
