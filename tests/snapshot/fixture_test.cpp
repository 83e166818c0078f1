// Snapshots of version 1, which every later release must read.
#include "snapshot/scenarios.h"
#include "support/files.h"
#include "support/results.h"
#include "world/snapshot/envelope.h"
#include "world/snapshot/regions.h"

#include <fmt/format.h>

namespace scree::test {
namespace {

namespace fs = std::filesystem;

const fs::path tests_folder = SCREE_TESTS_FOLDER;

fs::path fixture_of(const Scenario& scenario, const char* extension) {
    return tests_folder / "snapshot" / "v1" / (scenario.name + extension);
}

/// What is stored, and not what a release works out from it. The step applies the queued edits.
std::string facts_of(World& world) {
    const SolidTotals totals = world.solid_totals();
    const std::string before = fmt::format(
        "hash {:016x}\nsolids {}\nloose {}\nhits_waiting {}\nsettling {}\nslumping {}\nheaped {:.6f}\n",
        world.hash(), world.solids().size(), totals.loose, totals.hits_waiting, totals.settling,
        world.slumping(), world.ground().volumes().heaped);
    return before + fmt::format("edit_count {}\n", ok(world.step(scenario_dt)).edit_count);
}

class Version1 : public testing::TestWithParam<Scenario> {};

TEST_P(Version1, LoadsAsItWasAndRunsOn) {
    const std::string bytes = contents(fixture_of(GetParam(), ".snapshot"));
    World world = GetParam().make();
    ok(world.restore(ok(Snapshot::from_bytes(std::as_bytes(std::span(bytes))))));
    EXPECT_EQ(facts_of(world), contents(fixture_of(GetParam(), ".txt")));
    exercise(world);
}

void write_if_missing(const fs::path& file, std::span<const std::byte> bytes) {
    fs::create_directories(file.parent_path());
    if (!fs::exists(file))
        std::ofstream(file, std::ios::binary)
            .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

/// Run it with --gtest_also_run_disabled_tests, for a new scenario. It makes the fuzz target's seeds too.
TEST(Fixtures, DISABLED_WriteThoseThatAreMissing) {
    for (std::uint8_t number = 0; const Scenario& scenario : all_scenarios()) {
        World world = scenario.make();
        scenario.play(world, 0, scenario.busy_step);
        scenario.queue(world, scenario.busy_step, 0);
        const Snapshot snapshot = world.snapshot();
        write_if_missing(fixture_of(scenario, ".snapshot"), snapshot.to_bytes());
        const std::string facts = facts_of(world);
        write_if_missing(fixture_of(scenario, ".txt"), std::as_bytes(std::span(facts)));

        const auto write_seed = [&](const char* ending, Envelope kind, std::span<const std::byte> bytes) {
            std::vector<std::byte> seed = ok(unsealed(kind, bytes, Snapshot::default_max_memory));
            seed.insert(seed.begin(), static_cast<std::byte>(number + (kind == Envelope::regions ? 128 : 0)));
            if (seed.size() < 48'000)
                write_if_missing(tests_folder / "fuzz" / "corpus" / "snapshot" / (scenario.name + ending),
                                 seed);
        };
        write_seed("", Envelope::snapshot, snapshot.to_bytes());
        write_seed("-early", Envelope::snapshot, scenario.snapshot_after(5).to_bytes());
        const std::array books{RegionId{}, RegionId{RegionId::Kind::ground_books},
                               RegionId{RegionId::Kind::solid, 3}};
        write_seed("-regions", Envelope::regions, regions_to_bytes(snapshot, books));
        ++number;
    }
}

INSTANTIATE_TEST_SUITE_P(Snapshot, Version1, testing::ValuesIn(all_scenarios()),
                         [](const auto& each) { return each.param.name; });

} // namespace
} // namespace scree::test
