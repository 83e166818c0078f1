// Checks what a stream asks of a world, before any of it is done: the range of every value, and the work that
// one step may cost.
#pragma once

#include "world/stream/journal.h"

#include <scree/stream.h>

namespace scree {

class StepBudget {
public:
    StepBudget(const World& world, const StreamLimits& limits);

    /// What is admitted counts until a step is, in whichever message that comes.
    Result<> admit(const Input& input);
    Result<> admit(const call::Any& call);
    void end_step();

private:
    Result<> admit(const WheelImprint& imprint);
    Result<> admit(const BodyImprint& imprint);
    Result<> admit(const BladeImprint& imprint);
    Result<> admit(const Edit& edit);
    Result<> admit(const Crater& crater);
    Result<> admit(const Hit& hit);

    /// m that a sweep covers, which is none if it is sure to count as a jump.
    double travel(const Pose& from, const Pose& to) const;
    /// In a square of this side.
    double samples_in(double side) const { return (side / soil_cell_) * (side / soil_cell_); }
    Result<> reach(double metres) const;
    Result<> visit(DVec3 point);
    Result<> spend(double work);

    StreamLimits limits_;
    Quantizer quantizer_;
    double soil_cell_, teleport_speed_;
    std::optional<int> patch_level_;

    int inputs_ = 0;
    double work_ = 0;
    std::vector<PatchId> patches_;
    std::optional<DVec3> last_visited_;
};

} // namespace scree
