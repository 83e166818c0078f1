// Snapshots and the stream cross between C and C++.
#include "twins.h"

#include <scree/stream.h>

namespace scree::test {
namespace {

void blast_both(Twins& twins, double x) {
    auto blast = fresh(scree_blast_init);
    blast.center = {x, 0.5, 30};
    blast.radius = 1.2f;
    blast.seed = 4;
    ok(scree_world_apply_blast(twins.c, &blast));
    ok(twins.x.apply(Blast{.center = {x, 0.5, 30}, .radius = 1.2f, .seed = 4}));
    twins.step_to_a_change();
}

TEST(CState, ASnapshotHasTheSameBytesAndComesBack) {
    Twins twins;
    add_wall(twins);
    blast_both(twins, 28);
    CSnapshot snapshot;
    ScreeBytes bytes;
    ok(scree_world_snapshot(twins.c, snapshot.out()));
    ok(scree_snapshot_to_bytes(snapshot, twins.buffer, &bytes));
    const std::vector<std::byte> expected = twins.x.snapshot().to_bytes();
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(bytes.data, bytes.size)), expected));

    const std::uint64_t then = twins.last_hash;
    blast_both(twins, 32);
    ok(scree_snapshot_from_bytes(expected.data(), expected.size(), 0, snapshot.out()));
    ok(scree_world_restore(twins.c, snapshot));
    EXPECT_EQ(hash_of(twins.c), then);

    EXPECT_EQ(scree_snapshot_from_bytes(expected.data(), expected.size() - 1, 0, snapshot.out()),
              SCREE_BAD_FORMAT);
    EXPECT_EQ(scree_snapshot_from_bytes(expected.data(), expected.size(), 100, snapshot.out()),
              SCREE_OVER_LIMIT);
}

TEST(CState, APeerKeepsUpOverALossyLink) {
    Twins host;
    CWorld copy;
    CSender sender;
    CReceiver receiver;
    auto def = fresh(scree_stream_def_init);
    def.max_packet = 200;
    def.check_interval = 10;
    const auto limits = fresh(scree_stream_limits_init);
    ok(scree_world_create(nullptr, copy.out()));
    ok(scree_sender_create(host.c, &def, sender.out()));
    ok(scree_receiver_create(copy, &limits, receiver.out()));
    ok(scree_sender_add_peer(sender, 7));

    std::size_t pieces = 0;
    for (int frame = 0, sent = 0; frame < 100; ++frame) {
        if (frame == 30)
            add_wall(host);
        if (frame == 31 || frame == 40)
            blast_both(host, frame / 3.0 + 18);
        const ScreePacket* packets = nullptr;
        size_t count = 0;
        ok(scree_sender_flush(sender, &packets, &count));
        for (const ScreePacket& packet : std::span(packets, count)) {
            EXPECT_EQ(packet.peer, 7U);
            EXPECT_LE(packet.bytes.size, 200U);
            if (++sent % 5 != 0)
                ok(scree_receiver_receive(receiver, packet.bytes.data, packet.bytes.size));
        }
        for (const ScreeEvents* events = nullptr; ok(scree_receiver_step(receiver, &events)) == SCREE_OK;)
            pieces += events->piece_count;
        if (ScreeBytes request; ok(scree_receiver_request(receiver, &request)) == SCREE_OK)
            ok(scree_sender_receive(sender, 7, request.data, request.size));
    }
    EXPECT_EQ(hash_of(copy), host.x.hash());
    EXPECT_EQ(pieces, host.x.solid_totals().pieces_detached);
    ScreeStreamStatus status;
    ok(scree_receiver_status(receiver, &status));
    EXPECT_TRUE(status.following);
    EXPECT_GT(status.checks_passed, 0U);
    EXPECT_EQ(scree_receiver_receive(receiver, "no packet", 9), SCREE_BAD_FORMAT);
}

TEST(CState, AWorldMayBeDestroyedBeforeItsSenderAndItsReceiver) {
    Twins host;
    CWorld copy;
    CSender sender;
    CReceiver receiver;
    add_wall(host);
    ok(scree_world_create(nullptr, copy.out()));
    ok(scree_sender_create(host.c, nullptr, sender.out()));
    ok(scree_receiver_create(copy, nullptr, receiver.out()));
    host.c.reset();
    copy.reset();

    ok(scree_sender_add_peer(sender, 1));
    ok(scree_sender_add_peer(sender, 2));
    ok(scree_sender_remove_peer(sender, 2));
    const ScreePacket* packets = nullptr;
    size_t count = 0;
    ok(scree_sender_flush(sender, &packets, &count));
    for (const ScreePacket& packet : std::span(packets, count)) {
        EXPECT_EQ(packet.peer, 1U);
        ok(scree_receiver_receive(receiver, packet.bytes.data, packet.bytes.size));
    }
    ok(scree_receiver_step(receiver, nullptr));
    ScreeStreamStatus status;
    ok(scree_receiver_status(receiver, &status));
    EXPECT_EQ(status.snapshots, 1U);
}

} // namespace
} // namespace scree::test
