#include "scene/soil_bin.h"

#include "core/fail.h"
#include "core/field_checker.h"

#include <scree/world.h>

namespace scree {
namespace {

constexpr double max_steps = 5e6;

Result<> check_rig(const SoilBinDef& def) {
    FieldChecker check;
    check.range("the radius", def.wheel.radius, 0.005, 5, "m");
    check.range("the width", def.wheel.width, 0.005, 5, "m");
    check.range("the load", def.load, 0.01, 1e7, "N");
    check.range("the slip", def.slip, -10, 0.999);
    check.range("the speed", def.speed, 0, 50, "m/s");
    check.require(def.speed == 0 || def.speed >= 0.001, "the speed", "must be 0 or at least 0.001 m/s");
    check.range("the number of passes", def.passes, 1, 100);
    check.range("the rate", def.rate, 1, 10000, "Hz");
    check.range("gravity", def.gravity, 0.01, 100, "m/s²");
    return check.result();
}

Soil soil_for(const SoilBinDef& def) {
    Soil soil = def.soil;
    soil.model = SoilModel::bekker;
    if (def.classic && soil.bekker) {
        soil.bekker->slip_sinkage = soil.bekker->ploughing = 0;
        soil.berm.compaction = 1;
        soil.repose_angle = radians(90.0f);
    }
    return soil;
}

/// A wheel on a vertical slide, with the load's mass and a damper that keeps it from bobbing.
class Carriage {
public:
    Carriage(World& world, const SoilBinDef& def, DVec3 start)
        : world_(&world), def_(&def), dt_(1 / def.rate), mass_(def.load / def.gravity), pose_{start} {}

    Result<WheelContact> advance() {
        const Pose last = pose_;
        pose_.position.z += def_->speed * dt_;
        // Backward Euler. At first there is no inertia, which sets the wheel down as gently as can be.
        const double stiffness = started_ ? mass_ / (dt_ * dt_) + damping_ / dt_ : 0;
        const auto spin = static_cast<float>(def_->speed / (1 - def_->slip) / def_->wheel.radius);
        const double load = def_->load + mass_ * sinking_ / dt_;
        const double lift = std::max(-load, 0.0) / std::max(stiffness, 1.0);
        pose_.position.y += lift;
        const auto contact = world_->contact({.wheel = def_->wheel,
                                              .pose = pose_,
                                              .load = static_cast<float>(std::max(load, 0.0)),
                                              .stiffness = static_cast<float>(stiffness),
                                              .velocity = {0, 0, static_cast<float>(def_->speed)},
                                              .spin = spin,
                                              .dt = static_cast<float>(dt_),
                                              .churn = churn_,
                                              .gravity = static_cast<float>(def_->gravity)});
        pose_.position.y -= contact ? contact->distance : std::max(load, 0.0) / std::max(stiffness, 1.0);
        if (!contact && !started_)
            return fail(ErrorCode::invalid_value,
                        "the wheel falls between the soil's samples: use a finer soil cell");
        churn_ = contact ? contact->churn : churn_;

        if (started_)
            sinking_ = (last.position.y - pose_.position.y) / dt_;
        else
            damping_ = 2 * std::sqrt(mass_ * 1.5 * def_->load / std::max(contact->sinkage, 1e-4f));
        SCREE_TRY(world_->press({.wheel = def_->wheel,
                                 .from = started_ ? last : pose_,
                                 .to = pose_,
                                 .load = static_cast<float>(def_->load),
                                 .seated = true}));
        SCREE_TRY(world_->step(dt_));
        started_ = true;
        return contact.value_or(WheelContact{});
    }

    double height() const { return pose_.position.y; }

private:
    World* world_;
    const SoilBinDef* def_;
    double dt_, mass_;
    Pose pose_;
    double sinking_ = 0, damping_ = 0;
    float churn_ = 0;
    bool started_ = false;
};

} // namespace

Result<SoilBinRun> run_soil_bin(const SoilBinDef& def) {
    SCREE_TRY(check_rig(def));
    const Soil soil = soil_for(def);
    SCREE_TRY(validate(soil));
    const double radius = def.wheel.radius;
    const double cell = def.soil_cell != 0
                            ? def.soil_cell
                            : std::clamp(std::min(radius / 9, def.wheel.width / 5.0), 0.001, 0.05);

    // Long enough, in distance and in time, for the second half to be steady.
    const double seconds = def.speed == 0 ? 4 : std::max({12 * radius / def.speed, 4.0, 40 / def.rate});
    if (seconds * def.rate * def.passes > max_steps)
        return fail(ErrorCode::over_limit,
                    "this would take more than {:g} steps: raise the speed or lower the rate", max_steps);
    const int steps = static_cast<int>(seconds * def.rate) + 2;

    // Whole cells of margin, so that the wheel's place on the lattice does not depend on its size.
    const double margin = std::ceil((2 * radius + def.wheel.width + 1) / cell) * cell;
    auto world = World::create({.ground = {.columns = 2,
                                           .rows = 2,
                                           .column_step = {2 * margin, 0},
                                           .row_step = {0, 2 * margin + def.speed * steps / def.rate},
                                           .soil_cell = cell},
                                .soils = {soil}});
    SCREE_TRY(world);

    SoilBinRun run{.soil_cell = cell};
    double lowest = std::numeric_limits<double>::max();
    double highest = -lowest;
    const int steady = steps / 2;
    for (int pass = 1; pass <= def.passes; ++pass) {
        Carriage carriage(
            *world, def,
            {margin, radius + world->ground().surface_at({margin, 0, margin})->position.y, margin});
        for (int step = 0; step < steps; ++step) {
            const auto contact = carriage.advance();
            SCREE_TRY(contact);
            if (pass < def.passes || step < steps - steady)
                continue;
            run.sinkage += (radius - carriage.height()) / steady;
            run.drawbar += (def.speed == 0 ? 0.0 : contact->traction - contact->resistance_ahead) / steady;
            run.torque += contact->traction * radius / steady;
            run.on_firm_base = run.on_firm_base || contact->on_firm_base;
            lowest = std::min(lowest, carriage.height());
            highest = std::max(highest, carriage.height());
        }
    }
    run.jitter = highest - lowest;
    return run;
}

} // namespace scree
