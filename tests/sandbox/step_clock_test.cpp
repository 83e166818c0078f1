#include "sandbox/step_clock.h"

#include <gtest/gtest.h>

namespace scree {
namespace {

int take_all(StepClock& clock) {
    int steps = 0;
    while (clock.take_step())
        ++steps;
    return steps;
}

TEST(StepClock, TheMomentShownTrailsRealTimeByOneStepAtAnyFrameRate) {
    for (const double frame_rate : {7.0, 59.9, 144.0}) {
        StepClock clock(60);
        int steps = 0;
        for (int frame = 1; frame <= 500; ++frame) {
            clock.add(1 / frame_rate);
            steps += take_all(clock);
            ASSERT_NEAR((steps - double{clock.lag()}) / 60, frame / frame_rate - 1.0 / 60, 1e-6);
        }
    }
}

TEST(StepClock, ALongStallIsNotCaughtUp) {
    StepClock clock(60);
    clock.add(3600);
    EXPECT_LE(take_all(clock), 16);
}

} // namespace
} // namespace scree
