#include "sandbox/scene_view.h"

#include "io/files.h"
#include "render/blasts.h"
#include "sandbox/debug_panel.h"

#include <fmt/format.h>

namespace scree {

SceneView::SceneView(const Scene& scene, SceneLook scene_look, AppWindow& window, const ViewSettings& first)
    : look(std::move(scene_look)), sky(scene.def().sky), rig(scene), settings(first), scene_(&scene),
      window_(&window), player_(player_of(scene.def())), picture_(scene.world(), scenery_of(scene)),
      last_poses_(scene), name_(scene.def().name) {}

void SceneView::restart(SceneLook scene_look) {
    const SceneDef& def = scene_->def();
    if (player_ != player_of(def) || name_ != def.name || sky.space != def.sky.space)
        rig = CameraRig(*scene_);
    player_ = player_of(def);
    name_ = def.name;
    look = std::move(scene_look);
    sky = def.sky;
    picture_.restart(scene_->world(), scenery_of(*scene_));
    remember_poses();
}

void SceneView::obey(Command command) {
    switch (command) {
    case Command::switch_camera: rig.set_mode(rig.next_mode()); break;
    case Command::screenshot: save_screenshot(); break;
    case Command::toggle_quality:
        picture_.toggle_quality();
        notice.tell(picture_.is_low_quality() ? "Low quality" : "High quality");
        break;
    case Command::next_view:
        settings.solids =
            static_cast<SolidView>((static_cast<std::size_t>(settings.solids) + 1) % view_names.size());
        notice.tell(fmt::format("View: {}", view_names[static_cast<int>(settings.solids)]));
        break;
    case Command::toggle_fields: settings.patches = !settings.patches; break;
    case Command::toggle_debugger: toggle_debugger(); break;
    case Command::capture_mouse: window_->capture_mouse(!window_->mouse_captured()); break;
    default: break;
    }
}

void SceneView::toggle_debugger() {
    if (settings.debug == DebugLayers{})
        settings.debug = hidden_layers_;
    else
        hidden_layers_ = std::exchange(settings.debug, {});
}

std::optional<PatchId> SceneView::fields_round() const {
    return settings.patches && scene_->world().planet() != nullptr ? std::optional(scene_->focus_patch())
                                                                   : std::nullopt;
}

void SceneView::save_screenshot() {
    const std::vector<Instance> instances = look.instances(ScenePoses(*scene_), rig.first_person());
    const Blasts blasts = blasts_of(*scene_, settings.crumbs);
    const Frame frame{rig.camera(), sky, instances,       scene_->time(), blasts.particles,
                      blasts.cubes, {},  settings.solids, fields_round(), overlay_.lines};
    if (const auto file = picture_.save(frame, legend_of(overlay_), window_->size()))
        notice.tell("Saved " + display(*file));
    else
        notice.warn(file.error().message);
}

Result<> SceneView::draw(const SceneChanges& changes, const CameraInput& input, float lag, double seconds) {
    picture_.notice({.ground_changes = changes.ground,
                     .tiles = changes.tiles,
                     .patch_tiles = changes.patch_tiles,
                     .caves = changes.caves});
    look.gather_dirt(*scene_);

    ScenePoses poses(*scene_);
    if (settings.debug ==
        DebugLayers{}) // The lines are those of the latest step, so the picture must be too.
        poses.blend_toward(last_poses_, lag);
    Subject subject = subject_of(*scene_);
    if (follows_walker(scene_->def()))
        subject.pose = poses.walkers[0];
    else if (!poses.vehicles.empty())
        subject.pose = poses.vehicles[0].pose;
    rig.update(scene_->world(), subject, input, seconds);
    overlay_ = debug_overlay_of(*scene_, rig.camera(), settings.debug);
    const Blasts blasts = blasts_of(*scene_, settings.crumbs);
    return picture_.draw({rig.camera(), sky, look.instances(poses, rig.first_person()), scene_->time(),
                          blasts.particles, blasts.cubes, poses.solids, settings.solids, fields_round(),
                          overlay_.lines},
                         window_->size(), seconds);
}

void SceneView::draw_captions(HelpCorner help, float footer) const {
    if (settings.solids == SolidView::stress)
        draw_stress_legend(footer);
    notice.draw(draw_debug_legend(legend_of(overlay_), help));
}

std::string SceneView::status() const {
    std::string text;
    if (settings.solids != SolidView::plain)
        text += fmt::format(" - {} view", view_names[static_cast<int>(settings.solids)]);
    const char* before = " - showing ";
    for (const auto& [name, flag] : debug_layers)
        if (settings.debug.*flag)
            text.append(std::exchange(before, ", ")).append(name);
    return text;
}

DVec3 SceneView::place() const {
    return rig.flying() ? rig.camera().eye : subject_of(*scene_).pose.position;
}

} // namespace scree
