// A scene as a window shows it, live or replayed: the camera, the picture and the debugger's overlays.
#pragma once

#include "render/debug_overlay.h"
#include "render/scene_look.h"
#include "sandbox/camera_rig.h"
#include "sandbox/live_picture.h"
#include "sandbox/overlays.h"
#include "sandbox/view_settings.h"

namespace scree {

class SceneView {
public:
    /// The scene and the window must outlive it.
    SceneView(const Scene& scene, SceneLook scene_look, AppWindow& window, const ViewSettings& first);

    /// Another scene has taken the place of the last.
    void restart(SceneLook scene_look);
    /// Call it before each step, and after a jump that must not be blended over.
    void remember_poses() { last_poses_ = ScenePoses(*scene_); }
    /// Does nothing for a command that is not about looking.
    void obey(Command command);

    /// `lag` is how far back toward the remembered poses to blend, and `seconds` how long the last frame
    /// took.
    Result<> draw(const SceneChanges& changes, const CameraInput& input, float lag, double seconds);
    /// The legends and the notice, which keep clear of the help and of `footer` pixels at the bottom.
    void draw_captions(HelpCorner help, float footer) const;
    /// For the end of the window's title.
    std::string status() const;
    /// What the panel gives the latitude and longitude of.
    DVec3 place() const;

    SceneLook look;
    SkyDef sky;
    CameraRig rig;
    ViewSettings settings;
    Notice notice;

private:
    void toggle_debugger();
    void save_screenshot();
    std::optional<PatchId> fields_round() const;

    const Scene* scene_;
    AppWindow* window_;
    Player player_;
    LivePicture picture_;
    ScenePoses last_poses_;
    std::string name_; ///< Of the scene.
    DebugOverlay overlay_;
    DebugLayers hidden_layers_ = DebugLayers::all(); ///< Those that the debugger's key brings back.
};

} // namespace scree
