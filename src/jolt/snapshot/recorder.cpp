#include "jolt/snapshot/recorder.h"

#include <Jolt/Physics/PhysicsSystem.h>

#include <cstring>

namespace scree::jolt {

StateWriter::StateWriter(std::vector<std::byte>& bytes, std::vector<Field>* fields)
    : bytes_(&bytes), fields_(fields) {
    bytes.clear();
    if (fields)
        fields->clear();
}

void StateWriter::WriteBytes(const void* data, std::size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    bytes_->insert(bytes_->end(), first, first + size);
    if (fields_)
        fields_->push_back({data, size});
}

void StateReader::ReadBytes(void* data, std::size_t size) {
    if (size > rest_.size()) {
        std::memset(data, 0, size);
        rest_ = {};
        ran_out_ = true;
    } else if (size > 0) {
        std::memcpy(data, rest_.data(), size);
        rest_ = rest_.subspan(size);
    }
}

void refresh_bounds(JPH::PhysicsSystem& physics, JPH::Body& body, std::vector<std::byte>& scratch) {
    StateWriter writer(scratch);
    physics.SaveBodyState(body, writer);
    StateReader reader(scratch);
    physics.RestoreBodyState(body, reader);
}

} // namespace scree::jolt
