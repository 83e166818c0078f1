// Two tracks: shoes that run round the road wheels, wherever the suspension has put those.
#pragma once

#include "render/frame.h"

namespace scree {

class TrackLook {
public:
    explicit TrackLook(const VehicleDef& vehicle);

    void place(const VehicleState& state, std::vector<Instance>& instances) const;

private:
    /// The middle of the shoes' outer faces, in the vehicle's frame: a closed loop in the way that they run.
    std::vector<DVec3> loop(const VehicleState& state, std::size_t side) const;
    void place_shoes(const VehicleState& state, std::size_t side, std::vector<Instance>& instances) const;

    std::vector<AxleDef> axles_;
    int shoes_; ///< In each track.
    std::shared_ptr<const Model> shoe_, sprocket_, roller_, frames_;
};

} // namespace scree
