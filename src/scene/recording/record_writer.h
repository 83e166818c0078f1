// Packs records and writes them to a file, on a thread of its own.
#pragma once

#include "scene/recording/records.h"

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

namespace scree::recording {

class RecordWriter {
public:
    /// Runs on the writer's thread. It gives a record's body, and may set the hash in its head.
    using Pack = std::function<Result<std::vector<std::byte>>(Head& head)>;

    explicit RecordWriter(std::filesystem::path file);
    RecordWriter(const RecordWriter&) = delete;
    RecordWriter& operator=(const RecordWriter&) = delete;
    /// Unless it has finished, it leaves the file as it was.
    ~RecordWriter();

    /// It waits only if the writer has fallen far behind, so that memory stays bounded.
    void add(const Head& head, Pack pack);
    /// The size of the last scene or keyframe that was added, once it has been written.
    std::uint64_t keyframe_size() const;
    /// Once it has failed, it drops what it is given.
    Result<> status() const;
    /// Ends the file, and gives it its name.
    Result<> finish();

private:
    struct Job {
        Head head;
        Pack pack;
    };

    void work();
    Result<> write_to(const std::filesystem::path& temporary);

    std::filesystem::path file_;
    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    std::deque<Job> jobs_; // The first is being written.
    std::uint64_t keyframe_size_ = 0;
    std::optional<Result<>> outcome_;
    bool abandoned_ = false;
    std::thread thread_; // Last, since it uses the rest.
};

} // namespace scree::recording
