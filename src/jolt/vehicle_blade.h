// A vehicle's blade: where it is, the soil that it cuts, and how that soil holds the vehicle back.
#pragma once

#include "jolt/vehicle_motors.h"

#include <scree/jolt.h>

namespace scree::jolt {

class VehicleBlade {
public:
    explicit VehicleBlade(const BladeDef& def) : def_(def), lift_(def.max_lift) {}

    /// Raises or lowers it by a driver's input. True if it moved.
    bool lift(float input, float dt);
    Pose pose(const Pose& chassis) const;
    /// Queues the way that it has come since the last call, and sets what resists it in the coming step.
    void cut(Adapter& adapter, const JPH::Body& chassis, Drag& drag);

    /// After a teleport, across which nothing is cut.
    void forget_path() { last_.reset(); }
    void match(const VehicleBlade& other) { lift_ = std::clamp(other.lift_, -def_.max_depth, def_.max_lift); }

    struct Memory {
        float lift = 0;
        std::optional<Pose> last{};

        friend void transfer(auto& io, Is<Memory> auto& m) { io(m.lift, m.last); }
    };
    Memory memory() const { return {lift_, last_}; }
    void recall(const Memory& memory) {
        lift_ = std::clamp(memory.lift, -def_.max_depth, def_.max_lift);
        last_ = memory.last;
    }

private:
    BladeDef def_;
    float lift_; ///< m from the vehicle's origin up to the edge.
    std::optional<Pose> last_;
};

} // namespace scree::jolt
