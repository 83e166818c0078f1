// Handing work to the patches that it reaches, and gathering their events.
#include "world/globe.h"

#include "core/fail.h"
#include "ground/region_edits.h"
#include "solid/shapes.h"

namespace scree {
namespace {

/// m past its border within which a patch takes the same work as its neighbour, so that berms and slumping
/// agree at the border itself. A blade needs a run-up to gather the same heap.
constexpr double margin = 4, blade_margin = 14;
/// m. It bounds how many patches one call can build.
constexpr double max_reach = 500;

template <class Sweep>
Sweep on_chart(const Pose& frame, Sweep sweep) {
    sweep.from = to_local(frame, sweep.from);
    sweep.to = to_local(frame, sweep.to);
    return sweep;
}

Edit on_chart(const Pose& frame, Edit edit) {
    edit.pose = to_local(frame, edit.pose);
    return edit;
}

Crater on_chart(const Pose& frame, Crater crater) {
    crater.center = to_local(frame, crater.center);
    return crater;
}

/// Of a shape about its own origin. A tract refuses one that is impossible.
double size_of(const Shape& shape) {
    if (const auto* mesh = std::get_if<MeshShape>(&shape); mesh != nullptr && mesh->mesh == nullptr)
        return 0;
    const Box box = bounds_of(shape, {});
    return std::max(length(box.min), length(box.max));
}

} // namespace

Globe::Globe(const WorldDef& def, const TractSettings& settings, bool scalar)
    : planet_(*def.planet), settings_(&settings), soil_cell_(def.ground.soil_cell), scalar_(scalar),
      max_awake_(def.max_patches) {}

Box Globe::bounds() const {
    return expanded({}, planet_.def().outer_radius + max_reach);
}

std::optional<Chart> Globe::chart_at(DVec3 point) const {
    if (!(length(point) > 1 && length(point) < 1e11))
        return std::nullopt;
    const Site& site = awake_site_at(point);
    return Chart{ground_of(site.tract->field()), site.frame, site.id};
}

Chart Globe::chart_of(PatchId patch) const {
    const Site& site = awake_site(patch);
    return {ground_of(site.tract->field()), site.frame, site.id};
}

bool Globe::slumping() const {
    return std::ranges::any_of(active_, [](const Site* site) { return site->tract->slumping(); });
}

void Globe::activate(Site& site) {
    if (site.active)
        return;
    const Lock lock(mutex_);
    site.active = site.changed = true;
    active_.insert(std::ranges::upper_bound(active_, site.id, {}, &Site::id), &site);
}

/// Fills `reached_`, starting with the owner of the centre.
void Globe::find_sites(DVec3 center, double reach) {
    reached_.assign(1, &awake_site_at(center));
    // What is far above or below the ground reaches the same patches as it would on it.
    const DVec3 point = normalized(center) * length(reached_[0]->frame.position);
    for (std::size_t i = 0; i < reached_.size(); ++i) {
        if (reached_[i]->walls.clearance(point) > reach)
            continue;
        for (const auto& [patch, walls] : neighbors(*reached_[i]))
            if (walls.clearance(point) >= -reach && std::ranges::count(reached_, patch, &Site::id) == 0)
                reached_.push_back(&awake_site(patch));
    }
}

const std::vector<std::pair<PatchId, PatchWalls>>& Globe::neighbors(Site& site) {
    if (site.neighbors.empty())
        for (const PatchId patch : neighbors_of(site.id))
            site.neighbors.emplace_back(patch, PatchWalls(patch));
    return site.neighbors;
}

template <class Work>
Result<> Globe::spread(const Work& work, DVec3 center, double reach) {
    if (!(length(center) > 1 && length(center) < 1e11))
        return fail(ErrorCode::invalid_value, "the position must be finite, and not at the planet's centre");
    if (const double limit = std::min(max_reach, planet_.radius() / 8); reach > limit)
        return fail(ErrorCode::over_limit, "it reaches {:.0f} m, and on this planet the limit is {:.0f} m",
                    reach, limit);
    find_sites(center, reach > 0 ? reach : 0);
    // Only the first can refuse, since all check the same things.
    for (Site* site : reached_) {
        SCREE_TRY(site->tract->add(on_chart(site->frame, work)));
        activate(*site);
    }
    return {};
}

template <class Work>
Result<> Globe::spread_edit(const Work& work, DVec3 center, double reach) {
    SCREE_TRY(spread(work, center, reach));
    for (Site* site : reached_)
        site->edit_numbers.push_back(site == reached_[0] ? edits_queued_ : -1);
    ++edits_queued_;
    return {};
}

double Globe::travel(const Pose& from, const Pose& to) const {
    // Further than this, in the longest step, it has jumped.
    const double distance = length(to.position - from.position);
    return distance <= std::min<double>(settings_->teleport_speed, planet_.radius() / 16) ? distance : 0;
}

Result<> Globe::add(const WheelImprint& imprint) {
    return spread(imprint, imprint.to.position,
                  margin + imprint.wheel.radius + travel(imprint.from, imprint.to));
}

Result<> Globe::add(const BodyImprint& imprint) {
    return spread(imprint, imprint.to.position,
                  margin + size_of(imprint.shape) + travel(imprint.from, imprint.to));
}

Result<> Globe::add(const BladeImprint& imprint) {
    return spread(imprint, imprint.to.position,
                  blade_margin + imprint.blade.width + travel(imprint.from, imprint.to));
}

Result<> Globe::add(const Edit& edit) {
    // A heap slumps to about twice the size of what was dumped.
    return spread_edit(edit, edit.pose.position, margin + 2 * size_of(edit.shape));
}

Result<> Globe::add(const Crater& crater) {
    return spread_edit(crater, crater.center, margin + 2 * crater.radius);
}

Result<> Globe::reset(const Box& box) {
    if (!(box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z))
        return fail(ErrorCode::invalid_value,
                    "the box to reset must have min no greater than max, and no NaN");
    std::vector<PatchId> patches;
    {
        const Lock lock(mutex_);
        for (const auto& [id, site] : sites_)
            if (site.changed && overlaps(box, expanded({site.frame.position, site.frame.position}, 2000)))
                patches.push_back(id);
    }
    const Box planet = bounds();
    const Box finite{{std::max(box.min.x, planet.min.x), std::max(box.min.y, planet.min.y),
                      std::max(box.min.z, planet.min.z)},
                     {std::min(box.max.x, planet.max.x), std::min(box.max.y, planet.max.y),
                      std::min(box.max.z, planet.max.z)}};
    for (const PatchId patch : patches) {
        Site& site = awake_site(patch);
        SCREE_TRY(reset_area(site.tract->field(), bounds_of(finite, to_local(site.frame, Pose{}))));
        activate(site);
    }
    return {};
}

void Globe::gather_events(Site& site, const Events& events) {
    for (GroundChange change : events.ground_changes) {
        change.bounds = bounds_of(change.bounds, site.frame);
        changes_.push_back(change);
    }
    for (const TileId tile : events.tiles)
        tiles_.push_back({site.id, tile});
    for (MovedVolume moved : events.moved) {
        moved.edit = site.edit_numbers[moved.edit];
        if (moved.edit >= 0)
            moved_.push_back(moved);
    }
    site.edit_numbers.clear();
}

Events Globe::step(double dt) {
    changes_.clear();
    tiles_.clear();
    moved_.clear();
    if (std::exchange(was_reset_, false))
        changes_.push_back({.bounds = bounds(), .map = true});
    std::erase_if(active_, [&](Site* site) {
        const Events events = site->tract->step(*settings_, dt);
        gather_events(*site, events);
        site->image = nullptr;
        site->active = !site->tract->at_rest() || !events.ground_changes.empty();
        return !site->active;
    });
    std::ranges::sort(moved_, {},
                      [](const MovedVolume& moved) { return std::pair(moved.edit, moved.material); });
    edit_count_ += std::exchange(edits_queued_, 0);
    ++step_;
    evict();
    return {.ground_changes = changes_, .moved = moved_, .edit_count = edit_count_, .patch_tiles = tiles_};
}

} // namespace scree
