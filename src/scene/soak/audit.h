// What must hold in a running scene, whatever is done to it.
#pragma once

#include "scene/scene.h"

namespace scree {

/// For a scene on a planet, where nothing can fall over an edge, and whose solids are not animated. Each
/// check gives the first fault that it finds.
class Audit {
public:
    /// The scene must outlive it.
    explicit Audit(const Scene& scene);

    /// Tells it that solids of this many m³ have been put in the world, or if negative taken out.
    void account_for(double volume) { brought_ += volume; }

    /// No body is lost, and the vehicles are finite. Cheap enough for every step.
    Result<> check_bodies() const;
    /// Soil and solids add up, and each solid has a finite pose and a body.
    Result<> check_books() const;
    /// Every solid is closed, and rays find no gap in the ground round the player.
    Result<> check_surfaces() const;
    /// A scene that is loaded from a save of this one has the same hashes.
    Result<> check_save() const;

private:
    const Scene* scene_;
    double brought_ = 0;
};

} // namespace scree
