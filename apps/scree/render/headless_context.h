// An OpenGL context that needs no display.
#pragma once

#include <scree/result.h>

#include <utility>

namespace scree {

/// Current on the thread that made it, for as long as it lives.
class HeadlessContext {
public:
    static Result<HeadlessContext> create();

    HeadlessContext(HeadlessContext&& other) noexcept
        : display_(other.display_), context_(std::exchange(other.context_, nullptr)) {}
    HeadlessContext& operator=(HeadlessContext&&) = delete;
    ~HeadlessContext();

private:
    HeadlessContext(void* display, void* context) : display_(display), context_(context) {}

    void* display_;
    void* context_;
};

} // namespace scree
