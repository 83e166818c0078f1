#include "scene/scene_solids.h"

#include "core/fail.h"
#include "io/files.h"
#include "scene/models.h"
#include "scene/placement.h"
#include "solid/shapes.h"

#include <scree/mesh_file.h>
#include <scree/radial.h>

namespace scree {
namespace {

constexpr double everywhere = 1e5;                       // m, within a solid.
constexpr double smallest = 2, largest = 100, house = 8; // m, of a model that is dropped in.
constexpr int method_count = 4;

/// A planet, which is a field in space, has the height map in place of convex cells.
Method method_after(Method method, bool planet) {
    if (method == Method::voxel)
        return planet ? Method::height_map : Method::convex;
    return method == Method::height_map ? Method::csg : static_cast<Method>(static_cast<int>(method) + 1);
}

/// The lowest ground under a box, so that no edge of what stands there is in the air.
double lowest_ground(const Stage& stage, const Box& box) {
    constexpr int steps = 8;
    const DVec2 step = horizontal(box.max - box.min) * (1.0 / steps);
    double lowest = std::numeric_limits<double>::max();
    for (int i = 0; i <= steps; ++i)
        for (int k = 0; k <= steps; ++k)
            lowest =
                std::min(lowest, height_near(stage, horizontal(box.min) + DVec2{step.x * i, step.z * k}));
    return lowest;
}

/// Files come in any unit. Unset for one whose size is plausible in metres.
Result<std::optional<float>> scale_to_fit(const std::filesystem::path& file) {
    if (is_vox_file(file))
        return std::nullopt;
    const auto model = read_mesh(file);
    SCREE_TRY(model);
    const Box bounds = bounds_of(model->mesh);
    const DVec3 side = bounds.max - bounds.min;
    const double size = std::max({side.x, side.y, side.z});
    if (size == 0 || (size >= smallest && size <= largest))
        return std::nullopt;
    return static_cast<float>(house / size);
}

} // namespace

SceneSolids::SceneSolids(const SceneDef& scene, World& world, Executor* executor)
    : scene_(&scene), world_(&world), executor_(executor), stage_(world, scene.terrain.planet.start),
      materials_(solids_of(scene), world) {}

Result<> SceneSolids::populate() {
    const std::vector<SceneSolid>& solids = solids_of(*scene_).solids;
    for (std::size_t i = 0; i < solids.size(); ++i)
        if (const auto added = add(solids[i], stage_); !added)
            return fail_in(fmt::format("solids[{}]", i), added.error());
    own_entries_ = entries_.size();
    own_materials_ = materials_.added().size();
    return {};
}

/// Making one may add materials, which would leave a view of them dangling, so the context has none.
Result<Solid> SceneSolids::make(const SolidMaker& maker, Method method, double time) const {
    return maker.make(method, time, {.executor = executor_, .scalar = world_->simd() == "scalar"});
}

Result<> SceneSolids::add(const SceneSolid& def, const Stage& stage, SolidId onto) {
    auto maker = SolidMaker::create(def.source, materials_, warnings_);
    SCREE_TRY(maker);
    const Method method = maker->usual_method();
    const auto solid = make(*maker, method, 0);
    SCREE_TRY(solid);
    if (solid->empty() && !maker->moves())
        return fail(ErrorCode::invalid_value, "there is nothing in it: is it thinner than its cell?");

    std::vector<Pose> poses;
    for (std::size_t i = 0; i <= def.copies.size(); ++i) {
        const auto pose =
            pose_of(i == 0 ? def.placement : def.copies[i - 1], *solid, !def.source.model.empty(), stage);
        if (!pose)
            return fail_in(i == 0 ? "position" : fmt::format("copies[{}].position", i - 1), pose.error());
        poses.push_back(stage.to_world(*pose));
    }
    entries_.push_back({&def, std::move(*maker), method});
    for (const Pose& pose : poses) {
        copies_.push_back({entries_.size() - 1, pose});
        SCREE_TRY(put(copies_.size() - 1, *solid, onto));
    }
    return {};
}

/// On the ground a solid has its origin there, but a model, whose origin may be anywhere, stands on its base.
Result<Pose> SceneSolids::pose_of(const SolidPlacement& placement, const Solid& solid, bool is_model,
                                  const Stage& stage) const {
    const auto& [position, y] = placement.place;
    Pose pose{{position.x, y.value_or(0) + placement.height, position.z},
              axis_angle({0, 1, 0}, -placement.heading)};
    if (y || scene_->sky.space)
        return pose;
    SCREE_TRY(check_on_map(stage, position, "its place"));
    if (!is_model) {
        pose.position.y += height_near(stage, position);
        return pose;
    }
    const Box bounds = solid.bounds();
    const DVec3 middle = (bounds.min + bounds.max) / 2;
    pose.position = from_local(pose, -DVec3{middle.x, bounds.min.y, middle.z});
    pose.position.y += lowest_ground(stage, bounds_of(bounds, pose));
    return pose;
}

Result<> SceneSolids::put(std::size_t copy, const Solid& solid, SolidId onto) {
    if (solid.empty())
        return {};
    const Entry& entry = entries_[copies_[copy].entry];
    const SceneSolid& def = *entry.def;
    std::vector<SolidId> holders;
    for (const Copy& other : copies_) {
        const bool named = std::ranges::count(def.bonded_to, def_of(other).name) > 0;
        if ((named || other.id == onto) && world_->solid(other.id) != nullptr)
            holders.push_back(other.id);
    }
    // Whatever came off an animated solid would come off again each time that it is sampled.
    const bool fixed = def.fixed || entry.moves();
    const std::array all{expanded(Box{}, everywhere)};
    const auto id = world_->add_solid({.solid = solid,
                                       .pose = copies_[copy].pose,
                                       .on_ground = def.on_ground && !fixed && !scene_->sky.space,
                                       .anchors = fixed ? std::span<const Box>(all) : std::span(def.anchors),
                                       .bonded_to = holders,
                                       .stress = def.stress && !fixed,
                                       .breakup = fixed ? 1 : def.breakup,
                                       .user_data = copy + 1});
    return id.map([&](SolidId added) { copies_[copy].id = added; });
}

Result<> SceneSolids::renew(std::size_t copy, const Solid& solid) {
    const SolidId id = copies_[copy].id;
    if (!world_->solid(id))
        return put(copy, solid);
    return solid.empty() ? world_->remove_solid(id) : world_->replace_solid(id, solid);
}

Result<> SceneSolids::animate(double time) {
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        Entry& entry = entries_[i];
        if (!entry.moves() || time < entry.next_refresh)
            continue;
        // A little early, so that a rounding in the time does not make it a step late.
        entry.next_refresh = (std::floor(time * entry.def->refresh + 0.01) + 0.99) / entry.def->refresh;
        if (Liquid* liquid = entry.maker->liquid())
            liquid->flow(scene_->sky.space ? nullptr : &world_->ground(), scene_->gravity,
                         std::ranges::find(copies_, i, &Copy::entry)->pose, time);
        const auto solid = make(*entry.maker, entry.method, time);
        if (!solid)
            return fail_in(fmt::format("solids[{}] at {:.2f} s", i, time), solid.error());
        for (std::size_t copy = 0; copy < copies_.size(); ++copy)
            if (copies_[copy].entry == i)
                SCREE_TRY(renew(copy, *solid));
    }
    return {};
}

