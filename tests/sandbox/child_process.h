// Programs that a test starts, and ends again by their process id.
#pragma once

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <thread>
#include <vector>

namespace scree::test {

/// Polls until `condition` holds. The limit is only there to end a test that has failed.
inline bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline)
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return true;
}

class ChildProcess {
public:
    /// Runs `command` with no shell. Its standard output and error go to `log`.out and `log`.err.
    ChildProcess(std::vector<std::string> command, const std::filesystem::path& log) {
        std::vector<char*> arguments;
        arguments.reserve(command.size() + 1);
        for (std::string& word : command)
            arguments.push_back(word.data());
        arguments.push_back(nullptr);
        const std::string out = log.string() + ".out";
        const std::string err = log.string() + ".err";
        posix_spawn_file_actions_t files;
        posix_spawn_file_actions_init(&files);
        posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                         0600);
        posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                         0600);
        if (posix_spawnp(&id_, arguments[0], &files, nullptr, arguments.data(), environ) != 0)
            status_ = not_found;
        posix_spawn_file_actions_destroy(&files);
    }
    ChildProcess(const ChildProcess&) = delete;
    ChildProcess& operator=(const ChildProcess&) = delete;
    ~ChildProcess() {
        if (running()) {
            kill(id_, SIGTERM);
            waitpid(id_, nullptr, 0);
        }
    }

    bool running() {
        int status = 0;
        if (!status_ && waitpid(id_, &status, WNOHANG) == id_)
            status_ = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
        return !status_;
    }
    /// Its exit status, or -1 if it crashed or does not end.
    int wait() {
        return eventually([&] { return !running(); }) ? *status_ : -1;
    }

    static constexpr int not_found = 127;

private:
    pid_t id_ = 0;
    std::optional<int> status_;
};

} // namespace scree::test
