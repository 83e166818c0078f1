#include "io/saves/asset_list.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/saves/stored_defs.h"

#include <fmt/ranges.h>

#include <set>

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_list_memory = 16 << 20;
constexpr std::size_t max_named = 8; // In one error.

/// Of the file itself, if `save` is a link.
fs::path folder_of(const fs::path& save) {
    std::error_code ignored;
    return fs::weakly_canonical(fs::absolute(save, ignored), ignored).parent_path();
}

Result<> check_unchanged(const Asset& asset) {
    const auto size = plain_file_size(asset.file);
    if (!size && size.error().code == ErrorCode::not_found)
        return fail(ErrorCode::not_found, "{} is missing", display(asset.file));
    SCREE_TRY(size);
    const auto now = *size == asset.size ? asset_at(asset.file) : Asset{.size = *size};
    SCREE_TRY(now);
    if (now->size != asset.size || now->hash != asset.hash)
        return fail(ErrorCode::invalid_value, "{} has changed", display(asset.file));
    return {};
}

} // namespace

// NOLINTNEXTLINE(misc-use-anonymous-namespace): it is found by the namespace of its argument.
static void transfer(auto& io, Is<Asset> auto& asset) {
    io(asset.file, asset.size, asset.hash);
}

fs::path stored_path(const fs::path& file, const fs::path& save) {
    std::error_code ignored;
    const fs::path whole = fs::absolute(file, ignored);
    const fs::path folder = folder_of(save);
    // The way that it was named keeps any link on it, which may move with the save. But ".." after a link
    // does not lead where it seems to.
    fs::path way = whole.lexically_normal().lexically_relative(folder);
    if (!fs::equivalent((folder / way).parent_path(), whole.parent_path(), ignored))
        way = (fs::weakly_canonical(whole.parent_path(), ignored) / whole.filename())
                  .lexically_relative(folder);
    return way.empty() ? whole : way; // No relative path leads to another drive.
}

Result<fs::path> found_path(const fs::path& stored, const fs::path& save) {
    const bool on_a_drive = display(stored.root_name()).ends_with(':');
    if (stored.empty() || (stored.has_root_path() && !on_a_drive))
        return fail(ErrorCode::bad_format, "it is damaged: the path {:?} is not relative", display(stored));
    return (folder_of(save) / stored).lexically_normal();
}

std::vector<std::byte> store_assets(std::span<const Asset> assets, const fs::path& save) {
    std::vector<Asset> stored(assets.begin(), assets.end());
    for (Asset& asset : stored)
        asset.file = stored_path(asset.file, save);
    ByteWriter out;
    out(stored);
    return out.take();
}

Result<std::vector<Asset>> find_assets(std::span<const std::byte> bytes, const fs::path& save) {
    ByteReader in(bytes, max_list_memory);
    auto assets = in.read<std::vector<Asset>>();
    SCREE_TRY(in.finish());

    std::vector<std::string> faults;
    ErrorCode code{};
    std::set<fs::path> checked; // So that a short list cannot have a long file read over and over.
    for (std::size_t i = 0; i < assets.size() && faults.size() < max_named; ++i) {
        SCREE_TRY(found_path(assets[i].file, save).map([&](const fs::path& file) { assets[i].file = file; }));
        if (!checked.insert(assets[i].file).second)
            continue;
        if (const auto same = check_unchanged(assets[i]); !same) {
            faults.push_back(same.error().message);
            code = same.error().code;
        }
    }
    if (faults.size() == max_named && checked.size() < assets.size())
        faults.emplace_back("and the rest were not looked at");
    if (!faults.empty())
        return fail(code, "it needs its assets as they were when it was saved, but {}",
                    fmt::join(faults, "; "));
    return assets;
}

} // namespace scree
