// What stands behind each opaque pointer. Other languages pass them all as one type, so each begins with a
// tag that says what it is.
#pragma once

#include "c/boundary.h"
#include "c/event_arrays.h"
#include "c/host_executor.h"

#include <scree/field.h>
#include <scree/stream.h>

#include <atomic>

namespace scree::c {

enum class Tag : std::uint32_t {
    world = 0x5c7ee000,
    planet,
    solid,
    field,
    snapshot,
    sender,
    receiver,
    buffer
};

template <Tag Kind, class Value>
struct Handle {
    static constexpr Tag kind = Kind;

    Tag tag = Kind;
    Value value;
};

/// A world, which its sender and its receiver keep alive.
class HostedWorld {
public:
    HostedWorld(std::unique_ptr<HostExecutor> executor, World world)
        : executor_(std::move(executor)), world_(std::move(world)) {}

    const World& read() const;

    /// Anything that is thrown but a refusal may have left the change half made, and breaks the world.
    template <class Change>
    auto change(const Change& change) {
        read();
        try {
            return change(world_);
        } catch (const Refusal&) {
            throw;
        } catch (...) {
            broken_ = true;
            throw;
        }
    }

    EventArrays events;

private:
    std::unique_ptr<HostExecutor> executor_;
    World world_;
    std::atomic<bool> broken_ = false; ///< A patch may be prepared on any thread at any time.
};

struct Sender {
    std::shared_ptr<HostedWorld> world;
    StreamSender stream;
    std::vector<ScreePacket> packets{};
};

struct Receiver {
    std::shared_ptr<HostedWorld> world;
    StreamReceiver stream;
};

struct Buffer {
    Mesh mesh;
    std::shared_ptr<const Mesh> part;
    Hulls hulls;
    std::vector<std::byte> bytes;
    std::vector<ScreeTileId> tiles;
    std::vector<ScreeCaveId> caves;
    std::vector<ScreePatchId> patches;
    std::vector<ScreeSolidId> solids;
};

/// What is wrong with a handle that should have this tag, or nothing.
std::string fault_of_handle(const void* handle, Tag expected);

template <class H>
auto& use(H* handle, const char* name) {
    if (const std::string fault = fault_of_handle(handle, H::kind); !fault.empty())
        refuse(name, fault);
    return handle->value;
}

/// Sets `result` to a new handle for what `make` returns, or to null if that fails.
template <class H, class Make>
ScreeStatus create(const char* function, H** result, const Make& make) {
    return guard(function, [&] {
        required(result, "the pointer for the new handle") = nullptr;
        *result = new H{{.value = make()}};
    });
}

/// One of another kind is left alone.
template <class H>
void destroy(const char* function, H* handle) {
    if (handle != nullptr && guard(function, [&] { use(handle, "the handle"); }) == SCREE_OK)
        delete handle;
}

} // namespace scree::c

struct ScreeWorld : scree::c::Handle<scree::c::Tag::world, std::shared_ptr<scree::c::HostedWorld>> {};
struct ScreePlanet : scree::c::Handle<scree::c::Tag::planet, scree::Planet> {};
struct ScreeSolid : scree::c::Handle<scree::c::Tag::solid, scree::Solid> {};
struct ScreeField : scree::c::Handle<scree::c::Tag::field, scree::Field> {};
struct ScreeSnapshot : scree::c::Handle<scree::c::Tag::snapshot, scree::Snapshot> {};
struct ScreeSender : scree::c::Handle<scree::c::Tag::sender, scree::c::Sender> {};
struct ScreeReceiver : scree::c::Handle<scree::c::Tag::receiver, scree::c::Receiver> {};
struct ScreeBuffer : scree::c::Handle<scree::c::Tag::buffer, scree::c::Buffer> {};

namespace scree::c {

inline const World& read_world(const ScreeWorld* world) {
    return use(world, "world")->read();
}

/// Runs `change(World&)`, whose `Result` becomes the status.
template <class Change>
ScreeStatus change_world(const char* function, ScreeWorld* world, const Change& change) {
    return guard(function, [&] { take(use(world, "world")->change(change)); });
}

} // namespace scree::c
