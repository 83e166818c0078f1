#include "io/maps/voids.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <vector>

namespace scree {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

std::ptrdiff_t voids_found_in(std::vector<float> samples) {
    mark_undeclared_voids(samples);
    return std::ranges::count_if(samples, [](float sample) { return std::isnan(sample); });
}

TEST(Voids, AreFoundUndeclaredUnlessRealHeightsLieNearThem) {
    EXPECT_EQ(voids_found_in({-32768, -32767, -9999, -999999, -420, 0, 8848}), 4);
    EXPECT_EQ(voids_found_in({-10012, -9999, -9950, -32768}), 1) << "an ocean trench";
    EXPECT_EQ(voids_found_in({-32768, -32700, 0, 32767, 65535}), 0) << "an editor's full range";
}

TEST(Voids, InASaddleAreFilledWithTheSaddle) {
    // x² - z² plus any plane solves Laplace's equation, so it is the membrane over any hole in it.
    constexpr int side = 301;
    const auto saddle = [](int x, int z) { return static_cast<float>((x * x - z * z) * 0.001 + x * 0.2); };
    std::vector<float> samples;
    for (int z = 0; z < side; ++z)
        for (int x = 0; x < side; ++x)
            samples.push_back(std::hypot(x - 140, z - 160) < 100 ? nan : saddle(x, z));
    fill_voids(samples, side, side);
    float worst = 0;
    for (int i = 0; i < side * side; ++i)
        worst = std::max(worst, std::abs(samples[i] - saddle(i % side, i / side)));
    EXPECT_LT(worst, 0.02 * 115) << "within 2% of the 115 m by which the ground falls across the hole";
}

TEST(Voids, OfAnyShapeAreFilledWithinRangeAndChangeNothingElse) {
    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): the test must repeat.
    for (int trial = 0; trial < 300; ++trial) {
        const int columns = static_cast<int>(1 + random() % 40);
        const int rows = static_cast<int>(1 + random() % 40);
        const auto void_percent = random() % 101;
        std::vector<float> before(static_cast<std::size_t>(columns) * rows);
        for (float& sample : before)
            sample = random() % 100 < void_percent ? nan : static_cast<float>(100 + random() % 50);
        before[random() % before.size()] = 120;

        std::vector<float> after = before;
        fill_voids(after, columns, rows);
        for (std::size_t i = 0; i < before.size(); ++i)
            ASSERT_TRUE(std::isnan(before[i]) ? after[i] >= 100 && after[i] <= 149 : after[i] == before[i])
                << "trial " << trial << ", sample " << i;
    }
}

} // namespace
} // namespace scree
