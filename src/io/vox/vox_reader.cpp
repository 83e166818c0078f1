// Walks a .vox file's scene graph, and places the voxels of its models.
#include <scree/vox_file.h>

#include "core/fail.h"
#include "io/files.h"
#include "io/vox/vox_chunks.h"

namespace scree {
namespace {

using namespace vox;

constexpr std::uintmax_t max_file_bytes = 1 << 28;
constexpr std::size_t max_depth = 256;
/// Nodes may be shared, so a few dozen can make billions of instances.
constexpr std::size_t max_visits = 1 << 21;

struct Instance {
    const Model* model;
    Transform transform;
};

/// `inner`, then `outer`.
Transform compose(const Transform& outer, const Transform& inner) {
    Transform both{.move = outer.turn(inner.move)};
    for (int row = 0; row < 3; ++row) {
        both.column[row] = inner.column[outer.column[row]];
        both.sign[row] = outer.sign[row] * inner.sign[outer.column[row]];
        both.move[row] += outer.move[row];
    }
    return both;
}

class SceneWalk {
public:
    SceneWalk(const Contents& contents, bool with_hidden) : contents_(contents), with_hidden_(with_hidden) {}

    Result<std::vector<Instance>> instances() && {
        // In a file with no scene, any later models are frames of an animation.
        if (contents_.nodes.empty()) {
            const Model& model = contents_.models[0];
            return std::vector<Instance>{
                {&model, {.move = {model.size[0] / 2, model.size[1] / 2, model.size[2] / 2}}}};
        }
        SCREE_TRY(visit(0, {}, true));
        return std::move(instances_);
    }

private:
    Result<> visit(std::int32_t id, const Transform& parent, bool shown) {
        const auto found = contents_.nodes.find(id);
        if (found == contents_.nodes.end())
            return fail(ErrorCode::bad_format, "the scene has no node {}", id);
        if (std::ranges::find(path_, id) != path_.end())
            return fail(ErrorCode::bad_format, "the scene is cyclic: node {} is inside itself", id);
        if (path_.size() == max_depth)
            return fail(ErrorCode::over_limit, "the scene is nested more than {} deep", max_depth);
        if (++visits_ > max_visits)
            return fail(ErrorCode::over_limit, "the scene has more than {} instances of its nodes",
                        max_visits);

        const Node& node = found->second;
        const Transform transform = compose(parent, node.transform);
        shown = with_hidden_ || (shown && !node.hidden && !contents_.hidden_layers.contains(node.layer));
        if (node.model && (*node.model < 0 || *node.model >= std::ssize(contents_.models)))
            return fail(ErrorCode::bad_format, "node {} shows model {}, but there are {}", id, *node.model,
                        contents_.models.size());
        if (node.model && shown)
            instances_.push_back({&contents_.models[*node.model], transform});
        path_.push_back(id);
        for (const std::int32_t child : node.children)
            SCREE_TRY(visit(child, transform, shown));
        path_.pop_back();
        return {};
    }

    const Contents& contents_;
    bool with_hidden_;
    std::vector<std::int32_t> path_;
    std::size_t visits_ = 0;
    std::vector<Instance> instances_;
};

/// A model turns about the corner between voxels at half its size, rounded down.
Result<> place(const Instance& instance, const Palette& palette, const VoxOptions& options,
               std::vector<Voxel>& out) {
    const auto& [model, transform] = instance;
    for (const std::int64_t move : transform.move)
        if (std::abs(move) >= max_voxel_index - max_model_side)
            return fail(ErrorCode::over_limit, "a model lies {} voxels from the origin, and the limit is {}",
                        std::abs(move), max_voxel_index - max_model_side);
    for (std::size_t i = 0; i < model->voxels.size(); i += 4) {
        const auto byte = [&](int k) { return static_cast<std::uint8_t>(model->voxels[i + k]); };
        const auto twice_center = [&](int axis) { return 2 * (byte(axis) - model->size[axis] / 2) + 1; };
        const Point turned = transform.turn({twice_center(0), twice_center(1), twice_center(2)});
        const auto index = [&](int axis) {
            return static_cast<int>(transform.move[axis] + (turned[axis] >> 1));
        };
        if (const std::uint8_t color = byte(3); color != 0)
            out.push_back({{index(0), index(2), -index(1) - 1},
                           color < options.materials.size() ? options.materials[color] : options.material,
                           palette[color]});
    }
    return {};
}

Result<std::vector<Voxel>> place_all(const Contents& contents, std::span<const Instance> instances,
                                     const VoxOptions& options) {
    std::uint64_t count = 0;
    for (const Instance& instance : instances)
        count += instance.model->voxels.size() / 4;
    if (count > max_vox_voxels)
        return fail(ErrorCode::over_limit, "the scene places {} voxels, and the limit is {}", count,
                    max_vox_voxels);
    std::vector<Voxel> voxels;
    voxels.reserve(count);
    for (const Instance& instance : instances)
        SCREE_TRY(place(instance, contents.palette, options, voxels));
    return voxels;
}

/// Gives a sound file's contents and instances to `use`, and puts the file's name in any error.
template <class T, class Use>
Result<T> with_scene(const std::filesystem::path& file, bool with_hidden, const Use& use) {
    const Result<std::string> bytes = read_bytes(file, max_file_bytes);
    SCREE_TRY(bytes);
    Result<T> result = parse_chunks(*bytes).and_then([&](const Contents& contents) -> Result<T> {
        const Result<std::vector<Instance>> instances = SceneWalk(contents, with_hidden).instances();
        SCREE_TRY(instances);
        return use(contents, *instances);
    });
    if (!result)
        return fail_in(display(file), result.error());
    return result;
}

} // namespace

Result<std::vector<Voxel>> read_vox(const std::filesystem::path& file, const VoxOptions& options) {
    return with_scene<std::vector<Voxel>>(file, options.hidden,
                                          [&](const Contents& contents, std::span<const Instance> instances) {
                                              return place_all(contents, instances, options);
                                          });
}

Result<VoxSummary> summarize_vox(const std::filesystem::path& file) {
    return with_scene<VoxSummary>(file, false, [](const Contents& contents, std::span<const Instance>) {
        return VoxSummary{contents.models.size(), contents.voxels};
    });
}

} // namespace scree
