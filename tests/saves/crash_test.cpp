// Saves that are cut off, each in a child process of the test's own.
#include "io/files.h"
#include "support/files.h"
#include "support/random.h"
#include "support/results.h"

#include <scree/save_file.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace scree::test {
namespace {

namespace fs = std::filesystem;

SaveFile save_of(std::byte filling) {
    SaveFile save;
    ok(save.put({"game", 1, std::vector(200'000, filling), false}));
    return save;
}

/// The child exits with 0 if `work` returns true.
pid_t start_child(const std::function<bool()>& work) {
    const pid_t child = fork();
    if (child < 0)
        throw std::runtime_error("cannot fork");
    if (child == 0)
        _exit(work() ? 0 : 1);
    return child;
}

int status_of(pid_t child) {
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

void limit_file_size(rlim_t bytes) {
    const rlimit size{bytes, bytes};
    setrlimit(RLIMIT_FSIZE, &size);
}

class Crash : public testing::Test {
protected:
    void SetUp() override { ok(older.write(file)); }

    bool holds(const SaveFile& save) const {
        return std::ranges::equal(ok(SaveFile::read(file)).chunks(), save.chunks());
    }
    long litter() const { return std::distance(fs::directory_iterator(folder.path()), {}) - 1; }

    TempFolder folder;
    fs::path file = folder / "game.scree";
    SaveFile older = save_of(std::byte{1}), newer = save_of(std::byte{2});
    rlim_t size = newer.to_bytes().size();
};

TEST_F(Crash, AKillAtAnyMomentLeavesTheOldSaveOrTheNew) {
    Random random(1);
    int caught_writing = 0;
    int caught_after = 0;
    // The last two conditions see that the kills do land within saves, however fast the machine is.
    for (int kills = 0; kills < 100 || caught_writing < 20 || caught_after == 0; ++kills) {
        ASSERT_LT(kills, 5000);
        ok(older.write(file));
        ASSERT_EQ(litter(), 0);
        const pid_t child = start_child([&] {
            while (newer.write(file)) {
            }
            return false;
        });
        std::this_thread::sleep_for(std::chrono::microseconds(random.whole(0, 3000 + 30 * kills)));
        kill(child, SIGKILL);
        ASSERT_EQ(WTERMSIG(status_of(child)), SIGKILL);
        ASSERT_TRUE(holds(older) || holds(newer));
        caught_writing += litter() > 0 ? 1 : 0;
        caught_after += holds(newer) ? 1 : 0;
    }
}

TEST_F(Crash, AKillAfterAnyShareOfTheBytesLeavesTheOldSaveAndTheNextClearsUp) {
    for (rlim_t share = 0; share <= 32; ++share) {
        const pid_t child = start_child([&] {
            std::signal(SIGXFSZ, [](int) { std::raise(SIGKILL); });
            limit_file_size((size - 1) * share / 32);
            return newer.write(file).has_value();
        });
        ASSERT_EQ(WTERMSIG(status_of(child)), SIGKILL);
        EXPECT_TRUE(holds(older));
        EXPECT_EQ(litter(), 1);
    }
    ok(newer.write(file));
    EXPECT_TRUE(holds(newer));
    EXPECT_EQ(litter(), 0);
}

TEST_F(Crash, AFullDiskIsReportedAndLeavesTheOldSaveAndNoLitter) {
    for (const rlim_t room : {rlim_t{0}, rlim_t{10}, size / 2, size - 1}) {
        const pid_t child = start_child([&]() -> bool {
            std::signal(SIGXFSZ, SIG_IGN);
            limit_file_size(room);
            return fails_with(newer.write(file), "game.scree: cannot be written: File too large");
        });
        EXPECT_EQ(status_of(child), 0);
        EXPECT_TRUE(holds(older));
        EXPECT_EQ(litter(), 0);
    }
}

TEST_F(Crash, ClearingUpSparesAFileThatIsStillBeingWrittenAndAllThatAreNotScrees) {
    const fs::path own = folder.write(".scree-my-notes.tmp", "mine");
    ok(write_whole(folder / "slow.txt", [&](const fs::path& temporary) {
        std::ofstream(temporary) << "first";
        return newer.write(file);
    }));
    EXPECT_EQ(contents(folder / "slow.txt"), "first");
    EXPECT_EQ(contents(own), "mine");
}

TEST_F(Crash, ANewSaveKeepsTheOldOnesPermissionsAndAnyLinkToIt) {
    constexpr fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, secret);
    fs::create_symlink(file, folder / "latest.scree");
    ok(newer.write(folder / "latest.scree"));
    EXPECT_TRUE(holds(newer));
    EXPECT_EQ(fs::status(file).permissions(), secret);
}

} // namespace
} // namespace scree::test
