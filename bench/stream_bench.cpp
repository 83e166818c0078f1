// The size of the multiplayer stream, with every header and checksum but not the transport's own.
#include "figures.h"
#include "io/descriptions/scene_file.h"
#include "scene/scene.h"
#include "support/random.h"

#include <scree/descriptions.h>
#include <scree/stream.h>

#include <numeric>

namespace scree::bench {
namespace {

constexpr double dt = 1.0 / 60;

/// One peer that has had its snapshot.
class Meter {
public:
    explicit Meter(World& world) : sender_(ok(StreamSender::create(world))) {
        sender_.add_peer(1);
        for (int i = 0; i < 50; ++i)
            flush();
    }

    double flush() {
        std::size_t bytes = 0;
        for (const Packet& packet : sender_.flush())
            bytes += packet.bytes.size();
        return static_cast<double>(bytes);
    }

private:
    StreamSender sender_;
};

/// Half a minute of a scene's one vehicle.
void report_drive(benchmark::State& state, const SceneDef& def) {
    const auto steps_per_flush = state.range(0);
    while (state.KeepRunning()) {
        Scene scene = ok(Scene::create(def));
        Meter meter(scene.world());
        double bytes = 0;
        for (int step = 1; step <= 1800; ++step) {
            ok(scene.step(dt));
            bytes += step % steps_per_flush == 0 ? meter.flush() : 0;
        }
        state.counters["bytes_per_s"] = bytes / scene.time();
        state.counters["speed"] = scene.distance(0) / scene.time();
    }
}

void tour(benchmark::State& state, const char* soil) {
    report_drive(state, {.terrain = {.kind = TerrainKind::hills},
                         .soils = {ok(read_soil(soil))},
                         .vehicles = {{.def = ok(read_vehicle("truck")),
                                       .position = DVec2{190, 400},
                                       .driver = {.tour = true}}}});
}

void earth(benchmark::State& state) {
    report_drive(state, ok(read_scene("earth")));
}

/// Each has a place, a size, a direction and a seed of its own. `bytes_alone` is a whole packet with its
/// step.
void blasts(benchmark::State& state) {
    World world = ok(World::create({.ground = {.columns = 1025, .rows = 1025}}));
    Meter meter(world);
    test::Random random(1);
    double with = 0;
    double without = 0;
    while (state.KeepRunning()) {
        ok(world.apply(Blast{.center = {random.real(0, 1024), random.real(-1, 1), random.real(0, 1024)},
                             .radius = random.single(0.5, 3),
                             .depth = random.single(0.2, 1),
                             .direction = {random.single(-1, 1), random.single(-1, 0), random.single(-1, 1)},
                             .seed = static_cast<std::uint32_t>(random.real(0, 0x1p32))}));
        ok(world.step(dt));
        with += meter.flush();
        ok(world.step(dt));
        without += meter.flush();
    }
    const auto count = static_cast<double>(state.iterations());
    state.counters["bytes_alone"] = with / count;
    state.counters["bytes_more"] = (with - without) / count;
}

/// All that `demolition` sends as its buildings fall, over the solids that moved.
void pieces(benchmark::State& state) {
    SceneDef def = ok(read_scene("demolition"));
    def.vehicles.clear();
    while (state.KeepRunning()) {
        Scene scene = ok(Scene::create(def));
        const World& world = scene.world();
        Meter meter(scene.world());
        std::vector<DVec3> places;
        double bytes = 0;
        double moves = 0;
        while (scene.time() < 8) {
            ok(scene.step(dt));
            bytes += meter.flush();
            for (const SolidId id : world.solids()) {
                places.resize(std::max<std::size_t>(places.size(), id.index + 1));
                const DVec3 place = world.solid(id)->pose.position;
                moves += std::exchange(places[id.index], place) == place ? 0 : 1;
            }
        }
        state.counters["bytes_per_move"] = bytes / moves;
        state.counters["moving_pieces"] = moves * dt / scene.time();
    }
}

/// All that `expedition` sends: on average, and in its busiest second.
void expedition(benchmark::State& state) {
    const SceneDef def = ok(read_scene("expedition"));
    while (state.KeepRunning()) {
        Scene scene = ok(Scene::create(def));
        Meter meter(scene.world());
        std::array<double, 30> seconds{};
        for (double& bytes : seconds) {
            for (int step = 0; step < 60; ++step) {
                ok(scene.step(dt));
                bytes += meter.flush();
            }
        }
        state.counters["bytes_per_s"] = std::accumulate(seconds.begin(), seconds.end(), 0.0) / scene.time();
        state.counters["most_in_a_second"] = std::ranges::max(seconds);
    }
}

const bool registered = [] {
    const auto drive = [](auto* run) {
        run->ArgName("steps a flush")->Arg(1)->Arg(3)->Iterations(1)->Unit(benchmark::kMillisecond);
    };
    drive(benchmark::RegisterBenchmark("stream/truck/mud", tour, "mud"));
    drive(benchmark::RegisterBenchmark("stream/truck/Bekker", tour, "sandy-loam"));
    drive(benchmark::RegisterBenchmark("stream/truck/earth", earth));
    benchmark::RegisterBenchmark("stream/blast", blasts)->Iterations(300)->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("stream/moving piece", pieces)->Iterations(1)->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("stream/expedition", expedition)
        ->Iterations(1)
        ->Unit(benchmark::kMillisecond);
    return true;
}();

} // namespace
} // namespace scree::bench
