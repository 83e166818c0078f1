// Saves scenes on a thread of its own, so that the game only pays for the snapshot.
#pragma once

#include "scene/saves/scene_save.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace scree {

class BackgroundSaver {
public:
    struct Outcome {
        std::filesystem::path file{};
        Result<> result{};
    };

    BackgroundSaver();
    BackgroundSaver(const BackgroundSaver&) = delete;
    BackgroundSaver& operator=(const BackgroundSaver&) = delete;
    /// Finishes every save first.
    ~BackgroundSaver();

    /// Saves the scene as it is now, in place of any save to the same file that has not begun.
    void save(const Scene& scene, const std::filesystem::path& file);
    /// Call it between steps, as often as you like. A snapshot costs what has changed since the last, so this
    /// takes one in each of the scene's seconds, and `save` never has hours to catch up on.
    void keep_up_with(const Scene& scene);
    bool busy() const;
    void wait() const;
    /// Of the saves that have ended since the last call, in order.
    std::vector<Outcome> take_outcomes();

private:
    struct Job {
        std::filesystem::path file;
        SavedScene saved;
    };

    void work();

    double kept_up_at_ = -1; ///< The scene's time, in whole seconds.
    mutable std::mutex mutex_;
    mutable std::condition_variable changed_;
    std::deque<Job> waiting_;
    std::vector<Outcome> outcomes_;
    bool working_ = false, quitting_ = false;
    std::thread thread_; // Last, since it uses the rest.
};

} // namespace scree
