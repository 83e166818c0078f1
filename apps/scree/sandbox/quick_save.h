// The window's keys for saving and loading, and what they tell the player.
#pragma once

#include "sandbox/overlays.h"
#include "scene/saves/background_saver.h"

namespace scree {

class QuickSave {
public:
    /// With no `file`, it is the scene's name and ".scree", in the working directory.
    QuickSave(const std::filesystem::path& file, const SceneDef& scene, int threads);

    /// The frame pays only for the snapshot.
    void save(const Scene& scene, Notice& notice);
    /// Of the latest save, even one that is still being written.
    Result<Scene> load();
    /// Call it in each frame. It tells of the saves that have ended.
    void update(const Scene& scene, Notice& notice);
    /// Waits for the last save, and fails if that did.
    Result<> finish();

    const std::filesystem::path& file() const { return file_; }

private:
    std::filesystem::path file_;
    int threads_;
    BackgroundSaver saver_;
};

} // namespace scree
