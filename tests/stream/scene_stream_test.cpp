// Whole scenes, with Jolt on the host. A peer's scene lends its world and is never stepped.
#include "io/descriptions/scene_file.h"
#include "scene/scene.h"
#include "stream/network.h"

namespace scree::test {
namespace {

struct Streamed {
    const char* scene;
    double joins_at, seconds;
};

class SceneStream : public testing::TestWithParam<Streamed> {};

TEST_P(SceneStream, APeerWithNoPhysicsReachesTheHostsHash) {
    const SceneDef def = ok(read_scene(GetParam().scene));
    Scene host = ok(Scene::create(def));
    Scene idle = ok(Scene::create(def));
    Network network(host.world());
    while (host.time() < GetParam().joins_at)
        ok(host.step(1.0 / 60));
    const std::uint64_t at_first = host.world().hash();
    // No honest step should come near the limit.
    const RemotePeer& peer =
        network.join(idle.world(), {.loss = 0.05, .repeats = 0.05, .delay = 1, .jitter = 3},
                     {.max_work = StreamLimits{}.max_work / 10});
    while (host.time() < GetParam().seconds) {
        network.exchange();
        ok(host.step(1.0 / 60));
    }
    network.exchange(120);

    EXPECT_NE(host.world().hash(), at_first);
    expect_in_step(host.world(), idle.world());
    EXPECT_EQ(idle.world().ground().caves().empty(), def.tunnels.empty());
    EXPECT_TRUE(peer.refusals.empty()) << peer.refusals.front().message;
    const StreamStatus status = peer.receiver.status();
    EXPECT_EQ(status.snapshots, 1);
    EXPECT_GT(status.checks_passed, 1);
    EXPECT_TRUE(status.drifted.empty()) << status.drifted.front();
}

INSTANTIATE_TEST_SUITE_P(BuiltIn, SceneStream,
                         testing::Values(Streamed{"mud", 0, 5}, Streamed{"dozer", 0, 5},
                                         Streamed{"demolition", 2.5, 6}, Streamed{"blobs", 0, 3},
                                         Streamed{"voxels", 0, 3}, Streamed{"corridor", 0, 3},
                                         Streamed{"planets", 0, 3}, Streamed{"craters", 0, 3},
                                         Streamed{"beach", 0, 2}, Streamed{"expedition", 6.3, 14}),
                         [](const testing::TestParamInfo<Streamed>& each) { return each.param.scene; });

} // namespace
} // namespace scree::test
