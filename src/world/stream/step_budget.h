// Checks what a stream asks of a world, before any of it is done: the range of every value, and the work that
// it may cost. A unit of work is about one sample of soil or of a cave visited, or one byte of a solid.
#pragma once

#include "world/stream/journal.h"

#include <scree/stream.h>

namespace scree {

class StepBudget {
public:
    StepBudget(const World& world, const StreamLimits& limits);

    /// A message starts with the debts of a step that earlier ones have begun, so the limits hold for both.
    void begin_message();
    Result<> admit(const Input& input);
    Result<> admit(const call::Any& call);
    void end_step() { step_ = {}; }

private:
    struct Tally {
        int inputs = 0;
        double work = 0;
        double targets = 0; ///< Hits and edits, once for each solid that they may reach.
        bool digs = false;  ///< An edit may have made a cave.
        std::vector<PatchId> patches{};
    };

    Result<> admit(const WheelImprint& imprint);
    Result<> admit(const BodyImprint& imprint);
    Result<> admit(const BladeImprint& imprint);
    Result<> admit(const Edit& edit);
    Result<> admit(const Crater& crater);
    Result<> admit(const Hit& hit);
    Result<> admit(const call::AddSolid& add);
    Result<> admit_solid(const Solid& solid);

    /// m that a sweep covers, which is none if it is sure to count as a jump.
    double travel(const Pose& from, const Pose& to) const;
    /// In a square of this side.
    double samples_in(double side) const { return (side / soil_cell_) * (side / soil_cell_); }
    double cave_samples_in(const Box& box) const;
    /// m: the finest cell of any implicit or voxel solid that there may be.
    double finest_cell();

    Result<> count_input();
    Result<> reach(double metres) const;
    Result<> visit(DVec3 point);
    Result<> aim_at(SolidId target, bool has_source);
    Result<> spend(double work);

    const World* world_;
    StreamLimits limits_;
    Quantizer quantizer_;
    double soil_cell_, cave_cell_, teleport_speed_;

    Tally message_, step_;
    std::optional<DVec3> last_visited_;
    std::size_t solids_ = 0; // The world's, and those that the message adds.
    std::optional<double> finest_cell_;
};

} // namespace scree
