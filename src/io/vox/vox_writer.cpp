// Writes a solid as one group of models, each placed so that reading gives the same indices back.
#include <scree/vox_file.h>

#include "core/fail.h"
#include "io/files.h"
#include "io/vox/vox_chunks.h"

#include <map>

namespace scree {
namespace {

using namespace vox;

constexpr int version = 150;

std::string integers(std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values)
        for (int shift = 0; shift < 32; shift += 8)
            bytes.push_back(static_cast<char>(value >> shift));
    return bytes;
}

std::string counted(const std::string& text) {
    return integers({std::ssize(text)}) + text;
}

std::string chunk(const char* id, const std::string& content) {
    return id + integers({std::ssize(content), 0}) + content;
}

std::string transform_node(std::int64_t id, std::int64_t child, std::int64_t layer, const Point& move) {
    const std::string translation = fmt::format("{} {} {}", move[0], move[1], move[2]);
    return chunk("nTRN", integers({id, 0, child, -1, layer, 1, 1}) + counted("_t") + counted(translation));
}

Point file_position(const Voxel& voxel) {
    return {voxel.index.x, -voxel.index.z - 1, voxel.index.y};
}

/// The voxels in one cube of the largest size that a model may have.
struct Tile {
    Point size{};
    std::string voxels{};
};

/// By their least corners.
std::map<Point, Tile> cut_into_tiles(std::span<const Voxel> voxels, std::span<const std::uint8_t> colors) {
    Point least = file_position(voxels[0]);
    for (const Voxel& voxel : voxels)
        std::ranges::transform(least, file_position(voxel), least.begin(), std::ranges::min);

    std::map<Point, Tile> tiles;
    for (std::size_t i = 0; i < voxels.size(); ++i) {
        const Point position = file_position(voxels[i]);
        Point corner{};
        for (int axis = 0; axis < 3; ++axis)
            corner[axis] = position[axis] - (position[axis] - least[axis]) % max_model_side;
        Tile& tile = tiles[corner];
        for (int axis = 0; axis < 3; ++axis) {
            tile.size[axis] = std::max(tile.size[axis], position[axis] - corner[axis] + 1);
            tile.voxels.push_back(static_cast<char>(position[axis] - corner[axis]));
        }
        tile.voxels.push_back(static_cast<char>(colors[i]));
    }
    return tiles;
}

/// Node 0 is the root and node 1 the group. Then each model has a transform and a shape.
std::string models_and_scene(const std::map<Point, Tile>& tiles) {
    std::string models;
    std::string children;
    std::string nodes;
    std::int64_t model = 0;
    for (const auto& [corner, tile] : tiles) {
        const auto [x, y, z] = tile.size;
        const std::int64_t node = 2 + 2 * model;
        models += chunk("SIZE", integers({x, y, z}));
        models += chunk("XYZI", integers({std::ssize(tile.voxels) / 4}) + tile.voxels);
        children += integers({node});
        nodes += transform_node(node, node + 1, 0, {corner[0] + x / 2, corner[1] + y / 2, corner[2] + z / 2});
        nodes += chunk("nSHP", integers({node + 1, 0, 1, model++, 0}));
    }
    return models + transform_node(0, 1, -1, {}) + chunk("nGRP", integers({1, 0, model}) + children) + nodes +
           chunk("LAYR", integers({0, 0, -1}));
}

std::string palette_chunk(const Palette& palette) {
    std::string colors;
    for (std::size_t index = 1; index <= palette.size(); ++index) {
        const Tint color = palette[index % palette.size()];
        colors += integers({color.r | color.g << 8 | color.b << 16 | std::int64_t{255} << 24});
    }
    return chunk("RGBA", colors);
}

Tint color_of(const Voxel& voxel, const std::optional<Materials>& materials) {
    if (!materials)
        return voxel.tint;
    const auto scaled = [](std::uint8_t tint, float share) {
        return static_cast<std::uint8_t>(
            std::lround(static_cast<float>(tint) * std::clamp(share, 0.0f, 1.0f)));
    };
    const Color color = (*materials)[voxel.material].color;
    return {scaled(voxel.tint.r, color.r), scaled(voxel.tint.g, color.g), scaled(voxel.tint.b, color.b)};
}

} // namespace

Result<> write_vox(const std::filesystem::path& file, const Solid& solid,
                   std::optional<Materials> materials) {
    const std::optional<double> cell = voxel_cell(solid);
    if (!cell || solid.empty())
        return fail(ErrorCode::invalid_value, "{}: the solid has no voxels", display(file));
    if (const double count = std::round(solid.volume() / (*cell * *cell * *cell)); count > max_vox_voxels)
        return fail(ErrorCode::over_limit, "{}: the solid has {} voxels, and the limit is {}", display(file),
                    count, max_vox_voxels);

    const std::vector<Voxel> voxels = voxels_of(solid);
    std::vector<Tint> colors(voxels.size());
    std::ranges::transform(voxels, colors.begin(),
                           [&](const Voxel& voxel) { return color_of(voxel, materials); });
    std::vector<std::uint8_t> indices;
    const Palette palette = choose_palette(colors, indices);
    const std::string body = models_and_scene(cut_into_tiles(voxels, indices)) + palette_chunk(palette);
    return write_whole(file, "VOX " + integers({version}) + "MAIN" + integers({0, std::ssize(body)}) + body);
}

} // namespace scree
