// ./run, in a scratch checkout, with stand-ins for every tool that it installs or calls.
#include "loopback_server.h"

#include <gtest/gtest.h>
#include <sys/wait.h>

namespace scree::test {
namespace {

namespace fs = std::filesystem;

struct Outcome {
    int status = 0;
    std::string out, err;
};

bool has(const std::string& text, const std::string& part) {
    return text.find(part) != std::string::npos;
}

class RunScript : public testing::Test {
public:
    RunScript() {
        for (const char* name : {"checkout", "bin", "release", "drivers", "work"})
            fs::create_directory(folder / name);
        fs::copy(source / "run", folder / "checkout");
        folder.write("checkout/environment.yml", "channels:\n  - conda-forge\ndependencies:\n"
                                                 "  # Tools\n  - cmake=4.4 # Why\r\n  - ninja\n");
        folder.write("drivers/50_mesa.json", "{}");
        // Only these are on PATH, so no real installer can be reached.
        shell(
            "for tool in bash cat chmod cp dirname env flock mkdir mv nproc readlink rm sed sha256sum sleep "
            "uname; do ln -s \"$(command -v $tool)\" bin; done");
    }

    /// Runs a command in the scratch folder.
    int shell(const std::string& command) const {
        const fs::path script = folder.write("script", "cd \"$(dirname \"$0\")\" && " + command);
        // NOLINTNEXTLINE(bugprone-command-processor): the thing under test is a shell script.
        const int status = std::system(("sh '" + script.string() + "'").c_str());
        return WEXITSTATUS(status);
    }

    /// Runs `command` in the folder "work", with `run` standing for the script.
    Outcome run(const std::string& command = "run") const {
        folder.write("command", "run() { '../" + checkout + "/run' \"$@\"; }\n" + command);
        const int status =
            shell("top=$PWD && cd work && env -i \"PATH=$top/bin\" \"CALLS=$top/calls\" "
                  "\"HOME=$top\" \"__EGL_VENDOR_LIBRARY_DIRS=$top/drivers\" SCREE_MICROMAMBA_URL=" +
                  server.url() + " bash ../command </dev/null >../out 2>../err");
        return {status, contents(folder / "out"), contents(folder / "err")};
    }

    void put_on_path(const std::string& name) const { fs::copy(fake_tool, folder / "bin" / name); }
    bool lend_real(const std::string& name) const {
        return shell("tool=$(command -v " + name + ") && ln -s \"$tool\" bin") == 0;
    }

    void publish_micromamba() const {
        fs::copy(fake_tool, folder / "release/file");
        shell("cd release && name=micromamba-linux-$(uname -m | sed s/x86_64/64/) && "
              "sha256sum file | head -c 64 >$name.sha256 && mv file $name");
    }

    int calls_of(const std::string& start) const {
        std::ifstream calls(folder / "calls");
        int count = 0;
        for (std::string line; std::getline(calls, line);)
            count += line.starts_with(start) ? 1 : 0;
        return count;
    }

