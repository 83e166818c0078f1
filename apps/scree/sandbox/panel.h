// The panel at the window's right: the player, shots, solids, the debugger, step times, and the soils.
#pragma once

#include "sandbox/view_settings.h"
#include "sandbox/weapon_picker.h"
#include "scene/scene.h"

#include <array>

namespace scree {

class Panel {
public:
    explicit Panel(const SceneDef& def) : weapon(def) {}

    void record_step(double milliseconds);
    /// Applies any edit to the scene's soils, and returns the error if it was refused.
    /// On a planet it says where `place` is.
    Result<> draw(Scene& scene, ViewSettings& view, DVec3 place, bool takes_mouse);
    /// Without the weapon and the soil's editor. It keeps `footer` pixels at the bottom clear.
    void draw_read_only(const Scene& scene, ViewSettings& view, DVec3 place, bool takes_mouse, float footer);

    WeaponPicker weapon; ///< The player sets it here or with keys.

private:
    void draw_world(const Scene& scene, ViewSettings& view) const;
    void draw_timing() const;
    Result<> draw_soil_editor(Scene& scene);

    std::array<float, 180> step_ms_{}; ///< A ring.
    std::size_t steps_ = 0;
    int soil_ = -1; ///< Being edited. -1 until the editor is first shown.
};

} // namespace scree
