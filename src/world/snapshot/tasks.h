#pragma once

#include <scree/executor.h>

#include <cstddef>

namespace scree {

/// Calls `task(i)` for each i below `count`, on the executor's threads if there is one.
template <class Task>
void run_tasks(Executor* executor, std::size_t count, Task task) {
    if (executor == nullptr || count < 2) {
        for (std::size_t i = 0; i < count; ++i)
            task(i);
        return;
    }
    executor->run(
        static_cast<int>(count), [](void* context, int i) { (*static_cast<Task*>(context))(i); }, &task);
}

} // namespace scree
