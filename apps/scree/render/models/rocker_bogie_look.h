// The links of a rocker-bogie, and the forks that hold its wheels.
#pragma once

#include "render/frame.h"

namespace scree {

class RockerBogieLook {
public:
    explicit RockerBogieLook(const VehicleDef& vehicle);

    void place(const VehicleState& state, std::vector<Instance>& instances) const;

private:
    // Left, then right.
    std::array<std::shared_ptr<const Model>, 2> rockers_, bogies_;
    std::vector<std::shared_ptr<const Model>> forks_; ///< For each wheel. The middle two have none.
};

} // namespace scree
