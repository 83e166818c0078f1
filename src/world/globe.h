// A planet's ground: one flat tract for each patch that is in use, in that patch's frame.
//
// A tract reaches past its patch. What is pressed near a border is pressed on both sides' tracts, and a
// query asks the one that owns its point. So a rut crosses any border, even where five patches meet, and
// the soil code never learns that the ground is round.
//
// A tract's map is a cache, which any thread may fill. Nothing that it holds depends on when it was built.
#pragma once

#include "ground/atlas.h"
#include "world/tract.h"

#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>

namespace scree {

/// The three planes through the planet's centre that bound a patch.
struct PatchWalls {
    explicit PatchWalls(PatchId patch);

    /// m by which a point is inside the nearest. Negative outside.
    double clearance(DVec3 point) const {
        return std::min({dot(point, inward[0]), dot(point, inward[1]), dot(point, inward[2])});
    }

    std::array<DVec3, 3> inward;
};

class GroundNews;
struct GroundImage;

class Globe final : public Atlas {
public:
    Globe(const WorldDef& def, const TractSettings& settings, bool scalar);

    // Any number of threads may call these at once.

    const Planet& planet() const { return planet_; }
    std::optional<Chart> chart_at(DVec3 point) const override;
    std::optional<Chart> chart_near(DVec3 point, double reach) const override;
    Chart chart_of(PatchId patch) const;
    std::optional<GroundRayHit> cast_ray(const Ray& ray) const override;
    Box bounds() const override;
    std::vector<Ground> changed_charts() const override;
    std::vector<PatchId> changed_patches() const override;
    std::uint64_t hash() const;
    bool slumping() const;
    PatchCache cache() const;
    /// Calls `visit(tract, frame)` for each tract that is not at rest.
    template <class Visit>
    void for_each_active(const Visit& visit) const {
        for (const Site* site : active_)
            visit(*site->tract, site->frame);
    }

    /// This one may also be called while the world is being changed.
    void prepare(PatchId patch) const;

    Result<> add(const WheelImprint& imprint);
    Result<> add(const BodyImprint& imprint);
    Result<> add(const BladeImprint& imprint);
    Result<> add(const Edit& edit);
    Result<> add(const Crater& crater);
    void skip_edit() { ++edits_queued_; }
    int edits_queued() const { return edits_queued_; }

    Events step(double dt);
    Result<> reset(const Box& box);
    void reset();
    void set_soil(int index, const Soil& soil);

    // snapshot/ground_image.cpp
    GroundImage image();
    /// Whether its patches are this planet's.
    Result<> check(const GroundImage& image) const;
    /// Only the patches that the next step will work on get their maps.
    void restore(const GroundImage& image, GroundNews& news);
    /// Gives every tract the strata of the settings, and leaves its tiles hot.
    void restore_strata();

private:
    struct Site {
        Site(PatchId patch, const Planet& planet) : id(patch), frame(planet.frame_of(patch)), walls(patch) {}

        const PatchId id;
        const Pose frame;
        const PatchWalls walls;
        std::atomic<std::uint64_t> last_used = 0; // The step.
        std::atomic<bool> awake = false;          // Its tract has its map.

        // The mutex guards these.
        bool building = false;
        std::unique_ptr<HeightField> built; // Untouched, and waiting to be taken.

        std::unique_ptr<Tract> tract;
        bool changed = false, active = false;
        std::vector<std::pair<PatchId, PatchWalls>> neighbors; // Empty until they are needed.
        std::vector<int> edit_numbers; // Of this step's edits. -1 for one whose middle is on another patch.
        std::shared_ptr<const TractImage> image; // If there is one and it is not active, it is up to date.
    };
    using Lock = std::unique_lock<std::mutex>;

    // globe_cache.cpp
    Site& site_of(PatchId patch, Lock& lock) const;
    void build(Site& site, Lock& lock) const;
    Grid grid_of(PatchId patch) const;
    void make_tract(Site& site, std::unique_ptr<HeightField> field) const;
    Site& awake_site(PatchId patch) const;
    Site& awake_site_at(DVec3 point) const;
    void evict();

    // globe_rays.cpp
    bool may_hit(PatchId patch, const Ray& ray, double from, double to) const;
    std::optional<GroundRayHit> cast_over(PatchId patch, const Ray& ray, double from, double to) const;

    // snapshot/ground_image.cpp
    void restore_site(PatchId patch, const std::shared_ptr<const TractImage>& image, GroundNews& news);

    // globe.cpp
    void activate(Site& site);
    static const std::vector<std::pair<PatchId, PatchWalls>>& neighbors(Site& site);
    double travel(const Pose& from, const Pose& to) const;
    void find_sites(DVec3 center, double reach);
    template <class Work>
    Result<> spread(const Work& work, DVec3 center, double reach);
    template <class Work>
    Result<> spread_edit(const Work& work, DVec3 center, double reach);
    void gather_events(Site& site, const Events& events);

    Planet planet_;
    const TractSettings* settings_;
    double soil_cell_;
    bool scalar_;
    int max_awake_;

    mutable std::mutex mutex_;
    mutable std::condition_variable built_;
    mutable std::map<PatchId, Site> sites_;
    mutable std::atomic<Site*> last_site_ = nullptr; // Most queries are on the same patch as the last.
    mutable PatchCache cache_;
    std::atomic<std::uint64_t> step_ = 1;

    std::vector<Site*> active_; // In order of id.
    std::vector<Site*> reached_;
    int edits_queued_ = 0;
    std::uint64_t edit_count_ = 0;
    bool was_reset_ = false;

    std::vector<GroundChange> changes_;
    std::vector<PatchTile> tiles_;
    std::vector<MovedVolume> moved_;
};

} // namespace scree
