// Keeps copies of a world in step with it, over any transport. docs/multiplayer.md explains it.
#pragma once

#include <scree/world.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace scree {

/// Whatever the game calls a player.
using PeerId = std::uint64_t;

/// It may be lost, repeated or overtaken on its way, but must not be joined to another or cut up.
struct Packet {
    PeerId peer = 0;
    std::span<const std::byte> bytes{};
};

/// Times count calls to `StreamSender::flush`.
struct StreamDef {
    std::size_t max_packet = 1200; ///< Bytes, from 64 to 2^30. What is larger is cut up.
    int packets_per_flush = 64;    ///< To one peer. The rest wait.
    /// Bytes that are kept for each peer, to be sent again. One that is further behind is sent a snapshot.
    std::size_t history = std::size_t{4} << 20;
    int check_interval = 60;     ///< Between the hashes by which peers find drift. 0: none.
    int snapshot_interval = 120; ///< The least between two snapshots that one peer asks for.
};

/// Sends all that is done to the host's world. Use it on the thread that changes the world.
class StreamSender {
public:
    /// The world must outlive it and stay where it is, and can have only one.
    static Result<StreamSender> create(World& world, const StreamDef& def = {});

    StreamSender(StreamSender&& other) noexcept;
    StreamSender& operator=(StreamSender&& other) noexcept;
    ~StreamSender();

    /// It is sent a snapshot, and then the stream. Add it again if it has made a new receiver.
    void add_peer(PeerId peer);
    /// If it comes back, it needs a new receiver.
    void remove_peer(PeerId peer);

    /// Takes what a peer's `StreamReceiver::request` gave. The next flush answers it.
    Result<> receive(PeerId peer, std::span<const std::byte> packet);
    /// What to send now. Call it at a steady rate: after each step, or after every few. The packets hold
    /// until the next call.
    std::span<const Packet> flush();

private:
    struct State;
    explicit StreamSender(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

/// What a receiver lets the stream ask of it. It refuses a message that asks for more.
struct StreamLimits {
    // For one message, and for one step that is spread over several.

    int max_inputs = 1 << 16; ///< Imprints, edits, moves and other calls.
    double max_work = 1e8;    ///< About the samples of soil and caves, and the bytes of solids, visited.
    double max_reach = 250;   ///< m from the middle of one edit, crater, hit or body to its edge.
    int max_patches = 64;     ///< Of a planet, that they are on.

    // In bytes.

    std::size_t max_memory = std::size_t{256} << 20; ///< For one message, as it comes and once it is read.
    std::size_t max_snapshot = std::size_t{1} << 30; ///< The same for a snapshot, or regions of one.
    std::size_t max_waiting = std::size_t{8} << 20;  ///< For packets that have not been applied.
    std::size_t max_request = 1200;                  ///< For a packet that it sends: 64 or more.
};

struct StreamStatus {
    bool following = false; ///< It has had a snapshot, and has refused no message since.
    int packets_waiting = 0;
    std::uint64_t steps = 0, snapshots = 0; ///< That it has applied.
    std::uint64_t checks_passed = 0;        ///< How often its world has proved equal to the host's.
    std::uint64_t repairs = 0;              ///< How often it has been sent regions again.
    /// The regions in which it last found drift, by name, such as "ground (2, 5)" or "solid 7".
    std::span<const std::string> drifted{};
};

/// Applies the stream to a peer's world, which needs no physics. Nothing else should change that world.
class StreamReceiver {
public:
    /// The world must have the definition that the host's has, outlive it, and stay where it is.
    static Result<StreamReceiver> create(World& world, const StreamLimits& limits = {});

    StreamReceiver(StreamReceiver&& other) noexcept;
    StreamReceiver& operator=(StreamReceiver&& other) noexcept;
    ~StreamReceiver();

    /// Keeps a packet for `step`. One that it refuses counts as lost.
    Result<> receive(std::span<const std::byte> packet);
    /// Takes the world through the host's next step. False if that has not all arrived. A message that it
    /// refuses changes nothing, and it then asks for a snapshot.
    Result<bool> step();
    /// Of the last step, as `World::step` gives them.
    const Events& events() const;

    /// A packet for the sender, or mostly nothing. Call it once a frame, after the steps: it asks again after
    /// every eight calls. The bytes hold until the next call.
    std::span<const std::byte> request();

    StreamStatus status() const;

private:
    struct State;
    explicit StreamReceiver(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace scree
