#include "render/screenshot.h"

#include "core/fail.h"
#include "io/files.h"
#include "render/blasts.h"
#include "render/framing.h"
#include "render/headless_context.h"
#include "render/renderer.h"
#include "render/scene_look.h"

namespace scree {

Result<> write_screenshot(const Scene& scene, const std::filesystem::path& file,
                          const ScreenshotOptions& options) {
    if (std::min(options.width, options.height) < 16 || std::max(options.width, options.height) > 8192)
        return fail(ErrorCode::invalid_value,
                    "{}: a screenshot's sides must be 16 to 8192 pixels, not {} x {}", display(file),
                    options.width, options.height);
    SCREE_TRY(check_writable(file));
    auto look = SceneLook::create(scene);
    SCREE_TRY(look);
    look->gather_dirt(scene);

    const SkyDef& sky = scene.def().sky;
    const double aspect = static_cast<double>(options.width) / options.height;
    const auto& start = scene.def().camera;
    const Camera camera =
        start && options.view == View::chase
            ? start_camera(*start)
            : frame_view(scene.world().ground(), subject_of(scene), sky, options.view, aspect);
    const std::vector<Instance> instances = look->instances(ScenePoses(scene));
    const Blasts blasts = blasts_of(scene, options.crumbs);
    const Frame frame{camera,           sky,          instances, scene.time(),
                      blasts.particles, blasts.cubes, {},        options.solid_view};

    const auto image = HeadlessContext::create().and_then([&](const HeadlessContext&) {
        return draw_still(scene.world(), scenery_of(scene), frame, options.width, options.height);
    });
    if (!image)
        return fail_in(display(file), image.error());
    return write_png(file, *image);
}

} // namespace scree
