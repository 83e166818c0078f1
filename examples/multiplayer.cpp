// Two processes stay in step over UDP on loopback. The host drives a wheel and blasts a wall. Its peer joins
// late, loses every tenth packet, and has no physics.
#include "or_exit.h"

#include <scree/convex.h>
#include <scree/stream.h>

#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <iostream>

namespace {

constexpr int frames = 240, joins_at = 70;
constexpr scree::PeerId player = 1;

/// Stands for your game's transport.
struct Socket {
    void send(std::span<const std::byte> packet) const { ::send(handle, packet.data(), packet.size(), 0); }

    /// Empty if nothing has come within the time.
    std::span<const std::byte> receive(int milliseconds) {
        pollfd waiting{handle, POLLIN, 0};
        const ssize_t size =
            poll(&waiting, 1, milliseconds) > 0 ? recv(handle, buffer.data(), buffer.size(), 0) : 0;
        return std::span(buffer).first(std::max<ssize_t>(size, 0));
    }

    int handle = socket(AF_INET, SOCK_DGRAM, 0);
    std::array<std::byte, 1500> buffer{};
};

/// On a port of 127.0.0.1 that the system picks.
bool open_port(const Socket& socket, sockaddr_in& address) {
    address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof(address);
    auto* name = reinterpret_cast<sockaddr*>(&address);
    return bind(socket.handle, name, size) == 0 && getsockname(socket.handle, name, &size) == 0;
}

bool join(const Socket& first, const Socket& second) {
    sockaddr_in first_at{};
    sockaddr_in second_at{};
    return open_port(first, first_at) && open_port(second, second_at) &&
           connect(first.handle, reinterpret_cast<sockaddr*>(&second_at), sizeof(sockaddr_in)) == 0 &&
           connect(second.handle, reinterpret_cast<sockaddr*>(&first_at), sizeof(sockaddr_in)) == 0;
}

/// Stands for your game and its physics.
void play(scree::World& world, int frame) {
    const auto wheel_at = [](int step) { return scree::Pose{{10, 0.4, 10 + 0.05 * step}}; };
    or_exit(
        world.press(scree::WheelImprint{.from = wheel_at(frame), .to = wheel_at(frame + 1), .load = 6000}));
    if (frame == 0) {
        const scree::ConvexBlock wall{.shape = scree::Cuboid{{4, 2, 0.2f}}, .cell = 1};
        or_exit(world.add_solid({.solid = or_exit(scree::convex_solid({{wall}})), .pose = {{20, 2, 20}}}));
    }
    if (frame % 60 == 59)
        or_exit(world.apply(scree::Blast{.center = {17 + frame / 40.0, 0.5, 20}, .radius = 1.2f}));
    for (const scree::SolidId id : world.solids())
        if (const scree::SolidState& solid = *world.solid(id); solid.loose)
            or_exit(
                world.move_solid(id, {solid.pose.position + scree::DVec3{0, 0, 0.02}, solid.pose.rotation}));
    or_exit(world.step(1.0 / 60));
}

int run_host(Socket& socket, pid_t peer) {
    scree::World world = or_exit(scree::World::create());
    scree::StreamSender sender = or_exit(scree::StreamSender::create(world));
    int status = 1;
    for (int frame = 0, sent = 0; waitpid(peer, &status, WNOHANG) == 0; ++frame) {
        if (frame == joins_at)
            sender.add_peer(player);
        if (frame < frames)
            play(world, frame);
        for (const scree::Packet& packet : sender.flush())
            if (++sent % 10 != 0)
                socket.send(packet.bytes);
        // A real host would drop a peer whose packets are refused, and not exit.
        for (auto packet = socket.receive(4); !packet.empty(); packet = socket.receive(0))
            or_exit(sender.receive(player, packet));
    }
    std::cout << "host: " << std::hex << world.hash() << '\n';
    return status == 0 ? 0 : 1;
}

int run_peer(Socket& socket) {
    scree::World world = or_exit(scree::World::create());
    scree::StreamReceiver receiver = or_exit(scree::StreamReceiver::create(world));
    // The snapshot has the step at which it joins.
    while (receiver.status().steps < frames - joins_at - 1) {
        const auto packet = socket.receive(60'000);
        or_exit(receiver.receive(packet));
        while (or_exit(receiver.step())) {
            // Your renderer reads receiver.events().
        }
        if (const auto request = receiver.request(); !request.empty())
            socket.send(request);
    }
    std::cout << "peer: " << std::hex << world.hash() << '\n';
    return 0;
}

} // namespace

int main() {
    Socket host;
    Socket peer;
    const pid_t child = join(host, peer) ? fork() : -1;
    if (child < 0) {
        std::cerr << "There is no loopback, or no second process.\n";
        return 1;
    }
    return child == 0 ? run_peer(peer) : run_host(host, child);
}
