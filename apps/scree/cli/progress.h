// What the program says on standard error while it works.
#pragma once

#include <atomic>
#include <future>
#include <string>
#include <string_view>

namespace scree {

/// While it lives, a line shows what is being done, and is wiped at the end. Nothing is written unless
/// standard error is a terminal and the work outlasts half a second. Have one at a time.
class Progress {
public:
    explicit Progress(std::string task);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// Until this is called, the line shows only the time taken. Any thread may call it, as often as it
    /// likes.
    void set(double done, double total) { share_.store(done / total, std::memory_order_relaxed); }

private:
    std::atomic<double> share_ = -1;
    std::promise<void> finished_;
    std::future<void> painter_;
};

/// Such as "Carving [########------------]  40%, 0:30 left", after `seconds` of work.
std::string progress_line(std::string_view task, double share, double seconds);

/// Prints a line above any progress.
void warn(std::string_view message);

} // namespace scree
