// Turns a running scene into instances to draw.
#pragma once

#include "render/models/vehicle_look.h"
#include "scene/scene.h"

namespace scree {

/// Where a scene's bodies are at one moment.
struct ScenePoses {
    explicit ScenePoses(const Scene& scene);
    /// Moves each body the `share` of the way back to where it was in `earlier`.
    void blend_toward(const ScenePoses& earlier, float share);

    std::vector<VehicleState> vehicles;
    std::vector<Pose> limbs; ///< Of each figure in turn.
    std::vector<Pose> walkers;
    std::vector<Pose> props;
    std::vector<SolidPose> solids; ///< In order of id.
};

/// It points into the scene.
Scenery scenery_of(const Scene& scene);

class SceneLook {
public:
    /// Fails if a vehicle's model cannot be read.
    static Result<SceneLook> create(const Scene& scene);

    void replace_vehicle(int vehicle, VehicleLook look) { vehicles_[vehicle] = std::move(look); }
    /// Soils each vehicle according to how far it has driven since the last call, and on what.
    void gather_dirt(const Scene& scene);
    /// In `first_person`, the first figure is left out.
    std::vector<Instance> instances(const ScenePoses& poses, bool first_person = false) const;

private:
    struct Soiling {
        Dirt dirt{};
        double distance = 0; ///< m driven by the last call.
    };

    std::vector<VehicleLook> vehicles_;
    std::vector<Soiling> soiling_;
    std::vector<Instance> props_, limbs_;
};

} // namespace scree
