// What the chunks of a .vox file hold, in the file's own frame. The format is described at
// github.com/ephtracy/voxel-model.
#pragma once

#include <scree/result.h>

#include "io/vox/palette.h"

#include <optional>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace scree::vox {

using Point = std::array<std::int64_t, 3>;

/// A model is at most this many voxels a side.
inline constexpr int max_model_side = 256;

struct Model {
    Point size{};
    std::string_view voxels{}; ///< Four bytes each: x, y, z and the colour's index.
};

/// A turn or a mirroring that keeps the grid, and then a move.
struct Transform {
    std::array<int, 3> column{0, 1, 2}; ///< For each row of the matrix, where its 1 or -1 is.
    std::array<int, 3> sign{1, 1, 1};
    Point move{};

    Point turn(const Point& p) const {
        return {sign[0] * p[column[0]], sign[1] * p[column[1]], sign[2] * p[column[2]]};
    }
};

/// A transform, a group or a shape.
struct Node {
    Transform transform{};
    std::vector<std::int32_t> children{};
    std::optional<std::int32_t> model{};
    std::int32_t layer = -1;
    bool hidden = false;
};

struct Contents {
    std::vector<Model> models{};
    std::size_t voxels = 0;
    std::unordered_map<std::int32_t, Node> nodes{};
    std::unordered_set<std::int32_t> hidden_layers{};
    Palette palette = default_palette();
};

/// The models point into `bytes`.
Result<Contents> parse_chunks(std::string_view bytes);

} // namespace scree::vox
