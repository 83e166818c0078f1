#include "cli/progress.h"

#include "cli/program.h"
#include "sandbox/child_process.h"

namespace scree::test {
namespace {

TEST(ProgressLine, GivesTheTimeLeftOrElseTheTimeTaken) {
    EXPECT_EQ(progress_line("Carving", 0.25, 30), "Carving [#####---------------]  25%, 1:30 left");
    EXPECT_EQ(progress_line("Carving", 0.5, 3725), "Carving [##########----------]  50%, 1:02:05 left");
    EXPECT_EQ(progress_line("Carving", 1.2, 9), "Carving [####################] 100%, 0:00 left");
    EXPECT_EQ(progress_line("Reading", -1, 61.9), "Reading... 1:01");
}

TEST(Progress, ShowsOnATerminalAndNowhereElse) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
    const TempFolder folder;
    std::filesystem::create_symlink(ptsname(terminal), folder / "shown.err");
    const std::vector<std::string> command{SCREE_PROGRAM, "drive", "flat",      "--headless",
                                           "--seconds",   "1e6",   "--threads", "1"};
    ChildProcess piped(command, folder / "piped");
    const ChildProcess shown(command, folder / "shown");

    std::string seen;
    EXPECT_TRUE(eventually([&] {
        for (char c = 0; read(terminal, &c, 1) == 1;)
            seen += c;
        return std::ranges::count(seen, '%') >= 3;
    }));
    EXPECT_NE(seen.find("\rSimulating [-"), std::string::npos) << seen;
    EXPECT_EQ(seen.find('\n'), std::string::npos) << seen;
    EXPECT_TRUE(piped.running());
    EXPECT_EQ(
        contents(folder / "shown.out") + contents(folder / "piped.out") + contents(folder / "piped.err"), "");
    close(terminal);
}

} // namespace
} // namespace scree::test
