#include "cave/cave_state.h"

#include "core/fail.h"
#include "core/hash.h"

#include <scree/ground.h>

namespace scree::cave {
namespace {

bool is_unit(Vec3 v) {
    return std::abs(length(v) - 1) < 0.01f;
}

bool is_possible(const Box& box) {
    return length(box.min) < 1e12 && length(box.max) < 1e12 && overlaps(box, box);
}

bool is_possible(const Brush& brush) {
    const auto good_face = [](const HalfSpace& face) {
        return is_unit(face.normal) && std::abs(face.distance) < 1e4f;
    };
    const auto good_rod = [](const Rod& rod) {
        return is_unit(rod.axis) && length(rod.middle) < 1e6f && rod.half_length >= 0 &&
               rod.half_length <= 1e6f && rod.radius >= 0 && rod.radius < 1e6f;
    };
    return is_possible(brush.bounds) && length(brush.bounds.min - brush.center) < 1e4 &&
           length(brush.bounds.max - brush.center) < 1e4 && brush.faces.size() <= 1 << 16 &&
           brush.rods.size() <= 2 && std::ranges::all_of(brush.faces, good_face) &&
           std::ranges::all_of(brush.rods, good_rod);
}

/// A list whose items are not of this layer, and so have no `transfer` of their own.
template <class List, class Fields>
void transfer_each(auto& io, List& list, const Fields& fields) {
    if constexpr (std::is_const_v<List>)
        io.varint(list.size());
    else
        list.assign(io.count(sizeof(list[0])), {});
    for (auto& item : list)
        fields(item);
}

void transfer_books(auto& io, Is<State> auto& state) {
    io(state.removed, state.added);
    transfer_each(io, state.queue, [&](auto& edit) {
        io(edit.operation, edit.material, edit.number, edit.blocks, edit.brush.center, edit.brush.bounds);
        transfer_each(io, edit.brush.faces, [&](auto& face) { io(face.normal, face.distance); });
        transfer_each(io, edit.brush.rods,
                      [&](auto& rod) { io(rod.middle, rod.axis, rod.half_length, rod.radius); });
    });
    transfer_each(io, state.changes, [&](auto& change) { io(change.bounds, change.map, change.rise); });
}

} // namespace

Result<> State::check_queue() const {
    std::size_t reached = 0;
    std::size_t dug = 0;
    std::size_t faces = 0;
    for (const QueuedEdit& edit : queue) {
        reached += edit.blocks;
        dug += edit.operation == Operation::remove ? edit.blocks : 0;
        faces += edit.blocks * edit.brush.faces.size();
    }
    if (reached > max_step_blocks)
        return fail(ErrorCode::over_limit,
                    "the edits of one step may reach at most {} blocks of cave: step first", max_step_blocks);
    if (faces > max_step_faces)
        return fail(
            ErrorCode::over_limit,
            "the blocks of cave that a step's edits reach, times their shapes' faces, may be at most {}: "
            "use a simpler shape, or step first",
            max_step_faces);
    if (blocks.size() + dug > max_blocks)
        return fail(ErrorCode::over_limit, "a world may hold at most {} blocks of cave", max_blocks);
    return {};
}

std::uint64_t State::hash(std::uint64_t seed) const {
    return blocks.size() == 0 ? seed : Hasher().add(seed).add(blocks.hash()).value();
}

void State::save_books(ByteWriter& out) const {
    transfer_books(out, *this);
}

void State::load_books(ByteReader& in) {
    transfer_books(in, *this);
    constexpr std::int64_t most = std::int64_t{1} << 60;
    in.require(removed >= 0 && removed < most && added >= 0 && added < most, "a cave's volume is impossible");
    for (const QueuedEdit& edit : queue)
        in.require(is_possible(edit.brush) && edit.operation <= Operation::add && edit.number >= 0 &&
                       edit.material < Ground::max_soils * Ground::max_layers && edit.blocks > 0 &&
                       edit.blocks <= max_edit_blocks,
                   "an edit of a cave is impossible");
    if (const Result<> fits = in.ok() ? check_queue() : Result<>(); !fits)
        in.refuse(fits.error());
    for (const GroundChange& change : changes)
        in.require(is_possible(change.bounds) && change.rise >= 0, "a change to a cave is impossible");
}

} // namespace scree::cave
