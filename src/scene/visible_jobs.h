// For builds with ThreadSanitizer, which cannot see how a prebuilt Jolt orders its jobs.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystem.h>

#include <atomic>
#include <memory>

namespace scree {

/// Another job system, with each job shown to follow all that had been done when it began. Jobs that really
/// overlap are still checked against each other.
class VisibleJobs final : public JPH::JobSystem {
public:
    explicit VisibleJobs(std::unique_ptr<JPH::JobSystem> jobs) : jobs_(std::move(jobs)) {}

    int GetMaxConcurrency() const override { return jobs_->GetMaxConcurrency(); }
    Barrier* CreateBarrier() override { return jobs_->CreateBarrier(); }
    void DestroyBarrier(Barrier* barrier) override { jobs_->DestroyBarrier(barrier); }

    JobHandle CreateJob(const char* name, JPH::ColorArg color, const JobFunction& work,
                        JPH::uint32 dependencies) override {
        meet();
        return jobs_->CreateJob(name, color, Wrapped{this, work}, dependencies);
    }

    void WaitForJobs(Barrier* barrier) override {
        meet();
        jobs_->WaitForJobs(barrier);
        meet();
    }

protected:
    // A job calls these on the system that made it.
    void QueueJob(Job* /*job*/) override {}
    void QueueJobs(Job** /*jobs*/, JPH::uint /*count*/) override {}
    void FreeJob(Job* /*job*/) override {}

private:
    struct Wrapped {
        VisibleJobs* owner;
        JobFunction work;

        void operator()() const {
            owner->meet();
            work();
            owner->meet();
        }
    };

    void meet() { meetings_.fetch_add(1, std::memory_order_acq_rel); }

    std::atomic<unsigned> meetings_ = 0;
    std::unique_ptr<JPH::JobSystem> jobs_;
};

} // namespace scree
