// Saving and loading ten walls that have taken 1,000 hits, with the last 1,000 pieces that came off them.
#include "core/compression.h"
#include "figures.h"
#include "solid/matter.h"
#include "solid/shapes.h"
#include "support/random.h"
#include "world/snapshot/stored_solid.h"

#include <scree/convex.h>
#include <scree/csg.h>

namespace scree::bench {
namespace {

std::vector<Solid> ruins_of(Method method) {
    const Cuboid slab{{10, 3, 0.25f}};
    const Solid wall = method == Method::csg ? ok(csg_solid({mesh_of(slab)}))
                                             : ok(convex_solid({{{.shape = slab, .cell = 1}}}));
    std::vector<Solid> solids(10, wall);
    std::vector<Solid> pieces;
    test::Random random(1);
    for (std::uint32_t i = 0; i < 1000; ++i) {
        Solid& struck = solids[i % solids.size()];
        ok(struck.apply(Hit{.position = {random.real(-10, 10), random.real(-3, 3), 0.25},
                            .direction = {random.single(-0.5, 0.5), random.single(-0.5, 0.5), -1},
                            .pattern = Pattern::shatter,
                            .radius = random.single(0.2, 0.6),
                            .seed = i}));
        std::ranges::move(struck.split(), std::back_inserter(pieces));
    }
    solids.insert(solids.end(), pieces.end() - std::min<std::ptrdiff_t>(std::ssize(pieces), 1000),
                  pieces.end());
    return solids;
}

std::vector<std::byte> saved(const std::vector<Solid>& solids) {
    ByteWriter out;
    out(solids);
    return compressed(out.bytes());
}

void save_ruins(benchmark::State& state, Method method) {
    const std::vector<Solid> solids = ruins_of(method);
    while (state.KeepRunning())
        state.counters["bytes"] = static_cast<double>(saved(solids).size());
    state.counters["solids"] = static_cast<double>(solids.size());
    for (const Solid& solid : solids)
        state.counters["lumps"] += static_cast<double>(matter_of(solid)->structure.lump_count());
}

void load_ruins(benchmark::State& state, Method method) {
    const std::vector<std::byte> frame = saved(ruins_of(method));
    while (state.KeepRunning()) {
        const std::vector<std::byte> bytes = ok(decompressed(frame, 1 << 30));
        ByteReader in(bytes);
        benchmark::DoNotOptimize(in.read<std::vector<Solid>>());
        ok(in.finish());
    }
}

constexpr auto ms = benchmark::kMillisecond;
BENCHMARK_CAPTURE(save_ruins, convex, Method::convex)
    ->Name("convex/save-1000-hits/scree")
    ->Iterations(5)
    ->Unit(ms);
BENCHMARK_CAPTURE(load_ruins, convex, Method::convex)
    ->Name("convex/load-1000-hits/scree")
    ->Iterations(5)
    ->Unit(ms);
BENCHMARK_CAPTURE(save_ruins, csg, Method::csg)->Name("csg/save-1000-hits/scree")->Iterations(5)->Unit(ms);
BENCHMARK_CAPTURE(load_ruins, csg, Method::csg)->Name("csg/load-1000-hits/scree")->Iterations(5)->Unit(ms);

} // namespace
} // namespace scree::bench
