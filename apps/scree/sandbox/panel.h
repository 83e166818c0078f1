// The panel at the window's right: the player, shots, step times, and the soils.
#pragma once

#include "scene/scene.h"

#include <array>

namespace scree {

class Panel {
public:
    /// Shots start as large as the scene's first.
    explicit Panel(const SceneDef& def);

    void record_step(double milliseconds);
    /// m. The player sets it here or with `scale_shots`.
    double shot_radius() const { return shot_radius_; }
    void scale_shots(float factor);
    /// Applies any edit to the scene's soils, and returns the error if it was refused.
    Result<> draw(Scene& scene);

private:
    void draw_timing() const;
    Result<> draw_soil_editor(Scene& scene);

    std::array<float, 180> step_ms_{}; ///< A ring.
    std::size_t steps_ = 0;
    float shot_radius_ = 2;
    int soil_ = -1; ///< Being edited. -1 until the editor is first shown.
};

} // namespace scree
