#include "io/assets.h"

#include "core/fail.h"
#include "core/hash.h"
#include "io/files.h"

#include <algorithm>
#include <fstream>
#include <utility>

namespace scree {
namespace {

namespace fs = std::filesystem;

/// Null except within the life of an `AssetLog`. Readers pass through Assimp and libtiff, which have no room
/// for an argument of ours.
thread_local AssetLog* innermost = nullptr;

} // namespace

Result<Asset> asset_at(const fs::path& file) {
    const auto size = plain_file_size(file);
    SCREE_TRY(size);
    std::ifstream stream(file, std::ios::binary);
    std::vector<std::uint64_t> words(1 << 13);
    Hasher hasher;
    for (std::uint64_t left = *size; left > 0;) {
        const std::size_t bytes = std::min<std::uint64_t>(left, 8 * words.size());
        const std::span used(words.data(), (bytes + 7) / 8);
        used.back() = 0;
        if (!stream.read(reinterpret_cast<char*>(used.data()), static_cast<std::streamsize>(bytes)))
            return fail(ErrorCode::system, "{}: cannot be read to its end", display(file));
        for (const std::uint64_t word : used)
            hasher.add(word);
        left -= bytes;
    }
    std::error_code ignored;
    return Asset{fs::absolute(file, ignored), *size, hasher.value()};
}

const Asset* find_asset(std::span<const Asset> assets, const fs::path& file) {
    std::error_code ignored;
    const fs::path absolute = fs::absolute(file, ignored);
    auto found = std::ranges::find(assets, absolute, &Asset::file);
    // Two links to one file are two assets, since each has its own name and neighbours.
    if (found == assets.end())
        found = std::ranges::find_if(assets, [&](const Asset& asset) {
            return asset.file.filename() == absolute.filename() &&
                   fs::equivalent(asset.file.parent_path(), absolute.parent_path(), ignored);
        });
    return found == assets.end() ? nullptr : &*found;
}

void update_assets(std::vector<Asset>& assets, std::span<const Asset> latest) {
    for (const Asset& asset : latest) {
        if (const Asset* known = find_asset(assets, asset.file))
            assets[known - assets.data()] = asset;
        else
            assets.push_back(asset);
    }
}

AssetLog::AssetLog(std::vector<Asset> known)
    : assets_(std::move(known)), outer_(std::exchange(innermost, this)) {}

AssetLog::~AssetLog() {
    innermost = outer_;
}

void AssetLog::note(const fs::path& file) {
    if (innermost)
        innermost->add(file);
}

const Asset* AssetLog::add(const fs::path& file) {
    if (const Asset* known = find_asset(assets_, file))
        return known;
    if (outer_) {
        const Asset* asset = outer_->add(file);
        return asset ? &assets_.emplace_back(*asset) : nullptr;
    }
    const auto asset = asset_at(file);
    return asset ? &assets_.emplace_back(*asset) : nullptr; // The reader is about to fail too, and say why.
}

} // namespace scree
