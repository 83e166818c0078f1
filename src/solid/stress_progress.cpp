// Putting the stress solver aside, and taking it up again. Its network is many times the size of what it has
// worked out, and follows from the structure and the anchors. So it is not kept, but made again when needed.
#include "solid/stress.h"

namespace scree {

std::shared_ptr<const StressProgress> StressSolver::progress() {
    if (saved_)
        return saved_;
    const auto progress = std::make_shared<StressProgress>();
    progress->stage = stage_;
    progress->motions = motions_;
    progress->shares = shares_;
    progress->solved_load = solved_load_;
    progress->anchors = stage_ == Stage::gather ? nullptr : gathered_;
    progress->preparations = stage_ == Stage::prepare ? preparations_ : 0;
    if (progress->searching()) {
        for (std::size_t body = 0; body < lumps_.size(); ++body)
            progress->motions[lumps_[body]] = network_.motions()[body];
        progress->search = network_.search();
        progress->harmless_error = harmless_error_;
        progress->iterations = iterations_;
    }
    return saved_ = progress;
}

void StressSolver::resume(const std::shared_ptr<const StressProgress>& progress) {
    if (saved_ == progress)
        return;
    has_network_ = has_network_ && gathered_ == progress->anchors && progress->stage > Stage::prepare;
    stage_ = progress->stage;
    motions_ = progress->motions;
    shares_ = progress->shares;
    solved_load_ = progress->solved_load;
    gathered_ = progress->anchors;
    preparations_ = progress->preparations;
    harmless_error_ = progress->harmless_error;
    iterations_ = progress->iterations;
    failures_ = {};
    behind_ = stage_ != Stage::gather;
    saved_ = progress;
}

bool StressSolver::catch_up(const LoadedSolid& solid) {
    const auto is_held = [&](const Anchor& anchor) { return solid.anchors->has(anchor.lump); };
    if (gathered_->all().size() != solid.anchors->all().size() ||
        !std::ranges::all_of(gathered_->all(), is_held))
        return false;
    if (!std::exchange(has_network_, true)) {
        LoadedSolid as_gathered = solid;
        as_gathered.anchors = gathered_.get();
        gather(as_gathered);
    }
    for (int i = 0; !network_.prepared() && (stage_ != Stage::prepare || i < preparations_); ++i)
        network_.prepare();
    if (stage_ == Stage::prepare)
        return !network_.prepared();
    if (stage_ != Stage::iterate && stage_ != Stage::judge)
        return true;

    const SpringNetwork::Search& search = saved_->search;
    for (const std::vector<Screw>* list : {&search.loads, &search.residual, &search.direction})
        if (list->size() != lumps_.size())
            return false;
    guess_.clear();
    for (const LumpId lump : lumps_)
        guess_.push_back(*motions_[lump]);
    network_.resume(search, guess_);
    return true;
}

} // namespace scree
