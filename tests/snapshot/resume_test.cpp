// Runs that are saved, rolled back or mended at any step, against the same runs left alone.
#include "snapshot/scenarios.h"
#include "support/random.h"
#include "support/results.h"
#include "world/snapshot/regions.h"
#include "world/snapshot/restored_changes.h"
#include "world/snapshot/snapshot_state.h"

#include <future>
#include <map>

namespace scree::test {
namespace {

struct Outcome {
    std::uint64_t events = 0, world = 0;
};

/// Plays a scenario, and gives the world to `meddle` before each step: once with nothing queued, and once
/// with the step's calls made.
std::vector<Outcome> run(const Scenario& scenario,
                         const std::function<void(World&, int step, bool queued)>& meddle) {
    World world = scenario.make();
    std::vector<Outcome> outcomes;
    for (int step = 0; step < scenario.steps; ++step) {
        meddle(world, step, false);
        scenario.queue(world, step, 0);
        meddle(world, step, true);
        const std::uint64_t events = digest_of(ok(world.step(scenario_dt)));
        outcomes.push_back({events, digest_of(world)});
    }
    return outcomes;
}

void restore_quietly(World& world, const Snapshot& snapshot) {
    ok(world.restore(snapshot));
    take_restored_changes(world);
}

/// What a host knows from the events alone.
class Mirror {
public:
    void read(const World& world, const Events& events) {
        for (const TileId tile : events.tiles)
            fetch(world.ground(), {}, tile);
        for (const auto& [patch, tile] : events.patch_tiles)
            fetch(ok(world.chart_of(patch)).ground, patch, tile);
        for (const CaveId block : events.caves)
            fetch(world.ground(), block);
        for (const SolidId id : events.solids_added)
            solids_[id] = look_of(*world.solid(id));
        for (const Piece& piece : events.pieces)
            solids_.at(piece.solid).first = true;
        for (const auto& [id, part] : events.parts) {
            auto& meshes = solids_.at(id).second;
            meshes.resize(std::max<std::size_t>(meshes.size(), part + 1));
            meshes[part] = world.solid(id)->solid.parts()[part].mesh;
        }
        for (const SolidId id : events.solids_removed)
            EXPECT_EQ(solids_.erase(id), 1);
    }

    /// From a world that it has not followed.
    static Mirror of(const World& world, std::span<const PatchId> patches) {
        Mirror mirror;
        for (const TileId tile : world.ground().tiles())
            mirror.fetch(world.ground(), {}, tile);
        for (const PatchId patch : patches) {
            const Ground chart = ok(world.chart_of(patch)).ground;
            for (const TileId tile : chart.tiles())
                mirror.fetch(chart, patch, tile);
        }
        for (const CaveId block : world.ground().caves())
            mirror.fetch(world.ground(), block);
        for (const SolidId id : world.solids())
            mirror.solids_[id] = look_of(*world.solid(id));
        return mirror;
    }

    /// Only what is drawn counts: a tile's heights may be out of date where a finer one hides it.
    friend bool operator==(const Mirror& a, const Mirror& b) {
        const auto looks_alike = [&](const auto& p, const auto& q) {
            if (p.first != q.first)
                return false;
            for (int i = 0; std::cmp_less(i, p.second.size()); ++i)
                if (p.second[i] != q.second[i] && !a.hides(p.first.first, p.first.second, i))
                    return false;
            return true;
        };
        return a.caves_ == b.caves_ && a.solids_ == b.solids_ &&
               std::ranges::equal(a.tiles_, b.tiles_, looks_alike);
    }

private:
    using Look = std::pair<bool, std::vector<std::shared_ptr<const Mesh>>>;

    static Look look_of(const SolidState& state) {
        Look look{state.loose, {}};
        for (const Part& part : state.solid.parts())
            look.second.push_back(part.mesh);
        return look;
    }

    bool hides(PatchId patch, TileId tile, int sample) const {
        const int x = tile.x * tile_cells + sample % (tile_cells + 1);
        const int z = tile.z * tile_cells + sample / (tile_cells + 1);
        for (int finer = 0; finer < tile.level; ++finer)
            if (const int shift = tile.level - finer;
                tiles_.contains({patch, {finer, (x << shift) / tile_cells, (z << shift) / tile_cells}}))
                return true;
        return false;
    }

    void fetch(const Ground& ground, PatchId patch, TileId tile) {
        tiles_.erase({patch, tile});
        if (!ground.has_tile(tile))
            return;
        std::vector<float>& heights = tiles_[{patch, tile}];
        heights.resize(Ground::tile_region(tile).size());
        ok(ground.read_heights(Ground::tile_region(tile), heights));
    }

    void fetch(const Ground& ground, CaveId block) {
        caves_.erase(block);
        if (!ground.has_cave(block))
            return;
        caves_[block].resize(std::size_t{cave_cells + 1} * (cave_cells + 1) * (cave_cells + 1));
        ok(ground.read_cave(block, caves_[block]));
    }

