// Every call that has changed a world, in order.
#pragma once

#include "world/stream/input.h"

#include <variant>

namespace scree {

/// The calls that are too rare to predict, each with a copy of its arguments.
namespace call {

struct AddSolid {
    Solid solid{};
    Pose pose{};
    bool on_ground = false;
    std::vector<Box> anchors{};
    std::vector<SolidId> bonded_to{};
    bool stress = false;
    float breakup = 1;
    std::uint64_t user_data = 0;
};
struct RemoveSolid {
    SolidId id{};
};
struct ReplaceSolid {
    SolidId id{};
    Solid solid{};
};
struct AddMaterial {
    Material material{};
};
struct SetSoil {
    int index = 0;
    Soil soil{};
};
struct ReplaceHeights {
    Region region{};
    std::vector<float> heights{};
    bool shrink_bounds = false;
};
struct ReplaceHoles {
    Region region{};
    std::vector<std::uint8_t> holes{};
};
struct ResetBox {
    Box box{};
};
struct Reset {};

/// Their order is part of the stream's format.
using Any = std::variant<AddSolid, RemoveSolid, ReplaceSolid, AddMaterial, SetSoil, ReplaceHeights,
                         ReplaceHoles, ResetBox, Reset>;

} // namespace call

class Journal {
public:
    Journal() = default;
    Journal(const Journal&) = delete;
    Journal& operator=(const Journal&) = delete;
    virtual ~Journal() = default;

    virtual void note(const Input& input) = 0;
    virtual void note(const call::Any& call) = 0;
    /// The world has gone to a snapshot, to which no calls lead.
    virtual void note_restore() = 0;
};

/// Queues any input but a step, and notes it in the world's journal. It has been checked.
Result<> submit(World& world, const Input& input);

} // namespace scree
