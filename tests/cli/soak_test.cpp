#include "cli/program.h"

namespace scree::test {
namespace {

using SoakCommand = Program;

TEST_F(SoakCommand, ReportsEachPeriodAndSavesWhereItEnded) {
    const nlohmann::json soaked = report("soak --seconds 2 --edits 30 --save end.scree");
    EXPECT_EQ(soaked["random_edits"], 30);
    ASSERT_EQ(soaked["periods"].size(), 12U);
    EXPECT_EQ(soaked["periods"].back()["end_s"], 2);
    EXPECT_GT(soaked["periods"].back()["changed_mb"], soaked["periods"].front()["changed_mb"]);
    EXPECT_EQ(report("info end.scree")["hash"], soaked["hash"]);
    EXPECT_NE(report("soak --seconds 2 --edits 30 --seed 2")["hash"], soaked["hash"]);
    EXPECT_TRUE(refuses("soak --edits -1", 2, "--edits"));
}

} // namespace
} // namespace scree::test
