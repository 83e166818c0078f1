// A limp figure: one body for each limb. They leave their marks as any bodies do.
#pragma once

#include "jolt/limb.h"

#include <scree/jolt.h>

namespace scree::jolt {

class Ragdoll {
public:
    struct Def {
        Figure figure{}; ///< From `spread_figure`.
        Vec3 velocity{}; ///< m/s
        float mass = 75; ///< kg
        JPH::ObjectLayer layer = 0;
    };

    /// The physics system owns its bodies and joints. `adapter` must stay where it is.
    static Result<Ragdoll> create(Adapter& adapter, const Def& def);

    Figure figure() const;
    /// In the order of a `Figure`.
    std::span<const JPH::BodyID> bodies() const { return bodies_; }

private:
    explicit Ragdoll(Adapter& adapter) : adapter_(&adapter) {}

    Adapter* adapter_;
    std::array<JPH::BodyID, std::tuple_size_v<Figure>> bodies_{};
};

/// A figure with its arms and legs spread, and each joint in the middle of its swing.
Figure spread_figure(const Pose& pelvis);

} // namespace scree::jolt
