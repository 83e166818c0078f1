#pragma once

#include "core/hash.h"

#include <cstring>
#include <span>

namespace scree {

/// As `Hasher`, over numbers as they lie in memory.
template <class List>
std::uint64_t hash_of_bytes(const List& numbers) {
    std::span<const std::byte> bytes = std::as_bytes(std::span(numbers));
    std::uint64_t sum = scramble(bytes.size());
    // A sum, so that no word waits for the one before it.
    std::uint64_t place = 0;
    std::uint64_t word = 0;
    for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
        std::memcpy(&word, bytes.data(), sizeof word);
        sum += scramble(word + (place += 0x9e3779b97f4a7c15));
    }
    Hasher hasher;
    for (const std::byte byte : bytes)
        hasher.add(std::to_integer<std::uint64_t>(byte));
    return hasher.add(sum).value();
}

} // namespace scree
