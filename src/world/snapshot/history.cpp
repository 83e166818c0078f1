// Taking a snapshot of a world, and restoring one.
#include "world/snapshot/news.h"
#include "world/snapshot/restored_changes.h"
#include "world/snapshot/snapshot_state.h"
#include "world/world_state.h"

namespace scree {

struct History::State {
    WorldDefinition definition;
    std::mutex mutex{}; // Taking a snapshot counts as reading, so several threads may ask at once.
    std::shared_ptr<const Palette> palette{};

    bool has_news = false;
    GroundNews ground_news{};
    SolidNews solid_news{};
};

namespace {

Result<> check_fit(const SnapshotAccess::State& snapshot, const WorldAccess::State& world) {
    SCREE_TRY(snapshot.definition.check_ground_against(world.history.state->definition));
    if (world.globe)
        return world.globe->check(snapshot.ground);
    if (snapshot.ground.tracts[0].second->field.shape != FieldShape::of(world.flat.field().grid))
        return fail(ErrorCode::bad_format, "the snapshot's ground does not have the size of its definition");
    return {};
}

void restore_palette(const Palette& palette, WorldAccess::State& world) {
    if (palette.materials != world.solids.all_materials())
        world.solids.restore_materials(palette.materials);
    TractSettings& settings = world.settings;
    if (palette.soils == settings.soils)
        return;
    HeightField& flat = world.flat.field();
    for (std::size_t i = 0; i < settings.soils.size(); ++i) {
        settings.soils[i] = palette.soils[i];
        settings.tables[i] = SoilTable(palette.soils[i], flat.grid.soil_cell());
    }
    restore_strata_of(flat, strata_of(settings.soils));
    if (world.globe)
        world.globe->restore_strata();
}

} // namespace

History::History(const WorldDef& def, const HeightField& flat)
    : state(new State{WorldDefinition::of(def, flat)}) {}

History::~History() = default;

void History::add_news(const SolidTable& table, Events& events) {
    if (!std::exchange(state->has_news, false))
        return;
    state->ground_news.publish(events);
    state->solid_news.publish(table, events);
}

Events take_restored_changes(World& world) {
    WorldAccess::State& state = WorldAccess::state(world);
    Events events;
    state.history.add_news(state.solids.table(), events);
    return events;
}

Result<> check_same_rules(const Snapshot& snapshot, const World& world) {
    if (!snapshot)
        return fail(ErrorCode::invalid_value, "the snapshot is of no world");
    return SnapshotAccess::state(snapshot).definition.check_against(
        WorldAccess::state(world).history.state->definition);
}

Snapshot World::snapshot() const {
    History::State& history = *state_->history.state;
    const std::scoped_lock lock(history.mutex);
    const std::vector<Soil>& soils = state_->settings.soils;
    const std::vector<Material>& materials = state_->solids.all_materials();
    if (!history.palette || history.palette->soils != soils || history.palette->materials != materials)
        history.palette = std::make_shared<const Palette>(Palette{soils, materials});

    return SnapshotAccess::of(
        {history.definition, history.palette,
         state_->globe ? state_->globe->image()
                       : GroundImage{{{0, std::make_shared<const TractImage>(state_->flat.image())}}},
         state_->solids.image(), state_->caves.state()});
}

Result<> World::restore(const Snapshot& snapshot) {
    if (!snapshot)
        return fail(ErrorCode::invalid_value, "the snapshot is of no world");
    const SnapshotAccess::State& wanted = SnapshotAccess::state(snapshot);
    SCREE_TRY(check_fit(wanted, *state_));

    History::State& history = *state_->history.state;
    const std::size_t told = history.ground_news.changes().size();
    restore_palette(*wanted.palette, *state_);
    history.palette = wanted.palette;
    if (state_->globe) {
        state_->globe->restore(wanted.ground, history.ground_news);
    } else {
        ChangeLog log;
        state_->flat.restore(*wanted.ground.tracts[0].second, log);
        history.ground_news.add(log.pending());
    }
    history.ground_news.add(state_->caves.restore(wanted.caves, history.ground_news.changes().subspan(told)));
    state_->solids.restore(wanted.solids, history.solid_news);
    history.ground_news.tidy();
    history.solid_news.tidy();
    history.has_news = true;
    if (const auto journal = state_->journal.lock())
        journal->note_restore();
    return {};
}

} // namespace scree
