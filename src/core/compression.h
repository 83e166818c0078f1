// Checksums, and zstd.
#pragma once

#include <scree/result.h>

#include <cstddef>
#include <span>
#include <vector>

namespace scree {

/// The CRC of zip and PNG. Give an earlier result as `before` to go on from it.
std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t before = 0);

/// One zstd frame, which holds its size and a checksum.
std::vector<std::byte> compressed(std::span<const std::byte> bytes, int level = 1);
/// Refuses a frame that holds more than `max_bytes` before it takes any memory.
Result<std::vector<std::byte>> decompressed(std::span<const std::byte> frame, std::size_t max_bytes);

} // namespace scree
