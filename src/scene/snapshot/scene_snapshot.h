// A running scene at one moment, for saves, rollback and replay.
//
// It holds what has happened since `Scene::create`, and none of the scene's definition:
//
// - Each vehicle's definition is in `scene`, but for the path of its model, which stays the scene's own. So
//   the scene to restore may be made from the first `SceneDef`, or from `Scene::def` as it was at any time.
// - A solid that was dropped in, or built anew by another method, is in `world` like any other. `scene` says
//   where it came from and which method is next.
// - A dropped model's file is named in `models` alone. A scene that has not read it does so when it is
//   restored, for its images and to switch its method. If it cannot, it warns.
// - Retuned soils are in `world`.
#pragma once

#include "scene/scene.h"

#include <scree/snapshot.h>

#include <filesystem>

namespace scree {

/// A copy shares the world and the blocks, which never change. Any thread may use it while the scene goes on.
struct SceneSnapshot {
    /// Starts with its own version. It is not compressed, and has no checksum.
    using Block = std::shared_ptr<const std::vector<std::byte>>;

    Snapshot world{};
    Block scene{};  ///< Time, drivers, scripts, figures and counters.
    Block bodies{}; ///< The physics' frame, every body and every drivetrain, in Scree's own format.
    /// Jolt's contacts and impulses, with the id of the Jolt build that they came from. If it is null, is of
    /// another build or is unsound, the scene carries on plausibly, but not exactly. In the last two cases it
    /// warns.
    Block exact{};
    /// The files that `Scene::drop_model` has read, in order. A save may point them elsewhere.
    std::vector<std::filesystem::path> models{};
};

/// Call it between steps. It changes nothing in the run, and only `Snapshot::to_bytes` takes long.
SceneSnapshot snapshot_of(const Scene& scene);

/// Takes a scene back or on to a snapshot of itself, or of another that was made from the same definition.
/// The same inputs then give the same hashes as they did after it, and `take_changes` tells at once of all
/// that differs. The blocks may come from anyone. On failure the scene is as it was.
Result<> restore(Scene& scene, const SceneSnapshot& snapshot);

/// Whether it has an `exact` block, and this build of Jolt can use it.
bool resumes_exactly(const SceneSnapshot& snapshot);

} // namespace scree
