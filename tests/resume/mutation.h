// Damage to a scene's snapshot, given as a list of edits to its blocks. Any bytes are such a list, and one
// stays of use when the formats or the simulation change, as the blocks themselves would not.
#pragma once

#include "scene/snapshot/scene_snapshot.h"

#include <algorithm>
#include <array>

namespace scree::test {

inline constexpr std::array snapshot_blocks{&SceneSnapshot::scene, &SceneSnapshot::bodies,
                                            &SceneSnapshot::exact};

/// An edit is a byte that chooses the block, the kind and a length of 1 to 16, two for the place, and then
/// the bytes that it writes.
inline SceneSnapshot mutated(SceneSnapshot snapshot, std::span<const std::uint8_t> edits) {
    enum class Kind : std::uint8_t { overwrite, insert, erase, truncate };
    while (edits.size() >= 3) {
        SceneSnapshot::Block& block = snapshot.*snapshot_blocks[(edits[0] & 3U) % 3];
        const auto kind = static_cast<Kind>(edits[0] >> 2 & 3);
        const std::size_t length = (edits[0] >> 4) + 1;
        std::vector<std::byte> bytes = *block;
        const auto at = bytes.begin() + (edits[1] | edits[2] << 8) % (std::ssize(bytes) + 1);
        const std::size_t room = std::min<std::size_t>(length, bytes.end() - at);
        edits = edits.subspan(3);
        const auto news =
            std::as_bytes(edits.first(kind <= Kind::insert ? std::min(length, edits.size()) : 0));
        edits = edits.subspan(news.size());
        switch (kind) {
        case Kind::overwrite: std::copy_n(news.begin(), std::min(room, news.size()), at); break;
        case Kind::insert: bytes.insert(at, news.begin(), news.end()); break;
        case Kind::erase: bytes.erase(at, at + static_cast<std::ptrdiff_t>(room)); break;
        case Kind::truncate: bytes.erase(at, bytes.end()); break;
        }
        block = std::make_shared<const std::vector<std::byte>>(std::move(bytes));
    }
    return snapshot;
}

} // namespace scree::test
