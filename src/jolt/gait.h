// Where a walking figure puts its feet, and how its limbs follow. A foot that is down stays where it landed.
#pragma once

#include "core/archive.h"
#include "core/function_ref.h"
#include "jolt/limb.h"

#include <optional>

namespace scree {

/// How the figure as a whole is moving.
struct Carriage {
    DVec3 position{};    ///< Under its middle, at the height of its soles.
    DVec2 forward{0, 1}; ///< Of length 1.
    DVec2 velocity{};
    bool airborne = false;

    Quat rotation() const;
};

void transfer(auto& io, Is<Carriage> auto& carriage) {
    io(carriage.position, carriage.forward, carriage.velocity, carriage.airborne);
    io.require(std::abs(length(carriage.forward) - 1) < 0.01, "a walker faces nowhere");
}

class Gait {
public:
    /// The height of whatever there is to stand on at a point.
    using Footing = FunctionRef<double(DVec2)>;

    struct Foot {
        Pose sole{}; ///< Its middle.
        bool planted = true;
    };

    /// Standing.
    Gait(const Carriage& carriage, Footing footing);

    void advance(const Carriage& carriage, Footing footing, double dt);

    const Foot& foot(int side) const { return legs_[side].foot; }
    /// How many times the figure's weight a planted foot bears.
    double share_of_weight() const;
    Figure figure() const;

private:
    struct Leg {
        Foot foot{};
        Pose lifted_from{};
        double lifted_at = 0; // The leg's phase then.
        double heel_lift = 0; // rad about the toes.
        double heel_lift_then = 0;
    };

    friend void transfer(auto& io, Is<Gait> auto& gait) {
        io(gait.carriage_, gait.phase_, gait.pelvis_height_);
        for (auto& leg : gait.legs_)
            io(leg.foot.sole, leg.foot.planted, leg.lifted_from, leg.lifted_at, leg.heel_lift,
               leg.heel_lift_then);
    }

    Pose footfall(int side, double seconds_ahead, Footing footing) const;
    bool at_rest() const;
    void move_leg(int side, double phase_step, Footing footing);
    Pose ankle(int side) const;
    double highest_pelvis() const;

    Carriage carriage_;
    std::array<Leg, 2> legs_{};
    double phase_ = 0;         // 0 to 1 over two steps. The left foot lands at 0, and the right at a half.
    double pelvis_height_ = 0; // m above the carriage.
};

} // namespace scree
