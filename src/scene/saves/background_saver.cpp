#include "scene/saves/background_saver.h"

#include "core/fail.h"
#include "io/files.h"

#include <utility>

namespace scree {
namespace {

/// Nothing could catch an exception on the saver's thread.
Result<> try_to_save(const SavedScene& saved, const std::filesystem::path& file) {
    try {
        return save_scene(saved, file);
    } catch (const std::bad_alloc&) {
        return fail(ErrorCode::system, "{}: cannot be written: out of memory", display(file));
    }
}

} // namespace

BackgroundSaver::BackgroundSaver() : thread_([this] { work(); }) {}

BackgroundSaver::~BackgroundSaver() {
    {
        const std::scoped_lock lock(mutex_);
        quitting_ = true;
    }
    changed_.notify_all();
    thread_.join();
}

void BackgroundSaver::save(const Scene& scene, const std::filesystem::path& file) {
    Job job{file, capture(scene)};
    const std::scoped_lock lock(mutex_);
    std::erase_if(waiting_, [&](const Job& older) { return older.file == file; });
    waiting_.push_back(std::move(job));
    changed_.notify_all();
}

void BackgroundSaver::keep_up_with(const Scene& scene) {
    if (const double now = std::floor(scene.time()); std::exchange(kept_up_at_, now) != now)
        std::ignore = scene.world().snapshot();
}

bool BackgroundSaver::busy() const {
    const std::scoped_lock lock(mutex_);
    return working_ || !waiting_.empty();
}

void BackgroundSaver::wait() const {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !working_ && waiting_.empty(); });
}

std::vector<BackgroundSaver::Outcome> BackgroundSaver::take_outcomes() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(outcomes_, {});
}

void BackgroundSaver::work() {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [&] { return quitting_ || !waiting_.empty(); });
        if (waiting_.empty())
            return;
        Job job = std::move(waiting_.front());
        waiting_.pop_front();
        working_ = true;
        lock.unlock();
        Outcome outcome{job.file, try_to_save(job.saved, job.file)};
        job = {}; // Freeing a snapshot takes time too.
        lock.lock();
        outcomes_.push_back(std::move(outcome));
        working_ = false;
        changed_.notify_all();
    }
}

} // namespace scree
