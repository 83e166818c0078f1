// What the player fires: the pattern and the size of shots, or the tool that digs.
#pragma once

#include "io/scene_def.h"

#include <string>

namespace scree {

class WeaponPicker {
public:
    static constexpr int slots = 6; ///< The patterns in their order, and then the tool that digs.

    /// Starts as the scene's weapon. With no solids to shoot, it is as large as the scene's first crater.
    explicit WeaponPicker(const SceneDef& def);

    const Weapon& weapon() const { return digging_ ? digger_ : weapon_; }
    void choose(int slot);
    void choose(Pattern pattern) { choose(static_cast<int>(pattern)); }
    void choose_next();
    /// Multiplies the radius of its holes.
    void scale(float factor);
    /// Such as "punch, radius 0.8 m".
    std::string description() const;
    /// Draws its controls in the current window.
    void draw(bool with_patterns);

private:
    int slot() const { return digging_ ? slots - 1 : static_cast<int>(weapon_.pattern); }

    Weapon weapon_;
    Weapon digger_{.radius = 2.5f, .digs = true};
    bool digging_;
};

} // namespace scree
