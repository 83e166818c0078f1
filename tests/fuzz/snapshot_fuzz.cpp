// A snapshot, or some of its regions, from bytes. Whatever loads must be stored and load again, and a world
// that takes it must stand any use. The first byte picks the scenario whose world that is, and its top bit
// says that the rest is regions. The rest is given the checksum and the compression that it lacks.
#include "snapshot/scenarios.h"
#include "world/snapshot/envelope.h"
#include "world/snapshot/regions.h"

#include <cstdlib>

namespace scree {
namespace {

constexpr std::size_t max_memory = 1 << 26;

void use(const Snapshot& snapshot, World& world) {
    const Result<Snapshot> again = Snapshot::from_bytes(snapshot.to_bytes());
    if (!again || region_hashes(*again) != region_hashes(snapshot))
        std::abort();
    const std::vector<RegionHash> before = region_hashes(world.snapshot());
    if (world.restore(snapshot))
        test::exercise(world);
    else if (region_hashes(world.snapshot()) != before)
        std::abort();
}

void load(std::uint8_t choice, std::span<const std::byte> payload) {
    static const std::vector<test::Scenario> scenarios = test::all_scenarios();
    static std::vector<Snapshot> bases(scenarios.size());
    const std::size_t index = choice % 128 % scenarios.size();
    if (!bases[index])
        bases[index] = scenarios[index].snapshot_after(3);

    const Result<Snapshot> loaded =
        choice >= 128 ? with_regions(bases[index], sealed(Envelope::regions, payload), max_memory)
                      : Snapshot::from_bytes(sealed(Envelope::snapshot, payload), max_memory);
    if (!loaded)
        return;
    World world = scenarios[index].make();
    if (!world.restore(bases[index]))
        std::abort();
    use(*loaded, world);
}

} // namespace
} // namespace scree

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::span<const std::byte> bytes = std::as_bytes(std::span(data, size));
    std::ignore = scree::Snapshot::from_bytes(bytes, scree::max_memory);
    if (size > 0)
        scree::load(data[0], bytes.subspan(1));
    return 0;
}
