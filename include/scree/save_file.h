// The .scree file: named, versioned chunks, each with a checksum. docs/saves.md describes it.
#pragma once

#include <scree/result.h>
#include <scree/snapshot.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace scree {

class World;

struct SaveChunk {
    /// 1 to 64 letters, digits and "._-/", such as "mygame.inventory". Those from "scree." are Scree's.
    std::string name{};
    std::uint32_t version = 1; ///< Of the bytes' layout, which is their owner's affair.
    std::vector<std::byte> bytes{};
    bool compress = true; ///< False for bytes that are compressed already.

    friend bool operator==(const SaveChunk&, const SaveChunk&) = default;
};

/// A file's contents, in memory. It keeps the chunks that nobody asks for, and writes them out again.
class SaveFile {
public:
    static constexpr std::uint32_t format_version = 1;
    static constexpr std::size_t max_chunks = 65'536;
    static constexpr std::size_t default_max_memory = Snapshot::default_max_memory;

    /// The bytes may come from anyone. It refuses those that are cut short or damaged, that a later version
    /// wrote, or that would unpack to more than `max_memory` bytes.
    static Result<SaveFile> from_bytes(std::span<const std::byte> bytes,
                                       std::size_t max_memory = default_max_memory);
    static Result<SaveFile> read(const std::filesystem::path& file,
                                 std::size_t max_memory = default_max_memory);

    std::vector<std::byte> to_bytes() const;
    /// Writes beside `file`, flushes to the disk and renames. Whatever goes wrong, even a crash, `file` is
    /// whole: the new save, or else the old.
    Result<> write(const std::filesystem::path& file) const;

    /// Adds a chunk, or replaces the one of the same name.
    Result<> put(SaveChunk chunk);
    void remove(std::string_view name);
    /// Null if there is none. The pointer holds until the next change.
    const SaveChunk* find(std::string_view name) const;
    /// As `find`, but it is an error if there is none, or if its version is above `newest_version`.
    Result<const SaveChunk*> require(std::string_view name, std::uint32_t newest_version) const;
    /// In order of name.
    std::span<const SaveChunk> chunks() const { return chunks_; }

    /// Packs a world into Scree's own chunks. This is the slow part of saving, and any thread may do it.
    /// An executor shares the work out.
    Result<> put_world(const Snapshot& snapshot, Executor* executor = nullptr);
    /// Unpacks it, for `World::restore`.
    Result<Snapshot> world(std::size_t max_memory = default_max_memory, Executor* executor = nullptr) const;
    /// What `World::hash` was when the snapshot was taken.
    Result<std::uint64_t> world_hash() const;

private:
    std::vector<SaveChunk> chunks_;
};

/// Saves `World::snapshot`, with any chunks of the game's. The world is not touched, so this may run on
/// another thread while the game goes on.
Result<> save_world(const std::filesystem::path& file, const Snapshot& snapshot,
                    std::span<const SaveChunk> chunks = {}, Executor* executor = nullptr);

/// Restores a world that has the same definition as the saved one, and gives all the file's chunks. On
/// failure the world is as it was.
Result<SaveFile> load_world(const std::filesystem::path& file, World& world, Executor* executor = nullptr);

} // namespace scree
