// A blade, with the push arms and the rams that follow it.
#pragma once

#include "render/frame.h"

namespace scree {

class BladeLook {
public:
    BladeLook(const VehicleDef& vehicle, const BladeDef& blade);

    /// `blade` is as in `VehicleState`. Its own instance comes first.
    void place(const Pose& body, const Pose& blade, std::vector<Instance>& instances) const;

private:
    /// Joins a point of the body to one of the blade. Both are on the middle plane.
    struct Strut {
        Vec3 on_body{}, on_blade{};
        std::shared_ptr<const Model> outer{},
            inner{}; ///< From the body along +Z, and from the blade along -Z.
    };

    std::shared_ptr<const Model> plate_;
    Strut arms_, rams_;
};

} // namespace scree