    std::map<std::pair<PatchId, TileId>, std::vector<float>> tiles_;
    std::map<CaveId, std::vector<float>> caves_;
    std::map<SolidId, Look> solids_;
};

/// The surface on a coarse lattice over a flat map, as a collider that was built from it would have it.
std::vector<std::optional<DVec3>> surface_of(const World& world) {
    std::vector<std::optional<DVec3>> points;
    for (int i = 0; i < 60 * 60 && world.planet() == nullptr; ++i) {
        const int row = i / 60;
        const std::optional<Surface> found = world.ground().surface_at({i % 60 * 0.79, 0, row * 0.79});
        points.push_back(found ? std::optional(found->position) : std::nullopt);
    }
    return points;
}

/// Whether the changes hold the surface as it was and as it is, wherever the two differ.
bool covers(std::span<const GroundChange> changes, std::span<const std::optional<DVec3>> before,
            std::span<const std::optional<DVec3>> after) {
    const auto is_told = [&](const std::optional<DVec3>& point) {
        return !point || std::ranges::any_of(changes, [&](const GroundChange& change) {
            return contains(expanded(change.bounds, 1e-4), *point);
        });
    };
    return std::ranges::equal(
        before, after, [&](const auto& a, const auto& b) { return a == b || (is_told(a) && is_told(b)); });
}

class Resume : public testing::TestWithParam<Scenario> {
protected:
    static void expect_as_if_left_alone(const std::function<void(World&, int, bool)>& meddle) {
        const std::vector<Outcome> expected = run(GetParam(), [](World&, int, bool) {});
        const std::vector<Outcome> found = run(GetParam(), meddle);
        for (std::size_t step = 0; step < expected.size(); ++step) {
            ASSERT_EQ(found[step].world, expected[step].world) << "after step " << step;
            ASSERT_EQ(found[step].events, expected[step].events) << "in step " << step;
        }
    }
};

TEST_P(Resume, RollingBackAtEveryStepMakesNoDifference) {
    Random random(1);
    expect_as_if_left_alone([&](World& world, int step, bool queued) {
        if (queued != (step % 3 != 0))
            return;
        const Snapshot snapshot = world.snapshot();
        if (queued)
            ok(world.step(scenario_dt));
        GetParam().play(world, step + (queued ? 1 : 0), step + random.whole(1, 2), 1);
        if (step % 2 == 0)
            GetParam().queue(world, step + 20, 2);
        if (step % 50 == 49)
            world.reset();
        restore_quietly(world, snapshot);
    });
}

TEST_P(Resume, MovingToANewWorldThroughBytesAtEveryStepMakesNoDifference) {
    expect_as_if_left_alone([&](World& world, int step, bool queued) {
        if (queued == (step % 5 == 4))
            return;
        const Snapshot saved = world.snapshot();
        const Snapshot loaded = ok(Snapshot::from_bytes(saved.to_bytes()));
        EXPECT_EQ(hash_of(loaded), world.hash());
        world = GetParam().make();
        restore_quietly(world, loaded);
        EXPECT_TRUE(region_hashes(world.snapshot()) == region_hashes(saved)) << step;
    });
}

TEST_P(Resume, BytesCanBeMadeOnAnotherThreadWhileTheWorldGoesOn) {
    std::future<std::vector<std::byte>> writing;
    std::uint64_t hash = 0;
    expect_as_if_left_alone([&](World& world, int step, bool queued) {
        if (!queued || step % 12 != 0)
            return;
        if (writing.valid()) {
            EXPECT_EQ(hash_of(ok(Snapshot::from_bytes(writing.get()))), hash);
        }
        hash = world.hash();
        writing = std::async(std::launch::async, [snapshot = world.snapshot()]() mutable {
            return std::exchange(snapshot, {}).to_bytes();
        });
    });
}

TEST_P(Resume, EventsLeadAHostThroughJumpsBackAndOn) {
    const Scenario& scenario = GetParam();
    World world = scenario.make();
    Mirror mirror;
    std::vector<PatchId> patches;
    std::map<int, Snapshot> snapshots;
    Random random(2);
    for (int turn = 0, step = 0; turn < scenario.steps; ++turn, ++step) {
        const bool jumps = turn % 12 == 11;
        const auto surface = jumps ? surface_of(world) : std::vector<std::optional<DVec3>>();
        scenario.queue(world, step, 0);
        snapshots[step] = world.snapshot();
        for (int i = jumps ? random.whole(1, 2) : 0; i > 0; --i) {
            const int last = snapshots.rbegin()->first;
            step = turn % 24 == 11 ? random.whole(0, last) : std::max(last - random.whole(0, 2), 0);
            ok(world.restore(snapshots.at(step)));
        }
        const Events events = ok(world.step(scenario_dt));
        mirror.read(world, events);
        for (const PatchTile& tile : events.patch_tiles)
            if (std::ranges::count(patches, tile.patch) == 0)
                patches.push_back(tile.patch);
        ASSERT_TRUE(!jumps || mirror == Mirror::of(world, patches)) << turn;
        ASSERT_TRUE(!jumps || covers(events.ground_changes, surface, surface_of(world))) << turn;
    }
}

TEST_P(Resume, APeerThatHasDriftedIsMendedAndStaysInStep) {
    const Scenario& scenario = GetParam();
    World host = scenario.make();
    World peer = scenario.make();
    for (int step = 0; step < scenario.steps; ++step) {
        scenario.queue(host, step, 0);
        scenario.queue(peer, step, step % 30 >= 18 && step % 30 < 24 ? 1 : 0);
        if (step % 30 == 17 || step % 30 == 25) {
            const Snapshot truth = host.snapshot();
            const Snapshot own = peer.snapshot();
            const std::vector<RegionId> wrong = differing_regions(region_hashes(truth), region_hashes(own));
            ASSERT_TRUE(step % 30 == 25 || wrong.empty()) << step;
            ASSERT_TRUE(host.hash() == peer.hash() || !wrong.empty()) << step;
            ok(peer.restore(ok(with_regions(own, regions_to_bytes(truth, wrong)))));
            ASSERT_EQ(digest_of(peer), digest_of(host)) << step;
        }
        ok(host.step(scenario_dt));
        ok(peer.step(scenario_dt));
    }
}

TEST_P(Resume, AnyMixOfRegionsIsASoundWorld) {
    const Scenario& scenario = GetParam();
    World world = scenario.make();
    scenario.play(world, 0, 22, 1);
    const Snapshot early = world.snapshot();
    scenario.play(world, 22, 46);
    const Snapshot late = world.snapshot();
    Random random(3);
    for (int i = 0; i < 8; ++i) {
        const Snapshot& from = i % 2 == 0 ? early : late;
        const Snapshot& into = i % 2 == 0 ? late : early;
        std::vector<RegionId> some = differing_regions(region_hashes(from), region_hashes(into));
        std::erase_if(some, [&](const RegionId&) { return random.whole(0, 1) == 0; });
        ok(world.restore(ok(with_regions(into, regions_to_bytes(from, some)))));
        exercise(world);

        const Snapshot mixed = world.snapshot();
        const std::vector<RegionId> rest = differing_regions(region_hashes(from), region_hashes(mixed));
        ok(world.restore(ok(with_regions(mixed, regions_to_bytes(from, rest)))));
        EXPECT_EQ(world.hash(), hash_of(from));
    }
}

INSTANTIATE_TEST_SUITE_P(Snapshot, Resume, testing::ValuesIn(all_scenarios()),
                         [](const auto& each) { return each.param.name; });

TEST(Snapshot, TheScenariosReachWhatTheyAreFor) {
    int with_hits_waiting = 0;
    int with_stress_unconverged = 0;
    SolidTotals totals;
    run(collapse_scenario(), [&](World& world, int, bool) {
        totals = world.solid_totals();
        with_hits_waiting += totals.hits_waiting > 0 ? 1 : 0;
        const Snapshot snapshot = world.snapshot();
        for (const SlotImage& slot : SnapshotAccess::state(snapshot).solids.slots)
            with_stress_unconverged +=
                slot.solid && slot.solid->stress && slot.solid->stress->searching() ? 1 : 0;
    });
    EXPECT_GT(with_hits_waiting, 20);
    EXPECT_GT(with_stress_unconverged, 20);
    EXPECT_GT(totals.bonds_broken, 0);
    EXPECT_GT(totals.pieces_detached, 10);

    World capped = memory_cap_scenario().make();
    memory_cap_scenario().play(capped, 0, memory_cap_scenario().steps);
    EXPECT_GT(capped.ground().volumes().added, 0); // By fading.

    World planet = planet_scenario().make();
    planet_scenario().play(planet, 0, 174);
    const auto tracts = SnapshotAccess::state(planet.snapshot()).ground.tracts;
    EXPECT_GT(tracts.size(), planet.patch_cache().resident + 4);

    World methods = methods_scenario().make();
    methods_scenario().play(methods, 0, 17);
    for (int i = 0; i < 5; ++i)
        EXPECT_EQ(methods.solid(methods.solids()[i])->solid.method(), static_cast<Method>(i));
    methods_scenario().play(methods, 17, methods_scenario().steps);
    EXPECT_GE(methods.solid_totals().pieces_detached, 5);
    EXPECT_GT(methods.solid_totals().added, 0);

    World tunnel = cave_scenario().make();
    cave_scenario().play(tunnel, 0, cave_scenario().steps);
    EXPECT_GT(tunnel.ground().caves().size(), 3);
}

} // namespace
} // namespace scree::test
