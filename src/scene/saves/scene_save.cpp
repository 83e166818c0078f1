#include "scene/saves/scene_save.h"

#include "core/fail.h"
#include "io/descriptions/built_in.h"
#include "io/descriptions/material_file.h"
#include "io/descriptions/scene_file.h"
#include "io/descriptions/vehicle_model.h"
#include "io/files.h"
#include "io/saves/asset_list.h"
#include "io/saves/save_names.h"
#include "io/saves/stored_defs.h"
#include "scene/saves/brief_threads.h"
#include "scene/scene_state.h"

namespace scree {
namespace {

namespace fs = std::filesystem;
using Block = SceneSnapshot::Block;

constexpr std::uint32_t chunk_version = 1;
constexpr const char* description_chunk = "scree.description";
constexpr const char* assets_chunk = "scree.assets";
constexpr std::size_t max_description_memory = std::size_t{256} << 20;

struct BlockChunk {
    const char* name;
    Block SceneSnapshot::* block;
    bool optional = false;
};
constexpr std::array block_chunks{BlockChunk{"scree.scene", &SceneSnapshot::scene},
                                  BlockChunk{"scree.bodies", &SceneSnapshot::bodies},
                                  BlockChunk{"scree.jolt", &SceneSnapshot::exact, true}};

/// Soils and vehicles are in a description whole, but a built-in material only by its name, which a later
/// release may give to another.
void include_built_in_materials(SceneDef& def) {
    if (!def.solids)
        return;
    const auto solids = std::make_shared<SolidsDef>(*def.solids);
    std::vector<SceneMaterial>& own = solids->materials;
    for (const BuiltIn& built_in : built_ins())
        if (built_in.kind == "material" && own.size() < SolidsDef::max_materials &&
            std::ranges::find(own, built_in.name, &SceneMaterial::name) == own.end())
            if (const auto material = read_material(built_in.name))
                own.push_back(*material);
    def.solids = solids;
}

/// As they are now, since a window may reload them at any time.
std::vector<Asset> vehicle_models(const SceneDef& def) {
    AssetLog log;
    for (const SceneVehicle& vehicle : def.vehicles)
        if (const Appearance& look = vehicle.def.appearance;
            !look.model.empty() && find_asset(log.assets(), look.model) == nullptr)
            std::ignore = read_vehicle_model(look);
    return log.assets();
}

/// Adds the files that the scene names but has not read itself: a vehicle's model, which only a renderer
/// reads, or the image of a material that nothing is made of. One that is not there is forgotten.
void include_unread_files(SavedScene& saved) {
    update_assets(saved.assets, vehicle_models(saved.def));
    AssetLog log(std::move(saved.assets));
    for_each_path(saved.def, [&](fs::path& file) {
        if (find_asset(log.assets(), file) == nullptr && readable_size(file).value_or(0) == 0)
            file.clear();
    });
    for (const fs::path& file : saved.snapshot.models)
        std::ignore = readable_size(file);
    saved.assets = log.assets();
}

void for_each_path(SavedScene& saved, const std::function<void(fs::path&)>& visit) {
    for_each_path(saved.def, visit);
    for (fs::path& model : saved.snapshot.models)
        if (!model.empty())
            visit(model);
}

/// A scene may read only files that are on its list, which are plain files and have been checked.
Result<> find_paths(SavedScene& saved, const fs::path& save) {
    Result<> all_found;
    for_each_path(saved, [&](fs::path& file) {
        const auto found = found_path(file, save);
        const Asset* asset = found ? find_asset(saved.assets, *found) : nullptr;
        if (asset != nullptr && asset->size > 0)
            file = asset->file;
        else
            all_found =
                fail(ErrorCode::bad_format, "it is damaged: {:?} is not among its assets", display(file));
    });
    return all_found;
}

Result<> read_description(const SaveChunk& chunk, SavedScene& saved) {
    ByteReader in(chunk.bytes, max_description_memory);
    in(saved.def, saved.snapshot.models);
    if (const auto valid = in.finish().and_then([&] { return validate(saved.def); }); !valid)
        return fail_in_chunk(chunk.name, valid.error());
    return {};
}

Result<SavedScene> read_chunks(const SaveFile& chunks, const fs::path& file, int threads) {
    if (!chunks.find(description_chunk))
        return fail(ErrorCode::bad_format, "it holds no scene: only the program that wrote it can open it");
    SavedScene saved;
    SCREE_TRY(chunks.require(description_chunk, chunk_version).and_then([&](const SaveChunk* chunk) {
        return read_description(*chunk, saved);
    }));
    SCREE_TRY(chunks.require(assets_chunk, chunk_version)
                  .and_then([&](const SaveChunk* chunk) { return find_assets(chunk->bytes, file); })
                  .map([&](const std::vector<Asset>& assets) { saved.assets = assets; }));
    SCREE_TRY(find_paths(saved, file));
    auto snapshot = snapshot_in(chunks, threads); // Last, since it takes the longest.
    SCREE_TRY(snapshot);
    snapshot->models = std::move(saved.snapshot.models);
    saved.snapshot = std::move(*snapshot);
    return saved;
}

} // namespace

SavedScene capture(const Scene& scene) {
    return {scene.def(), SceneAccess::state(scene).assets, snapshot_of(scene)};
}

Result<Scene> resume(const SavedScene& saved, const SceneOptions& options) {
    AssetLog log(saved.assets);
    auto scene = Scene::create(saved.def, options);
    const Result<> restored = scene ? restore(*scene, saved.snapshot) : tl::unexpected(scene.error());
    // A world file that has appeared beside a map, say, would make another map of it.
    if (!restored && log.assets().size() > saved.assets.size())
        return fail(ErrorCode::invalid_value, "{} was not there when it was saved, and now {}",
                    display(log.assets()[saved.assets.size()].file), restored.error().message);
    SCREE_TRY(restored);
    SceneAccess::state(*scene).assets = log.assets();
    return scene;
}

Result<> put_snapshot(SaveFile& chunks, const SceneSnapshot& snapshot, int threads) {
    for (const BlockChunk& chunk : block_chunks)
        if (const SceneSnapshot::Block& block = snapshot.*chunk.block)
            SCREE_TRY(chunks.put({chunk.name, chunk_version, *block}));
    BriefThreads executor(threads);
    return chunks.put_world(snapshot.world, &executor);
}

Result<SceneSnapshot> snapshot_in(const SaveFile& chunks, int threads) {
    SceneSnapshot snapshot;
    for (const auto& [name, block, optional] : block_chunks) {
        const auto chunk = chunks.require(name, chunk_version);
        if (chunk)
            snapshot.*block = std::make_shared<const std::vector<std::byte>>((*chunk)->bytes);
        else if (!optional)
            return tl::unexpected(chunk.error());
    }
    BriefThreads executor(threads);
    SCREE_TRY(chunks.world(SaveFile::default_max_memory, &executor).map([&](const Snapshot& world) {
        snapshot.world = world;
    }));
    return snapshot;
}

Result<SaveFile> to_chunks(const SavedScene& saved, const fs::path& save, int threads) {
    SavedScene stored = saved;
    include_built_in_materials(stored.def);
    include_unread_files(stored);
    for_each_path(stored, [&](fs::path& asset) { asset = stored_path(asset, save); });
    ByteWriter description;
    description(stored.def, stored.snapshot.models);

    SaveFile chunks;
    SCREE_TRY(chunks.put({description_chunk, chunk_version, description.take()}));
    SCREE_TRY(chunks.put({assets_chunk, chunk_version, store_assets(stored.assets, save)}));
    SCREE_TRY(put_snapshot(chunks, saved.snapshot, threads));
    return chunks;
}

Result<SavedScene> from_chunks(const SaveFile& chunks, const fs::path& file, int threads) {
    auto saved = read_chunks(chunks, file, threads);
    if (!saved)
        return fail_in(display(file), saved.error());
    return saved;
}

Result<> save_scene(const SavedScene& saved, const fs::path& file, int threads) {
    return to_chunks(saved, file, threads).and_then([&](const SaveFile& chunks) {
        return chunks.write(file);
    });
}

Result<SavedScene> read_saved_scene(const fs::path& file, int threads) {
    return SaveFile::read(file).and_then(
        [&](const SaveFile& chunks) { return from_chunks(chunks, file, threads); });
}

Result<Scene> load_scene(const fs::path& file, const SceneOptions& options) {
    const auto saved = read_saved_scene(file, options.threads);
    SCREE_TRY(saved);
    auto scene = resume(*saved, options);
    if (!scene)
        return fail_in(display(file), scene.error());
    return scene;
}

} // namespace scree
