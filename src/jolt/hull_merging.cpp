#include "jolt/hull_merging.h"

#include "core/hull.h"

namespace scree::jolt {
namespace {

/// The share of empty space that a merged hull may have: in general, and round a whole piece of rubble.
constexpr double snug = 0.03, loose = 0.25;
constexpr double rubble_size = 1.5; // m across
constexpr double touching = 0.002;  // m
/// A part of many corners is curved, and its hulls were made to follow it.
constexpr std::size_t max_corners = 48;

double volume_of(const Box& box) {
    const DVec3 size = box.max - box.min;
    return size.x * size.y * size.z;
}

struct Cluster {
    std::vector<Vec3> corners;
    Box bounds;
    double matter = 0; ///< m³ in the hulls that it stands for.
};

class Merger {
public:
    void add(std::span<const Vec3> points) {
        if (points.size() >= 4 && hull_.build(points))
            clusters_.push_back({{points.begin(), points.end()}, hull_.bounds(), hull_.volume()});
    }

    void merge_all_if_rubble() {
        if (clusters_.size() < 2)
            return;
        Cluster all{{}, clusters_[0].bounds};
        for (const Cluster& cluster : clusters_) {
            add_corners(all.corners, cluster.corners);
            all.bounds = merged(all.bounds, cluster.bounds);
            all.matter += cluster.matter;
        }
        if (wrap(all, length(all.bounds.max - all.bounds.min) < rubble_size ? loose : snug))
            clusters_ = {std::move(all)};
    }

    /// Each in turn, from the largest, takes in those that it can.
    void merge_neighbours() {
        std::ranges::stable_sort(clusters_, std::greater(), &Cluster::matter);
        for (std::size_t i = 0; i < clusters_.size(); ++i) {
            Cluster& cluster = clusters_[i];
            // Once it has grown, it may suit those that it did not.
            for (std::size_t first = i + 1; !cluster.corners.empty(); first = 0) {
                const double before = cluster.matter;
                for (Cluster& other : std::span(clusters_).subspan(first))
                    if (&other != &cluster && absorb(cluster, other))
                        other.corners.clear();
                if (cluster.matter == before)
                    break;
            }
        }
    }

    Hulls result() const {
        Hulls hulls;
        for (const Cluster& cluster : clusters_) {
            hulls.points.insert(hulls.points.end(), cluster.corners.begin(), cluster.corners.end());
            if (!cluster.corners.empty())
                hulls.ends.push_back(static_cast<std::uint32_t>(hulls.points.size()));
        }
        return hulls;
    }

private:
    static void add_corners(std::vector<Vec3>& corners, std::span<const Vec3> more) {
        for (const Vec3 corner : more)
            if (std::ranges::find(corners, corner) == corners.end())
                corners.push_back(corner);
    }

    /// False if its hull has too much empty space. Otherwise it keeps only the corners of that.
    bool wrap(Cluster& cluster, double empty) {
        if (!hull_.build(cluster.corners) || hull_.volume() * (1 - empty) > cluster.matter)
            return false;
        indices_.clear();
        hull_.append_triangles(indices_);
        std::ranges::sort(indices_);
        indices_.erase(std::ranges::unique(indices_).begin(), indices_.end());
        for (std::size_t i = 0; i < indices_.size(); ++i)
            cluster.corners[i] = cluster.corners[indices_[i]];
        cluster.corners.resize(indices_.size());
        return true;
    }

    bool absorb(Cluster& into, const Cluster& other) {
        if (other.corners.empty() || !overlaps(expanded(into.bounds, touching), other.bounds))
            return false;
        Cluster both{{}, merged(into.bounds, other.bounds), into.matter + other.matter};
        const auto is_box = [](const Cluster& cluster) {
            return cluster.matter > 0.999 * volume_of(cluster.bounds);
        };
        if (is_box(both)) {
            const Vec3 low = to_float(both.bounds.min);
            const Vec3 high = to_float(both.bounds.max);
            for (const float x : {low.x, high.x})
                for (const float y : {low.y, high.y})
                    both.corners.insert(both.corners.end(), {{x, y, low.z}, {x, y, high.z}});
        } else if ((is_box(into) && is_box(other)) ||
                   into.corners.size() + other.corners.size() > max_corners) {
            return false;
        } else {
            both.corners = into.corners;
            add_corners(both.corners, other.corners);
            if (!wrap(both, snug))
                return false;
        }
        into = std::move(both);
        return true;
    }

    Hull hull_;
    std::vector<Cluster> clusters_; // One with no corners has been taken in.
    std::vector<std::uint32_t> indices_;
};

} // namespace

Hulls merge_hulls(const Hulls& hulls, bool whole_piece) {
    if (hulls.ends.size() < 2)
        return hulls;
    Merger merger;
    std::uint32_t begin = 0;
    for (const std::uint32_t end : hulls.ends) {
        merger.add(std::span(hulls.points).subspan(begin, end - begin));
        begin = end;
    }
    if (whole_piece)
        merger.merge_all_if_rubble();
    merger.merge_neighbours();
    return merger.result();
}

} // namespace scree::jolt
