// The solids that a scene describes, or that a player drops into it: making, placing and animating them.
#pragma once

#include "scene/scars.h"
#include "scene/solid_maker.h"
#include "scene/stage.h"

#include <deque>
#include <set>

namespace scree {

class SceneSolids {
public:
    /// One solid as it was put in the world. Its place among them, from 1, is the `user_data` of its pieces.
    struct Copy {
        std::size_t entry = 0;
        Pose pose{};
        SolidId id{};

        friend void transfer(auto& io, Is<Copy> auto& copy) { io(copy.entry, copy.pose, copy.id); }
    };
    struct Memory; ///< See snapshot/solids_memory.h.

    /// `scene` and `world` must outlive it.
    SceneSolids(const SceneDef& scene, World& world, Executor* executor);
    SceneSolids(const SceneSolids&) = delete;
    SceneSolids& operator=(const SceneSolids&) = delete;

    /// Makes those of the scene's file, and puts them in the world.
    Result<> populate();
    /// Samples anew the animated fields that are due by `time`.
    Result<> animate(double time);

    /// Stands a model on a point.
    Result<SolidId> drop_model(const std::filesystem::path& file, DVec3 point, SolidId onto);
    /// Makes afresh, by the next method that can, the solid that `id` is or has come from. Its pieces go,
    /// unless it is in space: there it keeps them, and its holes.
    Result<std::string> switch_method(SolidId id, double time);
    /// The hits that the coming step will land.
    void remember(std::span<const Hit> hits);

    Memory memory() const;
    /// The files of those that have been dropped in.
    std::vector<std::filesystem::path> models() const;
    /// Whether these solids could have come to that by `time`.
    bool could_become(const Memory& memory, double time) const;
    /// Once the world has been restored. A model that cannot be read is a warning, as the world has its
    /// solid.
    void recall(const Memory& memory, std::span<const std::filesystem::path> models);
    void warn(std::string warning) { warnings_.push_back(std::move(warning)); }

    /// The first copy of the solid of that name, or null.
    const Copy* find(std::string_view name) const;
    std::span<const Copy> copies() const { return copies_; }
    const SceneSolid& def_of(const Copy& copy) const { return *entries_[copy.entry].def; }
    const Stage& stage() const { return stage_; }
    const MaterialShelf& materials() const { return materials_; }
    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    struct Entry {
        const SceneSolid* def;
        std::optional<SolidMaker> maker; // After a restore, a dropped model has none until it needs one.
        Method method;
        double next_refresh = 0; // s

        bool moves() const { return maker && maker->moves(); }
    };

    static SceneSolid dropped_def(const std::filesystem::path& file, std::optional<float> scale);
    Result<> read_again(Entry& entry);

    Result<Solid> make(const SolidMaker& maker, Method method, double time) const;
    Result<> add(const SceneSolid& def, const Stage& stage, SolidId onto = {});
    Result<Pose> pose_of(const SolidPlacement& placement, const Solid& solid, bool is_model,
                         const Stage& stage) const;
    Result<> put(std::size_t copy, const Solid& solid, SolidId onto = {});
    Result<> renew(std::size_t copy, const Solid& solid);

    const SceneDef* scene_;
    World* world_;
    Executor* executor_;
    Stage stage_;
    MaterialShelf materials_;
    std::deque<SceneSolid> dropped_;
    std::vector<Entry> entries_;
    std::vector<Copy> copies_;
    std::size_t own_entries_ = 0, own_materials_ = 0; // So many come from the scene's file.
    std::set<std::filesystem::path> models_read_;     // The shelf has their images.
    Scars scars_;
    std::vector<std::string> warnings_;
};

} // namespace scree
