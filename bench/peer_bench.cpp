// The peers that are programs of their own, in bench/peers. `./run bench` installs and builds them in the
// folder that SCREE_PEERS names. Each prints its time in seconds.
#include "cases.h"

#include <benchmark/benchmark.h>

#include <cstdio>

namespace scree::bench {
namespace {

/// The shell takes both folders from the environment, so their names stay text.
void peer(benchmark::State& state, const char* command) {
    if (std::getenv("SCREE_PEERS") == nullptr || !have_cases()) {
        state.SkipWithMessage("SCREE_PEERS or SCREE_TEST_DATA is not set");
        return;
    }
    const std::string line =
        std::string(R"(cases="$SCREE_TEST_DATA/../cases"; cd "$SCREE_PEERS" && )") + command;
    while (state.KeepRunning()) {
        std::FILE* output = popen(line.c_str(), "r"); // NOLINT(bugprone-command-processor)
        std::array<char, 64> text{};
        const bool printed = output != nullptr && std::fgets(text.data(), text.size(), output) != nullptr;
        if (output == nullptr || pclose(output) != 0 || !printed)
            state.SkipWithError("the peer failed");
        else
            state.SetIterationTime(std::stod(text.data()));
    }
}

const bool registered = [] {
    for (const auto& [name, command] : std::initializer_list<std::pair<const char*, const char*>>{
             {"field/mesh_sphere/OpenVDB", "./openvdb mesh"},
             {"field/remove_ball/OpenVDB", "./openvdb hole"},
             {"csg/hits-91-100/CGAL",
              R"(./cgal "$cases/wall.obj" "$cases/icosphere80.obj" "$cases/wall_face.csv" 100)"},
             {"csg/hits-991-1000/Manifold", R"(bin/node manifold.mjs whole "$cases")"},
             {"csg/hits-991-1000/Manifold in tiles", R"(bin/node manifold.mjs tiled "$cases")"},
             {"csg/hit-81920/Manifold", R"(bin/node manifold.mjs sphere "$cases")"}})
        benchmark::RegisterBenchmark(name, peer, command)
            ->UseManualTime()
            ->Iterations(1)
            ->Unit(benchmark::kMillisecond);
    return true;
}();

} // namespace
} // namespace scree::bench
