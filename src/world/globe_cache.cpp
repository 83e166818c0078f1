// Building the maps of a planet's patches when they are needed or ahead of that, and dropping them again.
#include "ground/region_edits.h"
#include "planet/patch_layout.h"
#include "world/globe.h"

namespace scree {
namespace {

GroundDef def_of(const PatchMap& made, double soil_cell) {
    return {.columns = made.size,
            .rows = made.size,
            .heights = made.heights,
            .soil_map = made.soil_map,
            .origin = {made.first.x, 0, made.first.z},
            .column_step = {made.cell, 0},
            .row_step = {0, made.cell},
            .soil_cell = soil_cell};
}

std::unique_ptr<HeightField> field_for(const Planet& planet, PatchId patch, double soil_cell, bool scalar) {
    const PatchMap made = *planet.map_of(patch);
    // The soils may be retuned meanwhile, so the field gets them when it is taken.
    return std::make_unique<HeightField>(def_of(made, soil_cell), 0, std::vector<Strata>(), scalar);
}

} // namespace

PatchWalls::PatchWalls(PatchId patch) {
    const std::array<DVec3, 3> corners = corners_of(patch);
    for (int i = 0; i < 3; ++i)
        inward[i] = normalized(cross(corners[i], corners[(i + 1) % 3] - corners[i]));
}

Globe::Site& Globe::site_of(PatchId patch, Lock& /*lock*/) const {
    Site& site = sites_.try_emplace(patch, patch, planet_).first->second;
    site.last_used = step_.load();
    return site;
}

void Globe::build(Site& site, Lock& lock) const {
    site.building = true;
    lock.unlock();
    std::unique_ptr<HeightField> field = field_for(planet_, site.id, soil_cell_, scalar_);
    lock.lock();
    site.built = std::move(field);
    site.building = false;
    site.last_used = step_.load();
    ++cache_.resident;
    ++cache_.built;
    built_.notify_all();
}

Grid Globe::grid_of(PatchId patch) const {
    return {def_of(layout_of(planet_, patch), soil_cell_), 0};
}

void Globe::make_tract(Site& site, std::unique_ptr<HeightField> field) const {
    field->strata = strata_of(settings_->soils);
    field->caves = settings_->caves;
    field->frame = site.frame;
    site.tract = std::make_unique<Tract>(std::move(field));
}

void Globe::prepare(PatchId patch) const {
    Lock lock(mutex_);
    if (Site& site = site_of(patch, lock); !site.awake && !site.building && !site.built)
        build(site, lock);
}

Globe::Site& Globe::awake_site(PatchId patch) const {
    Lock lock(mutex_);
    Site& site = site_of(patch, lock);
    if (!site.awake && !site.built) {
        ++cache_.waits;
        if (site.building)
            built_.wait(lock, [&] { return !site.building; });
        else
            build(site, lock);
    }
    if (site.awake)
        return site;

    if (site.tract) {
        site.tract->field().take_map(*site.built);
        site.built.reset();
    } else {
        make_tract(site, std::move(site.built));
    }
    site.awake = true;
    return site;
}

Globe::Site& Globe::awake_site_at(DVec3 point) const {
    // Right on a border, only `patch_at` may decide.
    Site* site = last_site_;
    if (site == nullptr || site->walls.clearance(point) < 1e-9 * length(point)) {
        site = &awake_site(patch_at(point, planet_.physics_level()));
        last_site_ = site;
    }
    if (const std::uint64_t now = step_; site->last_used != now)
        site->last_used = now;
    return *site;
}

/// The longest unused go first. One that has been changed keeps its tiles.
void Globe::evict() {
    const Lock lock(mutex_);
    while (cache_.resident > max_awake_) {
        Site* oldest = nullptr;
        for (auto& [id, site] : sites_)
            if ((site.awake || site.built != nullptr) && !site.active && site.last_used + 1 < step_ &&
                (oldest == nullptr || site.last_used < oldest->last_used))
                oldest = &site;
        if (oldest == nullptr)
            return;
        --cache_.resident;
        last_site_ = nullptr;
        if (!oldest->changed) {
            sites_.erase(oldest->id);
            continue;
        }
        oldest->built.reset();
        oldest->awake = false;
        oldest->tract->field().drop_map();
        oldest->tract->drop_scratch();
    }
}

PatchCache Globe::cache() const {
    const Lock lock(mutex_);
    return cache_;
}

std::vector<Ground> Globe::changed_charts() const {
    const Lock lock(mutex_);
    std::vector<Ground> charts;
    for (const auto& [id, site] : sites_)
        if (site.changed)
            charts.push_back(ground_of(site.tract->field()));
    return charts;
}

std::vector<PatchId> Globe::changed_patches() const {
    const Lock lock(mutex_);
    std::vector<PatchId> patches;
    for (const auto& [id, site] : sites_)
        if (site.changed)
            patches.push_back(id);
    return patches;
}

std::uint64_t Globe::hash() const {
    const Lock lock(mutex_);
    Hasher hasher;
    hasher.add(planet_.hash());
    const std::uint64_t untouched = TileLevel().hash();
    for (const auto& [id, site] : sites_)
        for (int level = 0; site.changed && level <= max_tile_level; ++level)
            if (const std::uint64_t hash = site.tract->field().levels[level].hash(); hash != untouched)
                hasher.add(id.index).add(level).add(hash);
    return hasher.value();
}

void Globe::set_soil(int index, const Soil& soil) {
    const Lock lock(mutex_);
    for (auto& [id, site] : sites_)
        if (site.tract)
            replace_strata(site.tract->field(), index, Strata(soil.layers));
}

void Globe::reset() {
    const Lock lock(mutex_);
    for (auto& [id, site] : sites_) {
        if (!site.changed)
            continue;
        cache_.resident -= site.awake ? 1 : 0;
        site.awake = site.changed = site.active = false;
        site.tract = nullptr;
        site.image = nullptr;
        site.edit_numbers.clear();
    }
    last_site_ = nullptr;
    active_.clear();
    edits_queued_ = 0;
    edit_count_ = 0;
    was_reset_ = true;
}

} // namespace scree
