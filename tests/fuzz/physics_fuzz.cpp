// An input is a list of edits to the snapshot of a busy scene: to its own state, its bodies, and Jolt's
// state.
#include "resume/fingerprint.h"
#include "resume/mutation.h"
#include "resume/playground.h"

#include <cstdlib>

namespace scree::test {
namespace {

class Subject {
public:
    Subject() {
        ok(scene_.step(1));
        snapshot_ = snapshot_of(scene_);
        before_ = fingerprint_of(scene_);
        ok(scene_.step(dt));
        after_ = fingerprint_of(scene_);
        ok(restore(scene_, snapshot_));
    }

    /// Whatever is refused leaves the scene as it was, and whatever is not leaves no trace after a rollback.
    bool survives(std::span<const std::uint8_t> edits) {
        if (!restore(scene_, mutated(snapshot_, edits)))
            return fingerprint_of(scene_) == before_;
        for (int i = 0; i < 3; ++i)
            std::ignore = scene_.step(dt);
        std::ignore = snapshot_of(scene_);
        std::ignore = scene_.take_warnings();
        return restore(scene_, snapshot_) && scene_.step(dt) && fingerprint_of(scene_) == after_ &&
               restore(scene_, snapshot_);
    }

private:
    static constexpr double dt = 1.0 / 60;

    Scene scene_ = ok(Scene::create(playground()));
    SceneSnapshot snapshot_;
    Fingerprint before_{}, after_{};
};

} // namespace
} // namespace scree::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static scree::test::Subject subject;
    if (!subject.survives({data, size}))
        std::abort();
    return 0;
}
