// An executor that runs tasks in an order that no test can count on.
#pragma once

#include "support/random.h"

#include <scree/executor.h>

#include <numeric>
#include <vector>

namespace scree::test {

/// Runs each batch on this thread, in a new order.
class ShufflingExecutor final : public Executor {
public:
    int thread_count() const override { return 4; }

    void run(int count, Task task, void* context) override {
        std::vector<int> order(count);
        std::iota(order.begin(), order.end(), 0);
        for (int left = count; left > 0; --left) {
            std::swap(order[left - 1], order[random_.whole(0, left - 1)]);
            task(context, order[left - 1]);
        }
    }

private:
    Random random_{1};
};

} // namespace scree::test
