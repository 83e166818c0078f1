#include "cli/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <mutex>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace scree {
namespace {

using namespace std::chrono_literals;

bool writes_to_terminal() {
#ifdef _WIN32
    return _isatty(_fileno(stderr)) != 0;
#else
    return isatty(STDERR_FILENO) != 0;
#endif
}

/// Writes over the line that is showing, with spaces and not escape codes, which some terminals lack.
void repaint(std::string_view above, std::string_view line) {
    static std::mutex mutex;
    static std::size_t shown = 0;
    const std::scoped_lock lock(mutex);
    const std::string wipe = shown == 0 ? "" : fmt::format("\r{:{}}\r", "", shown);
    std::fputs(fmt::format("{}{}{}", wipe, above, line).c_str(), stderr);
    shown = line.size();
}

std::string clock_time(double seconds) {
    const auto whole = static_cast<int>(std::min(seconds, 3.6e6));
    if (whole < 3600)
        return fmt::format("{}:{:02}", whole / 60, whole % 60);
    return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

} // namespace

Progress::Progress(std::string task) {
    if (!writes_to_terminal())
        return;
    painter_ = std::async(std::launch::async, [this, task = std::move(task), end = finished_.get_future()] {
        const auto start = std::chrono::steady_clock::now();
        for (auto pause = 500ms; end.wait_for(pause) == std::future_status::timeout; pause = 200ms) {
            const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
            repaint("", progress_line(task, share_, taken.count()));
        }
        repaint("", "");
    });
}

Progress::~Progress() {
    // Abandoning the promise wakes the painter, and the painter's future then waits for it.
    finished_ = {};
}

std::string progress_line(std::string_view task, double share, double seconds) {
    if (!(share > 0))
        return fmt::format("{}... {}", task, clock_time(seconds));
    constexpr std::size_t width = 20;
    share = std::min(share, 1.0);
    const std::string bar(static_cast<std::size_t>(share * width), '#');
    return fmt::format("{} [{:-<{}}] {:3}%, {} left", task, bar, width, static_cast<int>(100 * share),
                       clock_time(std::round(seconds * (1 - share) / share)));
}

void warn(std::string_view message) {
    repaint(fmt::format("scree: warning: {}\n", message), "");
}

} // namespace scree
