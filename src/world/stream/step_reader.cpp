#include "world/stream/step_reader.h"

#include "core/compression.h"
#include "core/fail.h"
#include "solid/shapes.h"
#include "world/snapshot/stored_solid.h"

namespace scree {
namespace {

/// The most memory that one stored byte of a call can turn into.
constexpr std::size_t call_growth = 8;

tl::unexpected<Error> damaged(std::string_view cause) {
    return fail(ErrorCode::bad_format, "it is damaged: {}", cause);
}

} // namespace

void StepReader::forget() {
    entries_.clear();
    model_.reset();
    shapes_.clear();
    solids_.clear();
    kept_bytes_ = 0;
}

void StepReader::restart() {
    forget();
    budget_.end_step();
}

Result<std::span<const StepEntry>> StepReader::read(std::span<const std::byte> message) {
    RangeCoder coder(message);
    if (StepModel::code_fresh(coder, false)) {
        forget();
        model_ = std::make_unique<StepModel>();
    }
    if (!model_)
        return damaged("it goes on from messages that have not been read");
    entries_.clear();
    memory_left_ = limits_.max_memory;
    budget_.begin_message();
    Result<> done = read_entries(coder);
    solids_read_.clear();
    // What was read past the end means nothing, and nor does any fault in it.
    if (coder.overrun())
        done = damaged("it ends too soon");
    else if (done && !coder.at_end())
        done = damaged("there is more after its end");
    if (!done)
        forget();
    SCREE_TRY(done);
    return entries_;
}

Result<> StepReader::read_entries(RangeCoder& coder) {
    for (int steps = 0; !coder.overrun() && model_->code_more(coder, steps, false);) {
        if (steps == StepModel::max_steps)
            return fail(ErrorCode::over_limit, "it goes on past {} steps", steps);
        const std::optional<EntryHead> head = model_->code_head(coder, {});
        if (!head)
            return damaged("an input is of an unknown kind, or carries on from none");
        SCREE_TRY(claim(sizeof(StepEntry)));
        SCREE_TRY(head->kind == EntryHead::call ? read_call(coder) : read_input(coder, *head));
        steps += int{head->kind == static_cast<int>(InputKind::step)};
    }
    return {};
}

Result<> StepReader::read_input(RangeCoder& coder, const EntryHead& head) {
    Input input;
    model_->code_input(coder, head, input);
    if (has_shape(input.kind)) {
        const std::size_t number = model_->code_shape(coder, head, static_cast<int>(shapes_.size()), 0);
        if (number > shapes_.size())
            return damaged("it names a shape that has not been sent");
        if (number == shapes_.size())
            SCREE_TRY(read_shape(coder));
        input.shape = shapes_[number].shape();
    }
    SCREE_TRY(budget_.admit(input));
    entries_.emplace_back(input);
    return {};
}

Result<> StepReader::read_shape(RangeCoder& coder) {
    const auto bytes = read_block(coder);
    SCREE_TRY(bytes);
    SCREE_TRY(keep(bytes->size()));
    ByteReader in(*bytes, memory_left_);
    OwnedShape& owned = shapes_.emplace_back();
    owned.load(in);
    SCREE_TRY(in.finish());
    // Only an edit of solids needs its mesh to be closed, and that is checked with the edit.
    if (const auto* mesh = std::get_if<MeshShape>(&owned.shape()))
        return check_shape(Sphere{mesh->scale}, "a mesh's scale");
    return check_shape(owned.shape(), "shape");
}

Result<> StepReader::read_call(RangeCoder& coder) {
    const auto bytes = read_block(coder);
    SCREE_TRY(bytes);
    Result<call::Any> call = call::from_bytes(*bytes, memory_left_);
    SCREE_TRY(call);
    SCREE_TRY(claim(sizeof(call::Any) + call_growth * bytes->size()));
    if (Solid* solid = call::solid_of(*call)) {
        Result<Solid> read = read_solid(coder);
        SCREE_TRY(read);
        *solid = std::move(*read);
    }
    SCREE_TRY(budget_.admit(*call));
    entries_.emplace_back(std::make_unique<const call::Any>(std::move(*call)));
    return {};
}

Result<Solid> StepReader::read_solid(RangeCoder& coder) {
    const std::size_t number = coder.bits(0, 16);
    if (number > solids_.size())
        return damaged("it names a solid that has not been sent");
    if (number == solids_.size()) {
        auto bytes = read_block(coder);
        SCREE_TRY(bytes);
        SCREE_TRY(keep(bytes->size()));
        solids_.push_back(std::move(*bytes));
    }
    const auto [entry, is_new] = solids_read_.try_emplace(number);
    if (is_new) {
        ByteReader in(solids_[number], memory_left_);
        transfer(in, entry->second);
        SCREE_TRY(in.finish());
        SCREE_TRY(claim(entry->second.bytes()));
    }
    return entry->second;
}

Result<std::vector<std::byte>> StepReader::read_block(RangeCoder& coder) {
    const bool is_compressed = coder.bits(0, 1) != 0;
    const std::span<const std::byte> block = coder.block({});
    Result<std::vector<std::byte>> bytes =
        is_compressed ? decompressed(block, memory_left_) : std::vector(block.begin(), block.end());
    SCREE_TRY(bytes);
    SCREE_TRY(claim(bytes->size()));
    return bytes;
}

Result<> StepReader::keep(std::size_t bytes) {
    if (shapes_.size() + solids_.size() >= StepModel::max_kept || kept_bytes_ >= StepModel::max_kept_bytes)
        return fail(ErrorCode::over_limit, "it has more shapes and solids than a stream may keep");
    kept_bytes_ += bytes;
    return {};
}

Result<> StepReader::claim(std::size_t bytes) {
    if (bytes > memory_left_)
        return fail(ErrorCode::over_limit, "it would take more than max_memory, {} bytes",
                    limits_.max_memory);
    memory_left_ -= bytes;
    return {};
}

} // namespace scree
