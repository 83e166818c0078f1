// The panel at the window's right: the player, shots, solids, step times, and the soils.
#pragma once

#include "render/solid_view.h"
#include "sandbox/weapon_picker.h"
#include "scene/scene.h"

#include <array>

namespace scree {

/// In the order of `SolidView`.
inline constexpr std::array view_names{"plain", "cells", "stress", "traced"};

class Panel {
public:
    explicit Panel(const SceneDef& def) : weapon(def) {}

    void record_step(double milliseconds);
    /// Applies any edit to the scene's soils, and returns the error if it was refused.
    /// On a planet it says where `place` is.
    Result<> draw(Scene& scene, DVec3 place, bool takes_mouse);

    // The player sets these here or with keys.
    WeaponPicker weapon;
    SolidView view = SolidView::plain;
    CrumbStyle crumbs = CrumbStyle::cubes;

private:
    void draw_solids(const World& world);
    void draw_timing() const;
    Result<> draw_soil_editor(Scene& scene);

    std::array<float, 180> step_ms_{}; ///< A ring.
    std::size_t steps_ = 0;
    int soil_ = -1; ///< Being edited. -1 until the editor is first shown.
};

} // namespace scree
