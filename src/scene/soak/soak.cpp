#include "scene/soak/soak.h"

#include "core/fail.h"

namespace scree {
namespace {

// s between them.
constexpr double rebuilds = 20, book_checks = 1, surface_checks = 30;

} // namespace

Soak::Soak(Scene& scene, const SoakDef& def)
    : scene_(&scene), def_(def), audit_(scene), driver_(def.seed), editor_(scene, ~std::uint64_t{def.seed}),
      steps_(std::max<std::int64_t>(std::llround(def.seconds * scene.def().rate), 1)) {}

Result<> Soak::step() {
    ++step_;
    SCREE_TRY(driver_.drive(*scene_));
    if (every(rebuilds))
        SCREE_TRY(editor_.rebuild(*scene_).map([&](double volume) { audit_.account_for(volume); }));
    for (; edits_ < def_.edits * step_ / steps_; ++edits_)
        SCREE_TRY(editor_.edit(*scene_));
    return scene_->step(1 / scene_->def().rate);
}

Result<> Soak::check() const {
    Result<> sound = audit_.check_bodies();
    if (sound && (done() || every(book_checks)))
        sound = audit_.check_books();
    if (sound && (done() || every(surface_checks)))
        sound = audit_.check_surfaces();
    if (sound && done())
        sound = audit_.check_save();
    return sound;
}

bool Soak::every(double seconds) const {
    return step_ % std::max<std::int64_t>(std::llround(seconds * scene_->def().rate), 1) == 0;
}

} // namespace scree
