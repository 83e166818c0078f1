// The stress in an anchored solid, and what gives way under it.
//
// Lumps are rigid, and each joint is a bed of springs, as in Kawai's rigid-body-spring model. So a joint
// carries bending and twisting as a beam's section does, and its edge is the first to fail.
#pragma once

#include "solid/anchors.h"
#include "solid/matter.h"
#include "solid/spring_network.h"

namespace scree {

/// In the solid's frame.
struct Load {
    DVec3 point{};
    DVec3 force{}; ///< N
};

struct LoadedSolid {
    const Matter* matter;
    const Anchors* anchors; ///< They hold every lump, through its bonds.
    Materials materials;
    DVec3 gravity;
    std::span<const Load> loads;
};

struct Failures {
    std::vector<BondId> bonds;
    std::vector<LumpId> anchors;
};

enum class StressStage : std::uint8_t { gather, prepare, load, iterate, judge, settled };

/// How far a solver has come. It leaves out the network, which is made again from the solid.
struct StressProgress {
    bool searching() const { return stage == StressStage::iterate || stage == StressStage::judge; }

    StressStage stage = StressStage::gather;
    std::vector<std::optional<Screw>> motions{}; ///< By lump.
    std::vector<float> shares{};
    Screw solved_load{};
    /// From `prepare` on: the anchors that the network was made with, which may have shifted a little since.
    std::shared_ptr<const Anchors> anchors{};
    int preparations = 0; ///< Calls so far, in that stage.
    // While it is searching:
    SpringNetwork::Search search{};
    double harmless_error = 0;
    int iterations = 0;

    HashMemo hash{};
};

/// Solves a little at a time, so that a large solid is spread over many steps.
class StressSolver {
public:
    /// The structure or the anchors have changed. The last motions serve as the first guess, but for the
    /// lumps that are named.
    void restart(std::span<const LumpId> reshaped = {});
    /// Only the loads have changed. Call it when `settled`.
    void reload() {
        stage_ = Stage::load;
        saved_ = nullptr;
    }
    bool settled() const { return stage_ == Stage::settled; }

    /// Does one bit of work, and returns how many bonds it visited.
    std::size_t advance(const LoadedSolid& solid);

    /// It is the same object until the solver next changes.
    std::shared_ptr<const StressProgress> progress();
    /// Carries on as the solver did that made it. If it does not fit the solid, the solver starts afresh.
    void resume(const std::shared_ptr<const StressProgress>& progress);

    // Once it has settled:

    const Failures& failures() const { return failures_; }
    /// For each lump, the most that one of its joints carries, as a share of its strength.
    std::span<const float> shares() const { return shares_; }
    /// The same for one bond. Nothing if either of its lumps is new.
    std::optional<float> share(const Structure& structure, Materials materials, const Bond& bond) const;
    /// What a lump puts on its anchor.
    Load reaction(const LoadedSolid& solid, const Anchor& anchor) const;
    /// The sum of the loads that it was solved for, without its weight.
    const Screw& solved_load() const { return solved_load_; }
    int iterations() const { return iterations_; }

private:
    using Stage = StressStage;

    /// Does the work that `resume` left, which counts against no budget. False if it cannot be done.
    bool catch_up(const LoadedSolid& solid);

    void number_lumps(const LoadedSolid& solid);
    std::size_t gather(const LoadedSolid& solid);
    std::size_t load(const LoadedSolid& solid);
    void topple_unbalanced(const LoadedSolid& solid);
    bool converged() const;
    std::size_t judge(const LoadedSolid& solid);

    Stage stage_ = Stage::gather;
    SpringNetwork network_;
    std::vector<LumpId> lumps_;             // By body. Each connected piece is one run.
    std::vector<std::uint32_t> piece_ends_; // Of those runs.
    std::vector<std::uint32_t> bodies_;     // By lump.
    std::vector<Screw> loads_, guess_;
    std::vector<std::optional<Screw>> motions_; // By lump.
    Screw solved_load_;
    double harmless_error_ = 0;
    int iterations_ = 0;
    Failures failures_;
    std::vector<float> shares_;

    std::shared_ptr<const Anchors> gathered_; // A new object for each network.
    int preparations_ = 0;
    bool has_network_ = false;                    // It is that of `gathered_` and `preparations_`.
    bool behind_ = false;                         // It has resumed, and has yet to catch up.
    std::shared_ptr<const StressProgress> saved_; // Null unless it is up to date.
};

} // namespace scree
