#pragma once

#include <scree/executor.h>
#include <scree/scree.h>

namespace scree::c {

/// Runs tasks on a C host's threads. What a task throws never passes through the host's frames: it is thrown
/// again on the calling thread, once all have finished.
class HostExecutor final : public Executor {
public:
    /// Refuses one that has no function or no threads.
    explicit HostExecutor(const ScreeExecutor& host);

    int thread_count() const override { return host_.thread_count; }
    void run(int count, Task task, void* context) override;

private:
    ScreeExecutor host_;
};

} // namespace scree::c
