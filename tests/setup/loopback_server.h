// A web server on 127.0.0.1 that stands in for a release page.
#pragma once

#include <arpa/inet.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <thread>

#include "support/files.h"

namespace scree::test {

/// Serves the files of a folder. As GitHub does, it answers /latest/NAME with a redirect, to /NAME.
class LoopbackServer {
public:
    explicit LoopbackServer(std::filesystem::path folder) : folder_(std::move(folder)) {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* any = reinterpret_cast<sockaddr*>(&address);
        if (listener_ < 0 || bind(listener_, any, size) != 0 || listen(listener_, 4) != 0 ||
            getsockname(listener_, any, &size) != 0)
            throw std::runtime_error("cannot listen on the loopback interface");
        port_ = ntohs(address.sin_port);
        thread_ = std::thread([this] { serve(); });
    }
    LoopbackServer(const LoopbackServer&) = delete;
    LoopbackServer& operator=(const LoopbackServer&) = delete;
    ~LoopbackServer() {
        shutdown(listener_, SHUT_RDWR);
        thread_.join();
        close(listener_);
    }

    std::string url() const { return "http://127.0.0.1:" + std::to_string(port_) + "/latest"; }

private:
    void serve() const {
        for (int client = 0; (client = accept4(listener_, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;
             close(client)) {
            std::string request;
            std::array<char, 1024> buffer{};
            while (!request.ends_with("\r\n\r\n")) {
                const ssize_t count = read(client, buffer.data(), buffer.size());
                if (count <= 0)
                    break;
                request.append(buffer.data(), count);
            }
            if (!request.starts_with("GET /"))
                continue;
            const std::string reply = answer(request.substr(5, request.find(' ', 5) - 5));
            send(client, reply.data(), reply.size(), MSG_NOSIGNAL);
        }
    }

    std::string answer(const std::string& path) const {
        if (path.starts_with("latest/"))
            return "HTTP/1.0 302 Found\r\nLocation: " + path.substr(6) + "\r\n\r\n";
        if (!std::filesystem::is_regular_file(folder_ / path))
            return "HTTP/1.0 404 Not Found\r\n\r\n";
        return "HTTP/1.0 200 OK\r\n\r\n" + contents(folder_ / path);
    }

    std::filesystem::path folder_;
    int listener_ = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int port_ = 0;
    std::thread thread_;
};

} // namespace scree::test
