#include "solid/mesh_scan.h"

#include <tuple>

namespace scree {
namespace {

/// Corners lie within this, so that the area between any three fits in 64 bits.
constexpr double max_fixed = 1 << 29;
constexpr int max_shift = 20;

int ceil_within(double value, int min, int max) {
    return static_cast<int>(std::ceil(std::clamp<double>(value, min, max)));
}

/// For a positive divisor.
std::int64_t floor_div(std::int64_t value, std::int64_t divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/// Twice the area between a directed edge and a row, which is positive on the edge's left.
struct EdgeFunction {
    std::int64_t constant, per_y, per_z;

    std::int64_t at(std::int64_t y, std::int64_t z) const { return constant + per_y * y + per_z * z; }

    /// Narrows [first, last] to the rows at `z` that are on the left. One on the edge counts if the nudge
    /// takes it there.
    void clip(std::int64_t z, std::int64_t& first, std::int64_t& last) const {
        const bool takes_ties = per_y > 0 || (per_y == 0 && per_z > 0);
        const std::int64_t slack = at(0, z) - (takes_ties ? 0 : 1);
        if (per_y > 0)
            first = std::max(first, -floor_div(slack, per_y));
        else if (per_y < 0)
            last = std::min(last, floor_div(slack, -per_y));
        else if (slack < 0)
            last = -1;
    }
};

} // namespace

bool MeshScan::place_corners(const Mesh& mesh, double scale, const Pose& pose, const ScanLattice& lattice) {
    if (mesh.vertices.empty())
        return false;
    points_.clear();
    for (const Vertex& vertex : mesh.vertices)
        points_.push_back((from_local(pose, to_double(vertex.position) * scale) - lattice.origin) /
                          lattice.step);
    Box box{points_[0], points_[0]};
    for (const DVec3 point : points_)
        box = merged(box, {point, point});

    // A step to spare on each side covers the rounding of the corners.
    first_y_ = ceil_within(box.min.y - 1, lattice.min.y, lattice.max.y);
    first_z_ = ceil_within(box.min.z - 1, lattice.min.z, lattice.max.z);
    count_y_ = ceil_within(box.max.y + 1, lattice.min.y, lattice.max.y) - first_y_;
    count_z_ = ceil_within(box.max.z + 1, lattice.min.z, lattice.max.z) - first_z_;
    if (count_y_ <= 0 || count_z_ <= 0)
        return false;

    const double reach = std::max(box.max.y - box.min.y, box.max.z - box.min.z) + 2;
    shift_ = max_shift;
    while (shift_ > 0 && reach * (1 << shift_) > max_fixed)
        --shift_;
    const auto fixed = [&](double steps) {
        return static_cast<std::int64_t>(
            std::floor(std::clamp(steps * (1 << shift_), -max_fixed, max_fixed) + 0.5));
    };
    corners_.clear();
    for (const DVec3 point : points_)
        corners_.push_back({point.x, fixed(point.y - first_y_), fixed(point.z - first_z_)});
    return true;
}

void MeshScan::cross_rows(Corner a, Corner b, Corner c, std::uint32_t triangle) {
    const std::int64_t step = std::int64_t{1} << shift_;
    const std::int64_t first_z = std::max<std::int64_t>(0, (std::min({a.z, b.z, c.z}) + step - 1) >> shift_);
    const std::int64_t last_z = std::min<std::int64_t>(count_z_ - 1, std::max({a.z, b.z, c.z}) >> shift_);
    const std::int64_t area = (b.y - a.y) * (c.z - a.z) - (b.z - a.z) * (c.y - a.y);
    if (area == 0 || first_z > last_z)
        return;
    if (area < 0)
        std::swap(b, c);

    const auto edge = [&](const Corner& from, const Corner& to) {
        return EdgeFunction{from.y * to.z - from.z * to.y, (from.z - to.z) * step, (to.y - from.y) * step};
    };
    const EdgeFunction facing_a = edge(b, c);
    const EdgeFunction facing_b = edge(c, a);
    const EdgeFunction facing_c = edge(a, b);
    const double toward_b = (b.x - a.x) / static_cast<double>(std::abs(area));
    const double toward_c = (c.x - a.x) / static_cast<double>(std::abs(area));
    for (std::int64_t z = first_z; z <= last_z; ++z) {
        std::int64_t first = 0;
        std::int64_t last = count_y_ - 1;
        facing_a.clip(z, first, last);
        facing_b.clip(z, first, last);
        facing_c.clip(z, first, last);
        for (std::int64_t y = first; y <= last; ++y) {
            const double x = a.x + toward_b * static_cast<double>(facing_b.at(y, z)) +
                             toward_c * static_cast<double>(facing_c.at(y, z));
            crossings_.push_back(
                {x, static_cast<std::uint32_t>(z * count_y_ + y), triangle, area < 0 ? 1 : -1});
        }
    }
}

void MeshScan::sort_into_rows() {
    row_ends_.assign(static_cast<std::size_t>(count_y_) * count_z_ + 1, 0);
    for (const Crossing& crossing : crossings_)
        ++row_ends_[crossing.row + 1];
    for (std::size_t row = 1; row < row_ends_.size(); ++row)
        row_ends_[row] += row_ends_[row - 1];
    sorted_.resize(crossings_.size());
    for (const Crossing& crossing : crossings_)
        sorted_[row_ends_[crossing.row]++] = crossing;
}

void MeshScan::add_stretches(std::span<Crossing> row, const ScanLattice& lattice) {
    // Ways in come before ways out, so that shells which touch make one stretch.
    std::ranges::sort(row, {}, [](const Crossing& c) { return std::tuple(c.x, -c.winding, c.triangle); });
    const int y = first_y_ + static_cast<int>(row[0].row % count_y_);
    const int z = first_z_ + static_cast<int>(row[0].row / count_y_);
    const auto point = [&](double x) { return ceil_within(x, lattice.min.x, lattice.max.x); };
    int winding = 0;
    const Crossing* entry = row.data();
    for (const Crossing& crossing : row) {
        winding += crossing.winding;
        if (winding == 1 && crossing.winding > 0)
            entry = &crossing;
        else if (winding == 0 && crossing.winding < 0 && entry->x < crossing.x)
            stretches_.push_back({y, z, point(entry->x), point(crossing.x), entry->x, crossing.x,
                                  entry->triangle, crossing.triangle});
    }
}

std::span<const Stretch> MeshScan::scan(const Mesh& closed, double scale, const Pose& pose,
                                        const ScanLattice& lattice) {
    stretches_.clear();
    crossings_.clear();
    if (!place_corners(closed, scale, pose, lattice))
        return {};
    for (std::size_t i = 0; i + 2 < closed.indices.size(); i += 3)
        cross_rows(corners_[closed.indices[i]], corners_[closed.indices[i + 1]],
                   corners_[closed.indices[i + 2]], static_cast<std::uint32_t>(i / 3));
    sort_into_rows();
    std::uint32_t begin = 0;
    for (const std::uint32_t end : row_ends_) {
        if (end > begin)
            add_stretches(std::span(sorted_).subspan(begin, end - begin), lattice);
        begin = end;
    }
    return stretches_;
}

} // namespace scree
