// The pattern and the size of the player's shots.
#pragma once

#include "io/scene_def.h"

#include <string>

namespace scree {

class WeaponPicker {
public:
    static constexpr int patterns = 5;

    /// Starts as the scene's weapon. With no solids to shoot, it is as large as the scene's first crater.
    explicit WeaponPicker(const SceneDef& def);

    const Weapon& weapon() const { return weapon_; }
    void choose(Pattern pattern) { weapon_.pattern = pattern; }
    void choose_next();
    /// Multiplies the radius of its holes.
    void scale(float factor);
    /// Such as "punch, radius 0.8 m".
    std::string description() const;
    /// Draws its controls in the current window.
    void draw(bool with_patterns);

private:
    Weapon weapon_;
};

} // namespace scree
