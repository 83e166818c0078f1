#include "field/cell_search.h"

#include "core/fail.h"
#include "core/hash.h"

#include <unordered_map>
#include <unordered_set>

namespace scree::field {
namespace {

/// About what a crossed cell takes, with its corners, vertices and triangles.
constexpr std::size_t cell_bytes = 300;

bool is_crossed(const CrossedCell& cell) {
    return case_of(cell.values) != 0 && case_of(cell.values) != 255;
}

template <class Visit>
void for_each_in(const IntBox& box, const Visit& visit) {
    for (int z = box.min[2]; z <= box.max[2]; ++z)
        for (int y = box.min[1]; y <= box.max[1]; ++y)
            for (int x = box.min[0]; x <= box.max[0]; ++x)
                visit(Int3{x, y, z});
}

class Search {
public:
    Search(const Region& region, Evaluator& evaluator)
        : region_(region), cell_(region.cell), evaluator_(evaluator) {}

    /// Tries every cell of a box, but for those that culling rules out.
    void scan(const Program& outer, const IntBox& cells, bool cull) {
        if (stopped())
            return;
        const IntBox corners{cells.min, corner_of(cells.max, 7)};
        Program pruned;
        if (cull) {
            const Range range =
                prune(outer, ball_round_samples(corners, cell_), evaluator_.kernels(), pruned);
            if (range.min > 0 || range.max < 0)
                return;
        }
        const Program& program = cull ? pruned : outer;
        if (corners.count() > (cull ? batch_size : 64 * batch_size)) {
            for (const IntBox& half : cells.halves())
                scan(program, half, cull);
            return;
        }
        points_.clear();
        for_each_in(corners, [&](Int3 at) { points_.push_back(point_of(at, cell_)); });
        evaluate_points(program);
        for_each_in(cells, [&](Int3 at) {
            consider(at, [&](Int3 corner) {
                const int slice = corner[2] - corners.min[2];
                return values_[(slice * corners.side(1) + corner[1] - corners.min[1]) * corners.side(0) +
                               corner[0] - corners.min[0]];
            });
        });
    }

    /// Walks from a corner along the six half axes at once. Returns a cell on the first edge that changes
    /// sign.
    std::optional<Int3> surface_near(const Program& program, Int3 start, const IntBox& corners) {
        std::vector<Int3> ends{start};
        learn(program, ends);
        ends.assign(6, start);
        for (bool moved = true; moved && !stopped();) {
            moved = false;
            for (int face = 0; face < 6; ++face)
                if (corners.holds(beside(ends[face], face))) {
                    ends[face] = beside(ends[face], face);
                    moved = true;
                }
            learn(program, ends);
            for (int face = 0; face < 6; ++face)
                if ((known_[ends[face]] < 0) != (known_[start] < 0))
                    return face % 2 == 0 ? ends[face] : beside(ends[face], face ^ 1);
        }
        return std::nullopt;
    }

    /// Spreads from a cell through each face that the surface crosses, a wave of cells at a time.
    void follow(const Program& program, Int3 start, const IntBox& cells) {
        std::vector<Int3> wave;
        const auto reach = [&](Int3 at) {
            if (cells.holds(at) && reached_.insert(at).second)
                wave.push_back(at);
        };
        reach(start);
        while (!wave.empty() && !stopped()) {
            std::vector<Int3> corners;
            for (const Int3 at : wave)
                for (int corner = 0; corner < 8; ++corner)
                    corners.push_back(corner_of(at, corner));
            learn(program, corners);
            const std::size_t first = found_.size();
            for (const Int3 at : wave)
                consider(at, [&](Int3 corner) { return known_[corner]; });
            wave.clear();
            for (const CrossedCell& cell : std::span(found_).subspan(first))
                for (int face = 0; face < 6; ++face)
                    if (const int inside = case_of(cell.values) & face_corners[face];
                        inside != 0 && inside != face_corners[face])
                        reach(beside(cell.at, face));
        }
    }

    Result<std::vector<CrossedCell>> finish() {
        SCREE_TRY(evaluator_.check());
        if (stopped())
            return too_detailed(region_);
        return std::move(found_);
    }

    bool stopped() const { return found_.size() * cell_bytes > region_.max_bytes || !evaluator_.check(); }

private:
    static constexpr std::array<int, 6> face_corners{0x55, 0xaa, 0x33, 0xcc, 0x0f, 0xf0};

    void evaluate_points(const Program& program) {
        values_.resize(points_.size());
        evaluator_.run(program, points_, values_);
    }

    /// Evaluates each corner that is not known yet.
    void learn(const Program& program, std::span<const Int3> corners) {
        std::vector<float*> unknown;
        points_.clear();
        for (const Int3 at : corners)
            if (const auto [entry, fresh] = known_.try_emplace(at); fresh) {
                unknown.push_back(&entry->second);
                points_.push_back(point_of(at, cell_));
            }
        evaluate_points(program);
        for (std::size_t i = 0; i < unknown.size(); ++i)
            *unknown[i] = values_[i];
    }

    template <class ValueAt>
    void consider(Int3 at, const ValueAt& value_at) {
        CrossedCell cell{at};
        for (int corner = 0; corner < 8; ++corner)
            cell.values[corner] = value_at(corner_of(at, corner));
        if (is_crossed(cell))
            found_.push_back(cell);
    }

    const Region& region_;
    float cell_;
    Evaluator& evaluator_;
    std::vector<Vec3> points_;
    std::vector<float> values_;
    std::unordered_map<Int3, float, Int3Hash> known_;
    std::unordered_set<Int3, Int3Hash> reached_;
    std::vector<CrossedCell> found_;
};

} // namespace

int case_of(const std::array<float, 8>& values) {
    int inside = 0;
    for (int corner = 0; corner < 8; ++corner)
        inside |= static_cast<int>(values[corner] < 0) << corner;
    return inside;
}

std::size_t Int3Hash::operator()(const Int3& at) const {
    return static_cast<std::size_t>(
        scramble(pack_pair(at[0], at[1]) + (static_cast<std::uint64_t>(at[2]) << 42)));
}

Result<std::vector<CrossedCell>> find_cells(const Region& region, const Program& program,
                                            const Polygonizer& how, Evaluator& evaluator) {
    const IntBox corners = samples_near(region.bounds, region.cell);
    const IntBox cells{corners.min, {corners.max[0] - 1, corners.max[1] - 1, corners.max[2] - 1}};
    Search search(region, evaluator);
    if (how.search != CellSearch::continuation) {
        search.scan(program, cells, how.search == CellSearch::culled);
        return search.finish();
    }

    const Vec3 middle = to_float((region.bounds.min + region.bounds.max) / 2);
    for (const Vec3 seed : how.seeds.empty() ? std::span(&middle, 1) : how.seeds) {
        const auto nearest = [&](float at, int axis) {
            return static_cast<int>(
                std::clamp<double>(std::floor(at / region.cell), cells.min[axis], cells.max[axis]));
        };
        const Int3 corner{nearest(seed.x, 0), nearest(seed.y, 1), nearest(seed.z, 2)};
        if (const std::optional<Int3> start = search.surface_near(program, corner, corners))
            search.follow(program, *start, cells);
        else if (!search.stopped())
            return fail(ErrorCode::not_found,
                        "no surface lies along any axis from the seed at ({:g}, {:g}, {:g})", seed.x, seed.y,
                        seed.z);
    }
    return search.finish();
}

} // namespace scree::field
