#include "render/cave_light.h"

#include "ground/ground_access.h"
#include "ground/height_field.h"

#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include <queue>

namespace scree {
namespace {

constexpr int side = CaveLight::side;
constexpr float half_light = 3.5f; // m from a mouth
constexpr float dark = 60;         // m, past which no light is followed.

glm::ivec3 node_at(int index) {
    return {index % side, index / side % side, index / (side * side)};
}

int index_of(glm::ivec3 node) {
    return (node.z * side + node.y) * side + node.x;
}

/// Dijkstra's search. Blocks share the nodes on their faces.
class Search {
public:
    Search(const std::map<CaveId, CaveLight>& blocks, float spacing) : blocks_(&blocks), spacing_(spacing) {
        for (const auto& [id, block] : blocks) {
            ways_[id].fill(dark);
            for (int i = 0; i < CaveLight::nodes; ++i)
                if (block.kinds[i] == CaveLight::Node::mouth)
                    reach(id, ways_[id], i, 0);
        }
        while (!open_.empty()) {
            const auto [way, id, index] = open_.top();
            open_.pop();
            go_on_from(id, index, way);
        }
    }

    float way_to(CaveId id, int index) const { return ways_.at(id)[index]; }

private:
    using Ways = std::array<float, CaveLight::nodes>;
    using Entry = std::tuple<float, CaveId, int>;

    void reach(CaveId id, Ways& ways, int index, float way) {
        if (way < ways[index]) {
            ways[index] = way;
            open_.emplace(way, id, index);
        }
    }

    void go_on_from(CaveId id, int index, float way) {
        Ways& ways = ways_[id];
        if (way > ways[index])
            return;
        const glm::ivec3 node = node_at(index);
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 step{};
            step[axis] = int{node[axis] == side - 1} - int{node[axis] == 0};
            if (const auto twin = ways_.find({id.x + step.x, id.y + step.y, id.z + step.z});
                twin != ways_.end())
                reach(twin->first, twin->second, index_of(node - step * (side - 1)), way);
        }
        // The ground takes light, so that its walls have some, but passes none on.
        if (blocks_->at(id).kinds[index] == CaveLight::Node::ground)
            return;
        for (int i = 0; i < 27; ++i) {
            const glm::ivec3 step(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1);
            const glm::ivec3 next = node + step;
            if (std::min({next.x, next.y, next.z}) >= 0 && std::max({next.x, next.y, next.z}) < side)
                reach(id, ways, index_of(next), way + spacing_ * glm::length(glm::vec3(step)));
        }
    }

    const std::map<CaveId, CaveLight>* blocks_;
    float spacing_;
    std::map<CaveId, Ways> ways_;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

} // namespace

Overburden overburden_at(const Chart& chart, DVec3 point) {
    const HeightField& field = field_of(chart.ground);
    const DVec3 local = to_local(chart.frame, point) - field.grid.origin();
    const Slope surface = field.probe(field.grid.to_fine(horizontal(local))).surface;
    return {static_cast<float>(to_metres(surface.height) - local.y),
            rotate(chart.frame.rotation, field.grid.normal(surface))};
}

CaveLight::CaveLight(const Ground& ground, CaveId block, std::span<const float> samples) {
    const Box box = ground.cave_bounds(block);
    const double spacing = (box.max.x - box.min.x) / (side - 1);
    const Chart chart = ground.chart_at((box.min + box.max) / 2).value_or(Chart{ground});
    for (int i = 0; i < nodes; ++i) {
        const glm::ivec3 node = node_at(i);
        const glm::ivec3 sample = node * stride;
        if (samples[(sample.z * (cave_cells + 1) + sample.y) * (cave_cells + 1) + sample.x] > 0.2 * spacing)
            continue;
        const DVec3 point = box.min + DVec3{node.x * spacing, node.y * spacing, node.z * spacing};
        kinds[i] = overburden_at(chart, point).depth < 0.4 * spacing ? Node::mouth : Node::cave;
    }
}

void spread_daylight(std::map<CaveId, CaveLight>& blocks, float spacing) {
    const Search search(blocks, spacing);
    for (auto& [id, block] : blocks) {
        for (int i = 0; i < CaveLight::nodes; ++i) {
            const float way = search.way_to(id, i) / half_light;
            const float light = 1 / (1 + way * way);
            block.changed = std::exchange(block.daylight[i], light) != light || block.changed;
        }
    }
}

} // namespace scree
