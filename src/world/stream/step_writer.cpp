#include "world/stream/step_writer.h"

#include "core/compression.h"
#include "world/snapshot/stored_solid.h"
#include "world/stream/stored_calls.h"

namespace scree {
namespace {

/// A message that has this many ends with its step, which bounds what a reader must hold.
constexpr int enough_entries = 4096;
/// Bytes. zstd makes less than this no smaller.
constexpr std::size_t worth_compressing = 512;

} // namespace

void StepWriter::start() {
    model_ = std::make_unique<StepModel>();
    shapes_.clear();
    solids_.clear();
    kept_bytes_ = 0;
    fresh_ = true;
}

void StepWriter::stop() {
    model_.reset();
    coder_ = {};
    begun_ = false;
    messages_.clear();
    waiting_bytes_ = 0;
}

void StepWriter::begin_message() {
    if (std::exchange(begun_, true))
        return;
    StepModel::code_fresh(coder_, std::exchange(fresh_, false));
    steps_ = entries_ = 0;
}

void StepWriter::end_message() {
    begin_message();
    model_->code_more(coder_, steps_, false);
    waiting_bytes_ += messages_.emplace_back(coder_.finish()).size();
    begun_ = false;
}

std::vector<std::vector<std::byte>> StepWriter::take() {
    if (!stopped() && (begun_ || messages_.empty()))
        end_message();
    waiting_bytes_ = 0;
    return std::exchange(messages_, {});
}

bool StepWriter::prepare() {
    if (waiting_bytes_ + coder_.size() > max_bytes_)
        stop();
    if (stopped())
        return false;
    if (shapes_.size() + solids_.size() >= StepModel::max_kept || kept_bytes_ >= StepModel::max_kept_bytes) {
        end_message();
        start();
    }
    begin_message();
    model_->code_more(coder_, steps_, true);
    ++entries_;
    return true;
}

std::pair<int, bool> StepWriter::keep(Numbers& numbers, std::span<const std::byte> bytes) {
    const auto [entry, is_new] =
        numbers.try_emplace(std::string(reinterpret_cast<const char*>(bytes.data()), bytes.size()),
                            static_cast<int>(numbers.size()));
    kept_bytes_ += is_new ? bytes.size() : 0;
    return {entry->second, is_new};
}

void StepWriter::write_block(std::span<const std::byte> bytes) {
    if (coder_.bits(bytes.size() >= worth_compressing ? 1 : 0, 1) != 0)
        coder_.block(compressed(bytes));
    else
        coder_.block(bytes);
}

void StepWriter::note(const Input& input) {
    if (!prepare())
        return;
    ByteWriter shape;
    if (has_shape(input.kind))
        OwnedShape::save(shape, input.shape);
    const int shapes_known = static_cast<int>(shapes_.size());
    const auto [number, is_new] = has_shape(input.kind) ? keep(shapes_, shape.bytes()) : std::pair(0, false);

    const EntryHead head = model_->head_of(input, number);
    Input coded = input;
    model_->code_head(coder_, head);
    model_->code_input(coder_, head, coded);
    if (has_shape(input.kind))
        model_->code_shape(coder_, head, shapes_known, number);
    if (is_new)
        write_block(shape.bytes());

    if (input.kind == InputKind::step && (++steps_ == StepModel::max_steps || entries_ >= enough_entries))
        end_message();
}

void StepWriter::note(const call::Any& call) {
    if (!prepare())
        return;
    model_->code_head(coder_, {EntryHead::call});
    write_block(call::to_bytes(call));
    if (const Solid* solid = call::solid_of(call)) {
        ByteWriter out;
        transfer(out, *solid);
        const auto [number, is_new] = keep(solids_, out.bytes());
        coder_.bits(number, 16);
        if (is_new)
            write_block(out.bytes());
    }
}

} // namespace scree
