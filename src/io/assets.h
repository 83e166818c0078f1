// Which files something was made from, so that a save can tell when one is missing or has changed.
#pragma once

#include <scree/result.h>

#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

namespace scree {

struct Asset {
    std::filesystem::path file{}; ///< Absolute.
    std::uint64_t size = 0;
    std::uint64_t hash = 0; ///< Of its bytes. It finds accidents, and is not cryptographic.
};

/// Reads the whole file, which must be a plain one.
Result<Asset> asset_at(const std::filesystem::path& file);

/// The one that is the same file, however it is named, or null.
const Asset* find_asset(std::span<const Asset> assets, const std::filesystem::path& file);

/// Adds those that are new, and replaces those that have been read again.
void update_assets(std::vector<Asset>& assets, std::span<const Asset> latest);

/// While it lives, it lists each file that a reader opens on this thread. That includes those that only the
/// reader knows of, such as a map's world file or a model's textures.
class AssetLog {
public:
    /// Those that are `known` start the list, and are not hashed again.
    explicit AssetLog(std::vector<Asset> known = {});
    AssetLog(const AssetLog&) = delete;
    AssetLog& operator=(const AssetLog&) = delete;
    ~AssetLog();

    const std::vector<Asset>& assets() const { return assets_; }

    /// For `readable_size`, which every reader calls first.
    static void note(const std::filesystem::path& file);

private:
    const Asset* add(const std::filesystem::path& file);

    std::vector<Asset> assets_;
    AssetLog* outer_;
};

} // namespace scree
