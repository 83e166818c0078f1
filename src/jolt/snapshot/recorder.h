// Jolt's streams of state, in plain bytes.
#pragma once

#include <Jolt/Jolt.h>

#include <Jolt/Physics/StateRecorder.h>

#include <cstddef>
#include <span>
#include <vector>

namespace JPH {
class PhysicsSystem;
} // namespace JPH

namespace scree::jolt {

// NOLINTBEGIN(readability-identifier-naming): the names are Jolt's.

/// Jolt writes its state one member at a time.
class StateWriter final : public JPH::StateRecorder {
public:
    struct Field {
        const void* address;
        std::size_t size;
    };

    /// It fills the bytes anew, and the fields too if they are wanted.
    explicit StateWriter(std::vector<std::byte>& bytes, std::vector<Field>* fields = nullptr);

    void WriteBytes(const void* data, std::size_t size) override;
    void ReadBytes(void* /*data*/, std::size_t /*size*/) override {}
    bool IsEOF() const override { return true; }
    bool IsFailed() const override { return false; }

private:
    std::vector<std::byte>* bytes_;
    std::vector<Field>* fields_;
};

/// Past its end it gives zeros.
class StateReader final : public JPH::StateRecorder {
public:
    explicit StateReader(std::span<const std::byte> bytes) : rest_(bytes) {}

    void WriteBytes(const void* /*data*/, std::size_t /*size*/) override {}
    void ReadBytes(void* data, std::size_t size) override;
    bool IsEOF() const override { return ran_out_; }
    bool IsFailed() const override { return ran_out_; }

    std::size_t left() const { return rest_.size(); }

private:
    std::span<const std::byte> rest_;
    bool ran_out_ = false;
};

// NOLINTEND(readability-identifier-naming)

/// For a body that has been moved by a position step. Nothing else in Jolt brings its box up to date without
/// rounding its position or resetting its sleep.
void refresh_bounds(JPH::PhysicsSystem& physics, JPH::Body& body, std::vector<std::byte>& scratch);

} // namespace scree::jolt
