// Runs the real program as a user would: from a shell, in a folder of its own, with no display.
#pragma once

#include "support/files.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <sys/wait.h>

namespace scree::test {

inline std::string shell_quoted(const std::filesystem::path& path) {
    std::string quoted = "'";
    for (const char c : absolute(path).string())
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return quoted + "'";
}

struct Outcome {
    int status = -1;
    std::string out{}, err{};
};

class Program : public testing::Test {
protected:
    Outcome scree(const std::string& arguments, const std::string& environment = "") const {
        const TempFolder streams;
        const std::string command = "cd " + shell_quoted(folder.path()) +
                                    " && env -u DISPLAY -u WAYLAND_DISPLAY " + environment + " " +
                                    shell_quoted(SCREE_PROGRAM) + " " + arguments + " >" +
                                    shell_quoted(streams / "out") + " 2>" + shell_quoted(streams / "err");
        const int status = std::system(command.c_str()); // NOLINT(bugprone-command-processor): the point
        return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contents(streams / "out"),
                contents(streams / "err")};
    }

    /// The report of a command that must succeed and print nothing else on standard output.
    nlohmann::json report(const std::string& arguments, const std::string& environment = "") const {
        const Outcome outcome = scree(arguments + " --json", environment);
        if (outcome.status != 0)
            throw std::runtime_error(arguments + ": " + outcome.err);
        return nlohmann::json::parse(outcome.out);
    }

    /// For EXPECT_TRUE: it exits with `status`, says `words`, and prints no report.
    testing::AssertionResult refuses(const std::string& arguments, int status, std::string_view words) const {
        const Outcome outcome = scree(arguments);
        if (outcome.status == status && outcome.out.empty() && outcome.err.find(words) != std::string::npos)
            return testing::AssertionSuccess();
        return testing::AssertionFailure()
               << "status " << outcome.status << ": " << outcome.out << outcome.err;
    }

    TempFolder folder;
};

} // namespace scree::test
