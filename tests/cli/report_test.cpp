#include "cli/report.h"
#include "cli/step_times.h"

#include <gtest/gtest.h>

#include <limits>

namespace scree::test {
namespace {

TEST(Report, DottedKeysBecomeObjects) {
    Report report;
    report.count("a.x", 1);
    report.flag("a.y", true);
    report.hash("b.x", 255);
    report.number("c", std::numeric_limits<double>::infinity());
    report.number("d.x", 0.1);
    EXPECT_EQ(report.json(),
              R"({"a": {"x": 1, "y": true}, "b": {"x": "00000000000000ff"}, "c": null, "d": {"x": 0.1}})"
              "\n");
}

TEST(StepTimes, TheNinetyNinthPercentileIsAtMostOnePercentHigh) {
    for (const double unit : {1e-5, 0.003, 7.0}) {
        StepTimes times;
        for (int i = 1000; i > 0; --i)
            times.add(unit * (i > 990 ? 5 * i : i));
        EXPECT_GE(times.p99(), 990 * unit);
        EXPECT_LE(times.p99(), 990 * unit * 1.01);
        EXPECT_EQ(times.max(), 5000 * unit);
        EXPECT_NEAR(times.mean(), (500.5 + 4 * 9.955) * unit, 1e-9);
    }
}

} // namespace
} // namespace scree::test
