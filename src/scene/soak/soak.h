// A long run of random driving and random edits, with every invariant checked.
#pragma once

#include "scene/soak/audit.h"
#include "scene/soak/random_driver.h"
#include "scene/soak/random_editor.h"

namespace scree {

struct SoakDef {
    double seconds = 3600;
    int edits = 20'000; ///< Spread evenly over that time.
    std::uint32_t seed = 1;
};

/// The same definition gives the same run, on any number of threads.
class Soak {
public:
    /// The scene must outlive it, be on a planet and have a vehicle.
    Soak(Scene& scene, const SoakDef& def);

    bool done() const { return step_ >= steps_; }
    /// The share of it that has been run.
    double progress() const { return static_cast<double>(step_) / static_cast<double>(steps_); }

    /// Drives, edits and steps the scene.
    Result<> step();
    /// Makes the checks that are due after a step: the slower one is, the less often.
    Result<> check() const;

    int edits() const { return edits_; }
    int rescues() const { return driver_.rescues(); }

private:
    /// Whether a multiple of this many seconds ended with the last step.
    bool every(double seconds) const;

    Scene* scene_;
    SoakDef def_;
    Audit audit_;
    RandomDriver driver_;
    RandomEditor editor_;
    std::int64_t steps_, step_ = 0;
    int edits_ = 0;
};

} // namespace scree
