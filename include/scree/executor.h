// Scree starts no threads. A host that wants it to use several lends them through an Executor.
#pragma once

namespace scree {

class Executor {
public:
    using Task = void (*)(void* context, int index);

    virtual ~Executor() = default;

    /// How many tasks can run at once, counting the calling thread.
    virtual int thread_count() const = 0;

    /// Calls `task(context, i)` once for each i in [0, count), in any order and on any threads, and
    /// returns when all have finished. Tasks never wait for one another.
    virtual void run(int count, Task task, void* context) = 0;
};

} // namespace scree