/// Nothing says what it is made of, so it is not made to carry its own weight.
SceneSolid SceneSolids::dropped_def(const std::filesystem::path& file, std::optional<float> scale) {
    return {.source = {.model = file, .scale = scale}, .stress = false};
}

Result<SolidId> SceneSolids::drop_model(const std::filesystem::path& file, DVec3 point, SolidId onto) {
    const auto scale = scale_to_fit(file);
    SCREE_TRY(scale);
    const Stage stage = stage_.around(point);
    point = stage.from_world(point);
    SceneSolid& def = dropped_.emplace_back(dropped_def(file, *scale));
    def.placement = {{horizontal(point)}};
    if (onto || scene_->sky.space)
        def.placement.height = point.y - (scene_->sky.space ? 0 : height_near(stage, horizontal(point)));
    SCREE_TRY(add(def, stage, onto));
    models_read_.insert(file);
    if (*scale)
        warnings_.push_back(fmt::format("{}: scaled it by {:.3g}", display(file), **scale));
    return copies_.back().id;
}

Result<std::string> SceneSolids::switch_method(SolidId id, double time) {
    const SolidState* state = world_->solid(id);
    if (state == nullptr || state->user_data == 0 || state->user_data > copies_.size())
        return "";
    const std::size_t copy = state->user_data - 1;
    Entry& entry = entries_[copies_[copy].entry];
    if (!entry.maker)
        SCREE_TRY(read_again(entry));
    Method method = state->solid.method().value_or(entry.method);
    if (method == Method::implicit && entry.method == Method::height_map) // It has been shot through.
        method = Method::height_map;
    Result<Solid> solid;
    for (int tries = 0; tries < method_count && (!solid || solid->empty()); ++tries) {
        method = method_after(method, scene_->sky.space && entry.def->source.field);
        solid = make(*entry.maker, method, time);
    }
    SCREE_TRY(solid);
    const SolidContext context{world_->materials(), executor_, world_->simd() == "scalar"};
    SCREE_TRY(scars_.inflict(copy + 1, *solid, context));
    entry.method = method;
    if (scene_->sky.space && world_->solid(id)->loose && !solid->empty())
        return replace_pieces(*world_, id, std::move(*solid), context).map([&](SolidId kept) {
            copies_[copy].id = kept;
            return std::string(name_of(method));
        });

    // One that has toppled is put back on its feet.
    const auto ids = world_->solids();
    for (const SolidId other : std::vector(ids.begin(), ids.end())) {
        const SolidState& found = *world_->solid(other);
        const bool stays = other == copies_[copy].id && !found.loose;
        if (found.user_data == copy + 1 && !stays)
            SCREE_TRY(world_->remove_solid(other));
    }
    SCREE_TRY(renew(copy, *solid));
    return std::string(name_of(method));
}

void SceneSolids::remember(std::span<const Hit> hits) {
    if (scene_->sky.space)
        scars_.remember(*world_, hits);
}

const SceneSolids::Copy* SceneSolids::find(std::string_view name) const {
    const auto found =
        std::ranges::find_if(copies_, [&](const Copy& copy) { return def_of(copy).name == name; });
    return name.empty() || found == copies_.end() ? nullptr : &*found;
}

} // namespace scree
