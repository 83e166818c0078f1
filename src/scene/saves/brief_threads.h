// Threads for packing and unpacking a save, when there is no scene to lend its own or it is using them.
#pragma once

#include <scree/executor.h>

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace scree {

/// Starts its threads anew for each `run`, so it suits only work that is long and rare.
class BriefThreads final : public Executor {
public:
    explicit BriefThreads(int threads) : threads_(std::max(threads, 1)) {}

    int thread_count() const override { return threads_; }

    void run(int count, Task task, void* context) override {
        std::atomic<int> next = 0;
        const auto work = [&] {
            for (int index = next++; index < count; index = next++)
                task(context, index);
        };
        std::vector<std::future<void>> helpers(std::clamp(count, 1, threads_) - 1);
        for (std::future<void>& helper : helpers)
            helper = std::async(std::launch::async, work);
        work();
        for (std::future<void>& helper : helpers)
            helper.get();
    }

private:
    int threads_;
};

} // namespace scree
