// A scene in a .scree file: its description, the files that it reads, and all that has happened to it.
#pragma once

#include "io/assets.h"
#include "scene/snapshot/scene_snapshot.h"

#include <scree/save_file.h>

namespace scree {

/// All that a save holds. Any thread may use it while the scene goes on.
struct SavedScene {
    SceneDef def{};
    std::vector<Asset> assets{};
    SceneSnapshot snapshot{};
};

/// The only part of saving that needs the scene. Call it between steps.
SavedScene capture(const Scene& scene);
/// Makes the scene anew, and takes it to the snapshot.
Result<Scene> resume(const SavedScene& saved, const SceneOptions& options = {});

/// A snapshot's chunks alone, as a recording's keyframe has them. They leave out its `models`.
Result<> put_snapshot(SaveFile& chunks, const SceneSnapshot& snapshot, int threads = 1);
Result<SceneSnapshot> snapshot_in(const SaveFile& chunks, int threads = 1);

/// `save` is where the chunks will be written: assets are named relative to it.
Result<SaveFile> to_chunks(const SavedScene& saved, const std::filesystem::path& save, int threads = 1);
/// `file` is where they were read. It fails if an asset is missing or has changed. Errors name the file.
Result<SavedScene> from_chunks(const SaveFile& chunks, const std::filesystem::path& file, int threads = 1);

Result<> save_scene(const SavedScene& saved, const std::filesystem::path& file, int threads = 1);
Result<SavedScene> read_saved_scene(const std::filesystem::path& file, int threads = 1);
/// `read_saved_scene`, then `resume`.
Result<Scene> load_scene(const std::filesystem::path& file, const SceneOptions& options = {});

} // namespace scree