    fs::path source = SCREE_SOURCE_DIR;
    fs::path fake_tool = source / "tests/setup/fake_tool.sh";
    std::string checkout = "checkout";
    TempFolder folder;
    LoopbackServer server{folder / "release"};
};

class RunScriptInstaller : public RunScript, public testing::WithParamInterface<const char*> {};
INSTANTIATE_TEST_SUITE_P(Each, RunScriptInstaller, testing::Values("micromamba", "mamba", "conda"),
                         [](const auto& test) { return test.param; });

TEST_P(RunScriptInstaller, OnPathInstallsTheListedPackagesInTheCheckout) {
    put_on_path(GetParam());
    EXPECT_EQ(run().status, 0);
    const std::string prefix = fs::canonical(folder / "checkout/.env").string();
    EXPECT_TRUE(
        has(contents(folder / "calls"), GetParam() + (" create --yes --prefix " + prefix) +
                                            " --override-channels --channel conda-forge cmake=4.4 ninja\n"));
    EXPECT_FALSE(fs::exists(folder / "checkout/.tools/micromamba"));
}

class RunScriptDownloader : public RunScript, public testing::WithParamInterface<const char*> {
protected:
    void SetUp() override {
        if (!lend_real(GetParam()))
            GTEST_SKIP() << GetParam() << " is not installed";
    }
};
INSTANTIATE_TEST_SUITE_P(Each, RunScriptDownloader, testing::Values("curl", "wget"),
                         [](const auto& test) { return test.param; });

TEST_P(RunScriptDownloader, FetchesMicromambaOnceWhereThereIsNoInstaller) {
    publish_micromamba();
    EXPECT_EQ(run().out, "scree in work:\n");
    EXPECT_EQ(contents(folder / "checkout/.tools/micromamba"), contents(fake_tool));

    fs::remove_all(folder / "release");
    fs::remove_all(folder / "checkout/.env");
    EXPECT_EQ(run().status, 0);
    EXPECT_EQ(calls_of("micromamba create"), 2);
}

TEST_P(RunScriptDownloader, NeverRunsADownloadThatFailsItsChecksum) {
    publish_micromamba();
    shell("for file in release/*; do case $file in *.sha256) ;; *) echo '# changed' >>$file ;; esac; done");
    const Outcome outcome = run();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(has(outcome.err, "checksum")) << outcome.err;
    EXPECT_EQ(calls_of("micromamba"), 0);
    EXPECT_FALSE(fs::exists(folder / "checkout/.tools/micromamba"));
}

TEST_P(RunScriptDownloader, NamesTheAddressThatFailedAndRecoversLater) {
    const Outcome outcome = run();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(has(outcome.err, "could not fetch " + server.url())) << outcome.err;
    publish_micromamba();
    EXPECT_EQ(run().status, 0);
}

TEST_F(RunScript, SaysWhatItNeedsWhereItCanFetchNothing) {
    const Outcome outcome = run();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(has(outcome.err, "curl or wget")) << outcome.err;
}

class RunScriptWithMicromamba : public RunScript {
public:
    RunScriptWithMicromamba() { put_on_path("micromamba"); }
};

TEST_F(RunScriptWithMicromamba, LeavesTheProgramItsArgumentsFolderStreamsAndStatus) {
    const Outcome outcome = run("echo typed | EXIT_STATUS=2 run info 'my map.tif' '' '*'");
    EXPECT_EQ(outcome.out, "scree in work: [info] [my map.tif] [] [*]\ntyped\n");
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(has(outcome.err, "installing\nconfiguring\n[1/1] Linking scree\n")) << outcome.err;
}

TEST_F(RunScriptWithMicromamba, SetsNothingUpAndSaysNothingTheSecondTime) {
    run();
    const Outcome second = run();
    EXPECT_EQ(second.out, "scree in work:\n");
    EXPECT_EQ(second.err, "");
    EXPECT_EQ(calls_of("micromamba"), 1);
    EXPECT_EQ(calls_of("cmake"), 1);
}

TEST_F(RunScriptWithMicromamba, BuildsOnlyWhatEachCommandNeeds) {
    EXPECT_EQ(run("run build").out, "");
    EXPECT_EQ(run("run bench wheel").out, "scree_bench in work: [wheel]\n");
    EXPECT_FALSE(fs::exists(folder / "checkout/build/bin/all"));

    const Outcome tests = run("EXIT_STATUS=8 run test -R ruts");
    EXPECT_TRUE(fs::exists(folder / "checkout/build/bin/all"));
    EXPECT_TRUE(tests.out.starts_with("ctest in checkout: [--preset] [release] [--parallel]")) << tests.out;
    EXPECT_TRUE(tests.out.ends_with(" [-R] [ruts]\n")) << tests.out;
    EXPECT_EQ(tests.status, 8);
}

TEST_F(RunScriptWithMicromamba, BuildsAndRunsOnlyTheSuitesThatAreNamedUnderASanitizer) {
    const Outcome outcome = run("run tsan world voxel");
    EXPECT_TRUE(has(contents(folder / "calls"), "build/tsan world_tests voxel_tests\n"));
    EXPECT_TRUE(outcome.out.starts_with("ctest in checkout: [--preset] [tsan]")) << outcome.out;
    EXPECT_TRUE(outcome.out.ends_with(" [--label-regex] [^(world|voxel)$]\n")) << outcome.out;
}

TEST_F(RunScriptWithMicromamba, ShowsAFailedBuildAndDoesNotRunTheOldProgram) {
    run();
    const Outcome outcome = run("FAIL_BUILD=1 run");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(outcome.err, "main.cpp:1: error: no good\n");
}

TEST_F(RunScriptWithMicromamba, RecoversFromAnInterruptedSetUp) {
    EXPECT_EQ(run("FAIL_INSTALL=1 run").status, 1);
    EXPECT_EQ(run().out, "scree in work:\n");
}

TEST_F(RunScriptWithMicromamba, SetsUpAgainWhenThePackagesChangeButNotTheComments) {
    run();
    shell("echo '# A remark' >>checkout/environment.yml");
    run();
    EXPECT_EQ(calls_of("micromamba"), 1);
    shell("echo '  - fmt' >>checkout/environment.yml");
    EXPECT_EQ(run().status, 0);
    EXPECT_EQ(calls_of("micromamba"), 2);
    EXPECT_EQ(calls_of("cmake"), 2);
}

TEST_F(RunScriptWithMicromamba, SetsUpAgainWhenTheCheckoutHasMoved) {
    run();
    checkout = "moved";
    fs::rename(folder / "checkout", folder / checkout);
    EXPECT_EQ(run().status, 0);
    EXPECT_EQ(calls_of("micromamba"), 2);
    EXPECT_EQ(calls_of("cmake"), 2);
}

TEST_F(RunScriptWithMicromamba, ConfiguresAgainForNewCMakeArguments) {
    run();
    run("SCREE_CMAKE_ARGS='-DA=1 -DB=2' run");
    EXPECT_TRUE(has(contents(folder / "calls"), " -DA=1 -DB=2\n"));
    EXPECT_EQ(calls_of("micromamba"), 1);
}

TEST_F(RunScriptWithMicromamba, TwoAtOnceShareOneSetUp) {
    const Outcome outcome = run("export INSTALL_SECONDS=0.3; run & run; wait");
    EXPECT_EQ(calls_of("scree"), 2) << outcome.err;
    EXPECT_EQ(calls_of("micromamba"), 1);
}

TEST_F(RunScriptWithMicromamba, RefusesAPathThatTheCompilerCannotLiveIn) {
    checkout = "my games";
    fs::rename(folder / "checkout", folder / checkout);
    const Outcome outcome = run();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(has(outcome.err, "a path with a space")) << outcome.err;
    EXPECT_EQ(calls_of("micromamba"), 0);
}

TEST_F(RunScriptWithMicromamba, KeepsASoftwareRendererOnlyWhileTheSystemHasNoDriver) {
    const fs::path mesa = folder / "checkout/.tools/mesa";
    run();
    EXPECT_FALSE(fs::exists(mesa));

    fs::remove(folder / "drivers/50_mesa.json");
    EXPECT_EQ(run("FAIL_INSTALL=1 run").status, 0) << "the program has uses that draw nothing";
    run();
    EXPECT_TRUE(fs::exists(mesa));
    EXPECT_EQ(run().err, "");

    folder.write("drivers/10_nvidia.json", "{}");
    run();
    EXPECT_FALSE(fs::exists(mesa));
}

} // namespace
} // namespace scree::test
