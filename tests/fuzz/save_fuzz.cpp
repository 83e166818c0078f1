// A whole .scree file. Whatever loads must be stepped, saved and loaded again.
//
// The mutator works within a chunk's unpacked bytes, and packs and seals them again. So every input is a real
// save, which `scree run` opens too. The seeds are links to the fixtures.
#include "core/compression.h"
#include "io/saves/stored_defs.h"
#include "scene/saves/scene_save.h"
#include "world/snapshot/envelope.h"

#include <cstdlib>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's, and absent where a corpus is only replayed
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace scree {
namespace {

using Bytes = std::vector<std::byte>;

constexpr std::size_t max_memory = 1 << 24;
constexpr const char* file = "no such folder/fuzz.scree";

/// Puts the size and the checksums right, so that a change to the container reaches what lies behind them.
void mend(Bytes& bytes) {
    const auto seal = [&](std::size_t first, std::size_t end) {
        const std::uint32_t checksum = crc32_of(std::span(bytes).subspan(first, end - first));
        std::memcpy(&bytes[end], &checksum, 4);
    };
    const std::uint64_t size = bytes.size();
    if (size < 28)
        return;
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
}

void mutate(Bytes& bytes) {
    const std::size_t size = bytes.size();
    bytes.resize(size + 16);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(bytes.data()), size, bytes.size()));
}

Bytes mutated_save(Bytes bytes, unsigned dice) {
    auto save = SaveFile::from_bytes(bytes, max_memory);
    if (!save || save->chunks().empty() || dice % 16 == 0) {
        mutate(bytes);
        if (dice % 64 != 0)
            mend(bytes);
        return bytes;
    }
    SaveChunk chunk = save->chunks()[dice / 16 % save->chunks().size()];
    if (auto world = unsealed(Envelope::snapshot, chunk.bytes, max_memory)) {
        mutate(*world);
        chunk.bytes = sealed(Envelope::snapshot, *world);
    } else {
        mutate(chunk.bytes);
    }
    std::ignore = save->put(std::move(chunk));
    return save->to_bytes();
}

bool is_small(const SceneSolid& solid) {
    const SolidSource& source = solid.source;
    const auto is_plain = [](const BlockDef& block) {
        return block.shape == BlockShape::box && block.repeat.empty() && block.blocks.empty() &&
               block.dice.value_or(1) > 0.3f && length(block.size) < 6;
    };
    const bool exact = source.method.value_or(Method::convex) <= Method::csg;
    return solid.copies.size() < 4 && source.blocks.size() == 1 && is_plain(source.blocks[0]) &&
           (exact ? source.dice == 0 || source.dice > 0.3f : source.cell.value_or(0) > 0.1f);
}

bool is_small(const TunnelDef& tunnel) {
    const auto is_near = [&](const Place& point) {
        return length(point.position - tunnel.points[0].position) < 8 && std::abs(point.y.value_or(0)) < 8;
    };
    return tunnel.width < 4 && tunnel.height < 4 && std::ranges::all_of(tunnel.points, is_near);
}

/// A valid scene may take minutes to make, which is no fault.
bool is_quick(const SceneDef& def) {
    const auto are_small = [](const auto& list) {
        return list.size() < 4 && std::ranges::all_of(list, [](const auto& one) { return is_small(one); });
    };
    const auto is_narrow = [](const auto& edit) { return edit.radius < 3; };
    return !is_planet(def.terrain) && def.terrain.size <= 128 * def.terrain.cell && def.soil_cell >= 0.04 &&
           def.cave_cell >= 0.2 && def.coloring.lines.empty() && std::ranges::all_of(def.shots, is_narrow) &&
           std::ranges::all_of(def.earthworks, is_narrow) && are_small(def.tunnels) &&
           are_small(solids_of(def).solids);
}

void use(std::span<const std::byte> bytes) {
    const auto save = SaveFile::from_bytes(bytes, max_memory);
    if (!save)
        return;
    const auto again = SaveFile::from_bytes(save->to_bytes());
    if (!again || !std::ranges::equal(again->chunks(), save->chunks()))
        std::abort();
    std::ignore = save->world_hash();

    const auto saved = from_chunks(*save, file);
    if (!saved || !is_quick(saved->def))
        return;
    auto scene = resume(*saved);
    if (!scene)
        return;
    const auto chunks = to_chunks(capture(*scene), file);
    if (!chunks || !from_chunks(*chunks, file))
        std::abort();
    for (int i = 0; i < 3; ++i)
        std::ignore = scene->step(1.0 / 60);
}

} // namespace
} // namespace scree

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
    const auto input = std::as_bytes(std::span(data, size));
    const auto bytes = scree::mutated_save({input.begin(), input.end()}, seed);
    if (bytes.size() > max_size)
        return LLVMFuzzerMutate(data, size, max_size);
    std::ranges::copy(bytes, reinterpret_cast<std::byte*>(data));
    return bytes.size();
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    scree::use(std::as_bytes(std::span(data, size)));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
