// Both ends of a stream. An input is a flag for a planet, and then records: a kind, and a list of bytes.
// The target numbers and seals them, and can code inputs itself, since a changed bit garbles all later ones.
#include "core/compression.h"
#include "support/ok.h"
#include "world/snapshot/envelope.h"
#include "world/snapshot/stored_solid.h"
#include "world/stream/packet.h"
#include "world/stream/step_writer.h"
#include "world/stream/stored_calls.h"

#include <scree/convex.h>
#include <scree/stream.h>

#include <cstdlib>

namespace scree {
namespace {

using Bytes = std::vector<std::byte>;
using test::ok;

constexpr std::size_t max_memory = 1 << 22;
constexpr StreamLimits limits{.max_inputs = 64,
                              .max_work = 1e7,
                              .max_reach = 6,
                              .max_patches = 1,
                              .max_memory = max_memory,
                              .max_snapshot = max_memory,
                              .max_waiting = 1 << 14};

/// Below these, a record is a message of that `PacketKind`.
enum class Record : std::uint8_t { packet = 7, plain_steps };

World world_with_a_wall(bool on_planet) {
    static const Planet planet = ok(Planet::create({.inner_radius = 600, .outer_radius = 640, .datum = 10}));
    static const Solid wall = ok(convex_solid({{{.shape = Cuboid{{1, 1, 0.2f}}, .cell = 1}}}));
    WorldDef def{.ground = {.columns = 33, .rows = 33}};
    if (on_planet)
        def.planet = planet;
    World world = ok(World::create(def));
    ok(world.add_solid({.solid = wall, .pose = {{20, 1, 20}}, .on_ground = !on_planet}));
    return world;
}

/// Each entry is an input's kind, its lanes and any shape, or else `EntryHead::call`, a call and any solid.
Bytes coded(std::span<const std::byte> plain) {
    StepWriter writer(std::numeric_limits<std::size_t>::max());
    writer.start();
    ByteReader in(plain, max_memory);
    for (int i = 0; i < limits.max_inputs && in.left() > 0 && in.ok(); ++i) {
        if (const auto kind = in.read<std::uint8_t>(); kind < input_kinds) {
            Input input{static_cast<InputKind>(kind), in.read<Input::Lanes>()};
            OwnedShape owned;
            if (has_shape(input.kind))
                owned.load(in);
            input.shape = owned.shape();
            writer.note(input);
        } else if (Result<call::Any> call = call::from_bytes(in.read<Bytes>(), max_memory)) {
            if (Solid* solid = call::solid_of(*call))
                in(*solid);
            if (in.ok())
                writer.note(*call);
        }
    }
    return writer.take().front();
}

class Ends {
public:
    explicit Ends(bool on_planet)
        : host_(world_with_a_wall(on_planet)), copy_(world_with_a_wall(on_planet)),
          sender_(ok(StreamSender::create(host_, {.max_packet = 1 << 13, .snapshot_interval = 2}))),
          receiver_(ok(StreamReceiver::create(copy_, limits))) {
        sender_.add_peer(0);
        const std::span<const Packet> snapshot = sender_.flush();
        for (const Packet& packet : snapshot)
            ok(receiver_.receive(packet.bytes));
        ok(receiver_.step());
        number_ = snapshot.size();
    }

    void take(std::uint8_t record, Bytes bytes) {
        const auto kind = static_cast<PacketKind>(record);
        if (record >= static_cast<int>(Record::plain_steps))
            send(PacketKind::steps, coded(bytes));
        else if (record == static_cast<int>(Record::packet))
            send_packet(std::move(bytes));
        else if (kind == PacketKind::snapshot || kind == PacketKind::regions)
            send(kind, sealed(kind == PacketKind::snapshot ? Envelope::snapshot : Envelope::regions, bytes));
        else
            send(kind, bytes);
    }

private:
    void send(PacketKind kind, std::span<const std::byte> message) {
        Bytes packet;
        append_packet({kind, true, kind == PacketKind::request ? number_ : number_++}, message, packet);
        deliver(packet);
    }

    void send_packet(Bytes packet) {
        const std::array checksum{crc32_of(packet)};
        std::ranges::copy(std::as_bytes(std::span(checksum)), std::back_inserter(packet));
        in_order_ = false;
        deliver(packet);
    }

    void deliver(std::span<const std::byte> packet) {
        std::ignore = sender_.receive(0, packet);
        sender_.flush();

        const std::vector<RegionHash> before = region_hashes(copy_.snapshot());
        std::ignore = receiver_.receive(packet);
        Result<bool> stepped = receiver_.step();
        // Out of order, one packet can let good messages through before a bad one.
        if (!stepped && in_order_ && region_hashes(copy_.snapshot()) != before)
            std::abort();
        for (; stepped.value_or(false); stepped = receiver_.step())
            std::ignore = copy_.cast_ray({{20, 5, 20}});
        std::ignore = copy_.hash();

        const std::span<const std::byte> request = receiver_.request();
        if (request.size() > limits.max_request)
            std::abort();
        std::ignore = sender_.receive(0, request);
    }

    World host_, copy_;
    StreamSender sender_;
    StreamReceiver receiver_;
    std::uint64_t number_ = 0;
    bool in_order_ = true;
};

} // namespace
} // namespace scree

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    scree::ByteReader in(std::as_bytes(std::span(data, size)), scree::max_memory);
    scree::Ends ends(in.varint() == 'p');
    for (int i = 0; i < 8 && in.left() > 0 && in.ok(); ++i) {
        const auto record = in.read<std::uint8_t>();
        ends.take(record, in.read<scree::Bytes>());
    }
    return 0;
}
