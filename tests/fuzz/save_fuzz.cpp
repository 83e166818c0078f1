// An input is a whole .scree file if it starts as one, and otherwise a scene's stored description.
#include "core/compression.h"
#include "io/descriptions/scene_file.h"
#include "io/saves/stored_defs.h"
#include "scene/saves/scene_save.h"

#include <cstdlib>

namespace scree {
namespace {

constexpr std::size_t max_memory = 1 << 24;

/// Puts the size and the checksums right, so that a mutation reaches what lies behind them.
std::vector<std::byte> mended(std::span<const std::byte> input) {
    std::vector<std::byte> bytes(input.begin(), input.end());
    const auto seal = [&](std::size_t first, std::size_t end) {
        const std::uint32_t checksum = crc32_of(std::span(bytes).subspan(first, end - first));
        std::memcpy(&bytes[end], &checksum, 4);
    };
    const std::uint64_t size = bytes.size();
    if (size < 28)
        return bytes;
    std::memcpy(&bytes[16], &size, 8);
    seal(0, 24);
    for (std::size_t at = 28; at < size;) {
        const std::size_t payload = at + 14 + std::to_integer<std::size_t>(bytes[at]);
        std::uint64_t length = size;
        if (payload + 4 <= size)
            std::memcpy(&length, &bytes[payload - 8], 8);
        if (length >= size || payload + length + 4 > size)
            break;
        seal(at, payload + length);
        at = payload + length + 4;
    }
    return bytes;
}

/// A valid scene may take minutes to make, which is no fault.
bool is_quick(SceneDef def) {
    bool reads_files = false;
    for_each_path(def, [&](const std::filesystem::path&) { reads_files = true; });
    const auto is_plain = [](const SceneSolid& solid) {
        const SolidSource& source = solid.source;
        return source.method.value_or(Method::convex) == Method::convex && source.blocks.size() == 1 &&
               source.blocks[0].repeat.empty() && source.blocks[0].blocks.empty() && source.dice == 0 &&
               !source.blocks[0].dice && length(source.blocks[0].size) < 10;
    };
    const auto is_small = [](const auto& edit) { return edit.radius < 3; };
    return !reads_files && !is_planet(def.terrain) && def.terrain.size <= 128 * def.terrain.cell &&
           def.soil_cell >= 0.04 && def.tunnels.empty() && def.coloring.lines.empty() &&
           std::ranges::all_of(def.shots, is_small) && std::ranges::all_of(def.earthworks, is_small) &&
           std::ranges::all_of(solids_of(def).solids, is_plain);
}

void use(Result<Scene> scene) {
    for (int i = 0; scene && i < 3; ++i)
        std::ignore = scene->step(1.0 / 60);
}

void read_container(std::span<const std::byte> bytes) {
    std::ignore = SaveFile::from_bytes(bytes, max_memory);
    const auto save = SaveFile::from_bytes(mended(bytes), max_memory);
    if (!save)
        return;
    const auto again = SaveFile::from_bytes(save->to_bytes());
    if (!again || !std::ranges::equal(again->chunks(), save->chunks()))
        std::abort();
    std::ignore = save->world_hash();
    if (const auto saved = from_chunks(*save, "no such folder/fuzz.scree"); saved && is_quick(saved->def))
        use(resume(*saved));
}

void read_description(std::span<const std::byte> bytes) {
    ByteReader in(bytes, max_memory);
    const auto def = in.read<SceneDef>();
    if (in.ok() && validate(def) && is_quick(def))
        use(Scene::create(def));
}

} // namespace
} // namespace scree

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto bytes = std::as_bytes(std::span(data, size));
    if (size > 0 && data[0] == 0x89)
        scree::read_container(bytes);
    else
        scree::read_description(bytes);
    return 0;
}
