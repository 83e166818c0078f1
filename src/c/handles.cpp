#include "c/handles.h"

#include <fmt/format.h>

#include <array>
#include <cstring>
#include <stdexcept>

namespace scree::c {

std::string fault_of_handle(const void* handle, Tag expected) {
    if (handle == nullptr)
        return "is null";
    Tag tag{expected};
    std::memcpy(&tag, handle, sizeof tag);
    if (tag == expected)
        return {};
    static constexpr std::array names{"World",    "Planet", "Solid",    "Field",
                                      "Snapshot", "Sender", "Receiver", "Buffer"};
    const auto index = [](Tag of) {
        return static_cast<std::uint32_t>(of) - static_cast<std::uint32_t>(Tag::world);
    };
    if (index(tag) >= names.size())
        return fmt::format("is not a Scree{}", names[index(expected)]);
    return fmt::format("is a Scree{}, not a Scree{}", names[index(tag)], names[index(expected)]);
}

const World& HostedWorld::read() const {
    if (broken_)
        throw std::runtime_error("an earlier change to this world failed halfway: destroy it");
    return world_;
}

} // namespace scree::c

using namespace scree::c;

ScreeStatus scree_buffer_create(ScreeBuffer** buffer) {
    return create(__func__, buffer, [] { return Buffer{}; });
}

void scree_buffer_destroy(ScreeBuffer* buffer) {
    destroy(__func__, buffer);
}
