#include "c/host_executor.h"

#include "c/boundary.h"
#include "core/field_checker.h"

#include <atomic>
#include <exception>

namespace scree::c {
namespace {

struct Batch {
    Executor::Task task;
    void* context;
    std::atomic_flag failed{};
    std::exception_ptr first_failure{};
};

void run_task(void* context, std::int32_t index) noexcept {
    Batch& batch = *static_cast<Batch*>(context);
    try {
        batch.task(batch.context, index);
    } catch (...) {
        if (!batch.failed.test_and_set())
            batch.first_failure = std::current_exception();
    }
}

} // namespace

HostExecutor::HostExecutor(const ScreeExecutor& host) : host_(host) {
    FieldChecker check;
    check.require(host.run != nullptr, "executor.run", "is null");
    check.range("executor.thread_count", host.thread_count, 1, 4096);
    take(check.result());
}

void HostExecutor::run(int count, Task task, void* context) {
    Batch batch{task, context};
    host_.run(host_.user, count, run_task, &batch);
    if (batch.first_failure)
        std::rethrow_exception(batch.first_failure);
}

} // namespace scree::c
