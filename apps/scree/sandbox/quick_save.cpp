#include "sandbox/quick_save.h"

#include "core/fail.h"
#include "io/files.h"

namespace scree {
namespace {

/// A scene's name may be any text, and must not lead to another folder.
std::filesystem::path file_named_for(const SceneDef& scene) {
    constexpr std::size_t max_size = 100;
    std::u8string name(scene.name.begin(), scene.name.end());
    const auto unsafe = [](char8_t c) {
        return c < ' ' || std::u8string_view(u8"/\\:*?\"<>|.").find(c) != std::u8string_view::npos;
    };
    std::ranges::replace_if(name, unsafe, '_');
    return (name.empty() || name.size() > max_size ? u8"scene" : name) + u8".scree";
}

} // namespace

QuickSave::QuickSave(const std::filesystem::path& file, const SceneDef& scene, int threads)
    : file_(file.empty() ? file_named_for(scene) : file), threads_(threads) {}

void QuickSave::save(const Scene& scene, Notice& notice) {
    saver_.save(scene, file_);
    notice.tell("Saving...");
}

Result<Scene> QuickSave::load() {
    SCREE_TRY(finish());
    return load_scene(file_, {.threads = threads_, .keep_changes = true});
}

void QuickSave::update(const Scene& scene, Notice& notice) {
    saver_.keep_up_with(scene);
    for (const auto& [file, result] : saver_.take_outcomes()) {
        if (result)
            notice.tell(fmt::format("Saved {}. F9 loads it", display(file)));
        else
            notice.warn("not saved: " + result.error().message);
    }
}

Result<> QuickSave::finish() {
    saver_.wait();
    const std::vector<BackgroundSaver::Outcome> outcomes = saver_.take_outcomes();
    return outcomes.empty() ? Result<>() : outcomes.back().result;
}

} // namespace scree
