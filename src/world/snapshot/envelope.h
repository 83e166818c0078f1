// What goes round the bytes of a snapshot: a magic, the format's version, a checksum, and zstd.
#pragma once

#include <scree/result.h>

#include <cstddef>
#include <span>
#include <vector>

namespace scree {

enum class Envelope : std::uint8_t { snapshot, regions };

std::vector<std::byte> sealed(Envelope kind, std::span<const std::byte> payload);
Result<std::vector<std::byte>> unsealed(Envelope kind, std::span<const std::byte> bytes,
                                        std::size_t max_memory);

} // namespace scree
