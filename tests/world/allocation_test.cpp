#include "world/convoy.h"

#include <atomic>
#include <cstdlib>

namespace {
std::atomic<long> allocations = 0;
} // namespace

// NOLINTBEGIN(misc-use-internal-linkage, readability-inconsistent-declaration-parameter-name): these replace
// the library's.
void* operator new(std::size_t size) {
    ++allocations;
    if (void* memory = std::malloc(size + 1))
        return memory;
    throw std::bad_alloc();
}
void operator delete(void* memory) noexcept {
    std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}
// NOLINTEND(misc-use-internal-linkage, readability-inconsistent-declaration-parameter-name)

namespace scree::test {
namespace {

TEST(World, AStepOnGroundThatIsAlreadyHotDoesNotAllocate) {
    World world = flat_world();
    const Convoy convoy{{20, 20}, 5, 5};
    const auto drive = [&](int from, int to) {
        const long before = allocations;
        for (int step = from; step < to; ++step) {
            convoy.press(world, step);
            ok(world.step(1.0 / 60));
            EXPECT_TRUE(world.ground().cast_wheel({.start = {{20, 1, 25.85}}, .max_distance = 2}));
        }
        return allocations - before;
    };
    EXPECT_GT(drive(0, 1000), 0);
    EXPECT_EQ(drive(1000, 1500), 0);
}

} // namespace
} // namespace scree::test
