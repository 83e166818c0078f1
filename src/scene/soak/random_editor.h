#pragma once

#include "core/random.h"
#include "scene/scene.h"

namespace scree {

/// Makes every kind of edit, on the ground and on the solids round the player's vehicle on a planet.
class RandomEditor {
public:
    /// It keeps the scene's solids as they are now, to build them again.
    RandomEditor(const Scene& scene, std::uint64_t seed);

    /// Queues one edit.
    Result<> edit(Scene& scene);
    /// Takes away what is left of the oldest building, and puts it up anew ahead of the player, so that there
    /// is always something to break. Gives the m³ that the solids have gained.
    Result<double> rebuild(Scene& scene);

private:
    struct Building {
        Solid solid{};
        bool stress = true;
        SolidId standing{};
    };

    Result<> edit_ground(Scene& scene);
    Result<> edit_solid(World& world, SolidId id);
    SolidId any_solid(const World& world);
    DVec3 any_direction();
    Shape any_shape(double size);

    Random random_;
    std::vector<Building> buildings_;
    std::size_t rebuilt_ = 0;
};

} // namespace scree
