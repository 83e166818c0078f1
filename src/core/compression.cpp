#include "core/compression.h"

#include "core/fail.h"

#include <zstd.h>

#include <array>
#include <memory>
#include <new>

namespace scree {
namespace {

/// Table k is the effect of a byte that has k more after it, so that eight can be taken at once.
constexpr auto crc_tables = [] {
    std::array<std::array<std::uint32_t, 256>, 8> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit)
                crc = crc >> 1 ^ (crc & 1) * 0xedb88320;
            table[byte] = crc;
        }
    }
    return tables;
}();

} // namespace

std::uint32_t crc32_of(std::span<const std::byte> bytes, std::uint32_t before) {
    std::uint32_t crc = ~before;
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        const std::uint64_t carried = std::exchange(crc, 0);
        for (int i = 0; i < 8; ++i)
            crc ^= crc_tables[7 - i][(std::to_integer<std::uint64_t>(bytes[i]) ^ carried >> 8 * i) & 0xff];
    }
    for (const std::byte byte : bytes)
        crc = crc >> 8 ^ crc_tables[0][(std::to_integer<std::uint32_t>(byte) ^ crc) & 0xff];
    return ~crc;
}

std::vector<std::byte> compressed(std::span<const std::byte> bytes, int level) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context)
        throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::vector<std::byte> frame(ZSTD_compressBound(bytes.size()));
    const std::size_t size =
        ZSTD_compress2(context.get(), frame.data(), frame.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) // With room for the worst case, only memory can run out.
        throw std::bad_alloc();
    frame.resize(size);
    return frame;
}

Result<std::vector<std::byte>> decompressed(std::span<const std::byte> frame, std::size_t max_bytes) {
    // No block holds over 128 KiB, or takes under four bytes.
    constexpr std::uint64_t best_ratio = 1 << 15;
    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size == ZSTD_CONTENTSIZE_ERROR || size == ZSTD_CONTENTSIZE_UNKNOWN ||
        size / best_ratio > frame.size())
        return fail(ErrorCode::bad_format, "it is damaged: its compressed data does not start as it should");
    if (size > max_bytes)
        return fail(ErrorCode::over_limit, "it unpacks to {} bytes, and the limit is {}", size, max_bytes);
    std::vector<std::byte> bytes(size);
    const std::size_t made = ZSTD_decompress(bytes.data(), bytes.size(), frame.data(), frame.size());
    if (ZSTD_isError(made) != 0)
        return fail(ErrorCode::bad_format, "it is cut short or damaged: zstd says \"{}\"",
                    ZSTD_getErrorName(made));
    if (made != size)
        return fail(ErrorCode::bad_format, "it is damaged: it unpacks to less than it says");
    return bytes;
}

} // namespace scree
