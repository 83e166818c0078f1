#include "core/archive.h"

#include "core/fail.h"

namespace scree {

void ByteWriter::varint(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        bytes_.push_back(static_cast<std::byte>(value | 0x80));
    bytes_.push_back(static_cast<std::byte>(value));
}

void ByteWriter::put(const std::string& text) {
    varint(text.size());
    raw(text);
}

void ByteWriter::put(const std::vector<std::byte>& block) {
    varint(block.size());
    append(block);
}

bool ByteWriter::put_reference(const void* object) {
    if (!object) {
        varint(0);
        return false;
    }
    const auto [entry, is_new] = references_.try_emplace(object, references_.size() + 1);
    varint(entry->second);
    return is_new;
}

void ByteReader::refuse(Error error) {
    if (!error_)
        error_ = std::move(error);
    rest_ = {};
}

void ByteReader::damaged(std::string_view cause) {
    if (ok())
        refuse({ErrorCode::bad_format, fmt::format("it is damaged: {}", cause)});
}

std::span<const std::byte> ByteReader::take(std::size_t size) {
    if (!require(size <= rest_.size(), "it ends too soon"))
        return {};
    const auto taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
}

void ByteReader::copy_to(std::span<std::byte> out) {
    const auto taken = take(out.size());
    if (taken.empty())
        std::ranges::fill(out, std::byte{});
    else
        std::memcpy(out.data(), taken.data(), taken.size());
}

std::uint64_t ByteReader::varint() {
    std::uint64_t value = 0;
    for (int shift = 0; require(!rest_.empty(), "it ends too soon"); shift += 7) {
        const auto byte = std::to_integer<std::uint64_t>(rest_.front());
        rest_ = rest_.subspan(1);
        if (!require(shift < 63 || byte <= 1, "a number is too long"))
            break;
        value |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    return 0;
}

bool ByteReader::claim(std::size_t items, std::size_t item_memory) {
    if (item_memory != 0 && items > memory_left_ / item_memory)
        refuse({ErrorCode::over_limit, "it would take more memory than is allowed"});
    if (ok())
        memory_left_ -= items * item_memory;
    return ok();
}

std::size_t ByteReader::count(std::size_t item_memory) {
    const std::uint64_t items = varint();
    return require(items <= rest_.size(), "it ends too soon") && claim(items, item_memory) ? items : 0;
}

void ByteReader::get(std::string& text) {
    text.resize(count(1));
    raw(text);
}

void ByteReader::get(std::vector<std::byte>& block) {
    const auto taken = take(count(1));
    block.assign(taken.begin(), taken.end());
}

std::size_t ByteReader::get_reference(const void* type) {
    const std::uint64_t number = varint();
    if (number == references_.size() + 1) {
        references_.push_back({type, nullptr});
        return number;
    }
    const bool known = number == 0 || (number <= references_.size() && references_[number - 1].type == type &&
                                       references_[number - 1].object != nullptr);
    return require(known, "it refers to something that it does not hold") ? number : 0;
}

Result<> ByteReader::result() const {
    if (error_)
        return tl::unexpected(*error_);
    return {};
}

Result<> ByteReader::finish() {
    require(rest_.empty(), "there is more after its end");
    return result();
}

} // namespace scree
