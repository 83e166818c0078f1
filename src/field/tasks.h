// Sharing a list of jobs among the executor's threads.
#pragma once

#include <scree/executor.h>

#include <algorithm>
#include <cstddef>

namespace scree::field {

/// Runs of jobs, each done by one task, so that a task sets up its memory once.
class Tasks {
public:
    /// No task gets fewer than `grain` jobs.
    Tasks(Executor* executor, std::size_t jobs, std::size_t grain) : executor_(executor), jobs_(jobs) {
        if (executor != nullptr && executor->thread_count() > 1)
            count_ = std::clamp<std::size_t>(jobs / grain, 1,
                                             4 * static_cast<std::size_t>(executor->thread_count()));
    }

    std::size_t count() const { return count_; }

    /// Calls `work(task, first job, one past the last)`.
    template <class Work>
    void run(const Work& work) const {
        auto one = [&](std::size_t task) { work(task, jobs_ * task / count_, jobs_ * (task + 1) / count_); };
        if (count_ > 1)
            executor_->run(
                static_cast<int>(count_),
                [](void* self, int task) { (*static_cast<decltype(one)*>(self))(task); }, &one);
        else if (jobs_ > 0)
            one(0);
    }

private:
    Executor* executor_;
    std::size_t jobs_;
    std::size_t count_ = 1;
};

} // namespace scree::field
