// Text over the picture.
#pragma once

#include "sandbox/camera_rig.h"

#include <string>

namespace scree {

/// Whether there are solids to shoot, or have been.
bool has_solids(const Scene& scene);

/// The top right of a box at the bottom left of the window, in pixels.
struct HelpCorner {
    float right = 0, top = 0;
};

/// The keys that do something in this scene, or if not `expanded` only how to see them.
HelpCorner draw_help(const Scene& scene, bool expanded, const CameraRig& rig);
/// It keeps `footer` pixels at the bottom clear.
HelpCorner draw_replay_help(const Scene& scene, bool expanded, const CameraRig& rig, float footer);
/// The scene's hint for where the player is. While a demo plays, it is how to take over.
void draw_hint(const Scene& scene, bool autopilot);
void draw_crosshair(Aim aim);
void draw_stress_legend(float footer);

/// A message at the top of the window. Good news fades; an error stays until the next message.
class Notice {
public:
    void tell(std::string text);
    /// Also writes it to standard error.
    void warn(std::string text);
    /// To the right of so many pixels.
    void draw(float left) const;

private:
    std::string text_;
    bool is_error_ = false;
    double shown_at_ = 0; ///< s
};

} // namespace scree
