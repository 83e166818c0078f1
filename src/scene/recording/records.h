// The bytes of a recording: a header, and then records. docs/debugger.md describes them.
#pragma once

#include <scree/result.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace scree::recording {

inline constexpr std::string_view magic = "SCREEREC";
inline constexpr std::uint32_t format_version = 1;
inline constexpr std::size_t header_size = 12;

inline constexpr std::size_t max_records = std::size_t{1} << 22;
inline constexpr std::uint32_t max_block_moments = 4096;
inline constexpr std::size_t max_block_bytes = std::size_t{4} << 20; ///< Of inputs, packed or not.
inline constexpr std::size_t max_moment_inputs = 4096;

enum class Kind : std::uint8_t {
    scene = 1, ///< A whole save, from which what follows carries on.
    inputs,
    keyframe, ///< The scene after the inputs so far, without its description.
    end,
};

struct Head {
    static constexpr std::size_t size = 40;

    Kind kind = Kind::end;
    std::uint32_t moments = 0; ///< By which it moves the recording on.
    double seconds = 0;        ///< The same, in simulated time.
    std::uint64_t hash = 0;    ///< `World::hash`, of a scene or a keyframe.
    std::uint64_t body_size = 0;
    std::uint32_t body_crc = 0;
};

/// Each head's checksum goes on from the last one's, so no record can be dropped or moved unnoticed.
class HeadChain {
public:
    std::array<std::byte, Head::size> write(const Head& head);
    /// Checks only the checksum and the kind.
    Result<Head> read(std::span<const std::byte, Head::size> bytes);

private:
    std::uint32_t crc_ = 0;
};

std::vector<std::byte> header();
/// Of up to `header_size` bytes.
Result<> check_header(std::span<const std::byte> bytes);
/// Whether a file starts as a recording does, be it whole or not.
bool starts_as_one(const std::filesystem::path& file);

} // namespace scree::recording
