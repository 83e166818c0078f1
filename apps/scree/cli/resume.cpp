#include "cli/resume.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/saves/stored_defs.h"
#include "scene/saves/scene_save.h"

namespace scree {
namespace {

template <class T>
bool same_bits(const T& a, const T& b) {
    ByteWriter first;
    ByteWriter second;
    first(a);
    second(b);
    return std::ranges::equal(first.bytes(), second.bytes());
}

/// `saved`, with those of the changes that no snapshot holds.
SceneDef with_settings(SceneDef saved, const SceneDef& wanted) {
    const bool space = saved.sky.space;
    saved.name = wanted.name;
    saved.weapon = wanted.weapon;
    saved.camera = wanted.camera;
    saved.hints = wanted.hints;
    saved.coloring = wanted.coloring;
    saved.sky = wanted.sky;
    saved.sky.space = space;
    saved.rate = wanted.rate;
    saved.seconds = wanted.seconds;
    return saved;
}

/// Whether they differ in no more than their soils and their vehicles' definitions.
bool differ_in_parts_alone(SceneDef def, const SceneDef& wanted) {
    if (def.soils.size() != wanted.soils.size() || def.vehicles.size() != wanted.vehicles.size())
        return false;
    def.soils = wanted.soils;
    for (std::size_t i = 0; i < def.vehicles.size(); ++i)
        def.vehicles[i].def = wanted.vehicles[i].def;
    return same_bits(def, wanted);
}

Result<> replace_parts(Scene& scene, const SceneDef& wanted) {
    for (int i = 0; std::cmp_less(i, wanted.vehicles.size()); ++i)
        if (!same_bits(scene.def().vehicles[i].def, wanted.vehicles[i].def))
            SCREE_TRY(scene.replace_vehicle(i, wanted.vehicles[i].def));
    for (int i = 0; std::cmp_less(i, wanted.soils.size()); ++i)
        if (scene.def().soils[i] != wanted.soils[i])
            SCREE_TRY(scene.world().set_soil(i, wanted.soils[i]));
    return {};
}

} // namespace

Result<Scene> resume_with(const std::filesystem::path& file, const SceneOptions& options,
                          const ChangeScene& change) {
    auto saved = read_saved_scene(file, options.threads);
    SCREE_TRY(saved);
    const auto wanted = change(saved->def);
    SCREE_TRY(wanted);
    saved->def = with_settings(std::move(saved->def), *wanted);
    if (!differ_in_parts_alone(saved->def, *wanted))
        return fail(
            ErrorCode::invalid_value,
            "{}: of a save, flags can change only the vehicles' and soils' own fields, weapon, camera, "
            "hints, coloring, sky, rate and seconds",
            display(file));
    auto scene = resume(*saved, options);
    if (!scene)
        return fail_in(display(file), scene.error());
    SCREE_TRY(replace_parts(*scene, *wanted));
    return scene;
}

} // namespace scree
