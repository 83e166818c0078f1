// Along a ray, the surface's height is a chain of straight pieces. The cast skips through the tree of bounds
// to the map's cells, and takes each level in turn from the coarsest: it divides a piece at that level's
// edges, and hands on only the pieces that the finer levels could still reach.
#include "ground/surface_cast.h"

#include "ground/lattice_walk.h"

#include <utility>

namespace scree {
namespace {

/// Keeps a rounding from ever cutting off the place where the ray goes under.
constexpr double margin = 16;

class SurfaceCaster {
public:
    SurfaceCaster(const HeightField& field, DVec2 start, DVec2 step, const RayAxis& height)
        : field_(field), fine_{{start.x, step.x}, {start.z, step.z}}, span_(field.grid.span(map_level)),
          per_span_{1 / span_.x, 1 / span_.z},
          map_{fine_.x.scaled(per_span_.x, span_.x), fine_.z.scaled(per_span_.z, span_.z)}, height_(height),
          last_x_(field.grid.extent(map_level).x1 - 2), last_z_(field.grid.extent(map_level).z1 - 2) {}

    std::optional<GroundRayHit> cast(double max_distance) {
        double from = 0;
        double to = max_distance;
        const auto clip = [&](const RayAxis& axis, double low, double high) {
            from = std::max(from, std::min(axis.time_of(low), axis.time_of(high)));
            to = std::min(to, std::max(axis.time_of(low), axis.time_of(high)));
        };
        const HeightRange all = field_.bounds.node(field_.bounds.root_depth(), 0, 0);
        clip(map_.x, -1e-9, last_x_ + 1 + 1e-9);
        clip(map_.z, -1e-9, last_z_ + 1 + 1e-9);
        clip(height_, all.low - margin, all.high + margin);
        if (!(from <= to) || !cross_nodes(from, to))
            return std::nullopt;
        return GroundRayHit{distance_, surface()};
    }

private:
    /// Goes down the tree where the ray is within a node's heights, and up where it leaves a node's parent.
    bool cross_nodes(double t, double end) {
        const HeightBounds& bounds = field_.bounds;
        constexpr int leaf_shift = HeightBounds::leaf_shift;
        const Rect leaves = bounds.nodes(0);
        const auto leaf_in = [](const RayAxis& axis, double at, int node, int depth, int count) {
            return std::clamp(static_cast<int>(axis.at(at)) >> leaf_shift, node << depth,
                              std::min((node + 1) << depth, count) - 1);
        };
        // Most rays start near the ground.
        int depth = std::min(bounds.root_depth(), 1);
        int x = leaf_in(map_.x, t, 0, bounds.root_depth(), leaves.x1);
        int z = leaf_in(map_.z, t, 0, bounds.root_depth(), leaves.z1);
        for (;;) {
            const int node_x = x >> depth;
            const int node_z = z >> depth;
            const int edge_x = (node_x + map_.x.ahead()) << depth;
            const int edge_z = (node_z + map_.z.ahead()) << depth;
            const double exit_x = map_.x.exit_by(edge_x << leaf_shift);
            const double exit_z = map_.z.exit_by(edge_z << leaf_shift);
            const double exit = std::clamp(std::min(exit_x, exit_z), t, end);
            const HeightRange range = bounds.node(depth, node_x, node_z);
            const double high = range.high + margin;
            const double first = height_.at(t);
            const double last = height_.at(exit);

            if (std::min(first, last) > high || std::max(first, last) < range.low - margin) {
                above_ = first > high;
            } else {
                if (first > high) {
                    above_ = true;
                    t = std::clamp(height_.time_of(high), t, exit);
                    x = leaf_in(map_.x, t, node_x, depth, leaves.x1);
                    z = leaf_in(map_.z, t, node_z, depth, leaves.z1);
                }
                if (depth > 0) {
                    --depth;
                    continue;
                }
                if (cross_leaf(bounds.leaf(x, z), t, exit))
                    return true;
            }

            t = exit;
            const bool along_x = exit_x < exit_z;
            x = along_x ? edge_x + map_.x.ahead() - 1 : leaf_in(map_.x, t, node_x, depth, leaves.x1);
            z = along_x ? leaf_in(map_.z, t, node_z, depth, leaves.z1) : edge_z + map_.z.ahead() - 1;
            if (t >= end || !leaves.contains(x, z))
                return false;
            if (depth < bounds.root_depth() && ((along_x ? edge_x : edge_z) >> depth & 1) == 0)
                ++depth;
        }
    }

    bool cross_leaf(const HeightBounds::Leaf& leaf, double from, double to) {
        const BaseMap& map = field_.map;
        leaf_ = &leaf;
        const double room = leaf.offsets().high + margin;
        for (SquareWalk cell(map_, from, 0, last_x_, last_z_);; cell.advance()) {
            const double exit = std::clamp(cell.exit(), from, to);
            const int x = std::clamp(cell.x, 0, last_x_);
            const int z = std::clamp(cell.z, 0, last_z_);
            const CellCorners corners{map.height(x, z), map.height(x + 1, z), map.height(x, z + 1),
                                      map.height(x + 1, z + 1)};
            const RayPiece piece{from, exit, height_.at(from), height_.at(exit)};
            if (map.hole(x, z)) {
                above_ = false;
            } else if (std::min(piece.first, piece.last) > corners.highest() + room) {
                above_ = true;
            } else if (cross_cell(map_, x, z, corners, piece, field_.level_count - 1)) {
                const Slope slope = corners.at(map_.at(distance_) - DVec2{1.0 * x, 1.0 * z});
                probe_.map = slope.height;
                add_slope(slope, per_span_);
                return true;
            }
            if (exit >= to)
                return false;
            from = exit;
        }
    }

    /// Takes a cell's two triangles from the clearance, and goes on to the levels from `finer` down.
    bool cross_cell(const RayTrack& track, int x, int z, const CellCorners& corners, RayPiece piece,
                    int finer) {
        const DVec2 corner{1.0 * x, 1.0 * z};
        const DVec2 a = track.at(piece.from) - corner;
        const DVec2 b = track.at(piece.to) - corner;
        const double first = piece.first - corners.at(a).height;
        const double last = piece.last - corners.at(b).height;
        const double before = a.x + a.z - 1;
        const double after = b.x + b.z - 1;
        if (before * after >= 0)
            return cross_levels({piece.from, piece.to, first, last}, finer);
        const double share = before / (before - after);
        const double t = piece.from + (piece.to - piece.from) * share;
        const double u = a.x + (b.x - a.x) * share;
        const double middle = piece.first + (piece.last - piece.first) * share -
                              (corners.h01 + u * (1.0 * corners.h10 - corners.h01));
        return cross_levels({piece.from, t, first, middle}, finer) ||
               cross_levels({t, piece.to, middle, last}, finer);
    }

    bool cross_levels(RayPiece piece, int level) {
        if (leaf_->coarse == HeightRange{0, 0})
            level = std::min(level, 0);
        while (level > 0 && field_.levels[level].empty())
            --level;
        if (level < 0 || (level == 0 && leaf_->fine == HeightRange{0, 0}))
            return solve(piece);
        const HeightRange range = level == 0 ? leaf_->fine : leaf_->offsets();
        const double high = range.high + margin;
        if (std::min(piece.first, piece.last) > high ||
            std::max(piece.first, piece.last) < range.low - margin) {
            above_ = piece.first > high;
            return false;
        }
        if (piece.first > high) {
            above_ = true;
            piece.from += (piece.to - piece.from) * ((piece.first - high) / (piece.first - piece.last));
            piece.first = high;
        }
        return cross_tiles(piece, level);
    }

    bool cross_tiles(const RayPiece& piece, int level) {
        const double size = 1 << level;
        const RayTrack track = fine_.scaled(1 / size, size);
        double from = piece.from;
        for (SquareWalk square(track, from, tile_shift);; square.advance()) {
            const double end = std::clamp(square.exit(), from, piece.to);
            const Tile* tile = field_.levels[level].find(square.x, square.z);
            // The cells on a tile's far edges take corners from the next.
            const DVec2 a = track.at(from);
            const DVec2 b = track.at(end);
            const bool inner = std::max(a.x, b.x) < (square.x + 1) * tile_cells - 1 &&
                               std::max(a.z, b.z) < (square.z + 1) * tile_cells - 1;
            const RayPiece part{from, end, piece.clearance(from), piece.clearance(end)};
            if (tile == nullptr && inner ? cross_levels(part, level - 1)
                                         : cross_cells(part, level, track, tile))
                return true;
            if (end >= piece.to)
                return false;
            from = end;
        }
    }

    /// Within the place of one tile, which may be null.
    bool cross_cells(const RayPiece& piece, int level, const RayTrack& track, const Tile* tile) {
        const auto offset = [&](int x, int z) {
            const bool own = tile != nullptr && x >> tile_shift == tile->x && z >> tile_shift == tile->z;
            return own ? tile->offset(x, z) : field_.levels[level].offset(x, z);
        };
        const double climb = piece.to > piece.from ? (piece.last - piece.first) / (piece.to - piece.from) : 0;
        const double room = (level == 0 ? 0 : leaf_->fine.high + 0.0) + margin;
        const bool finest = level <= 1; // Else other coarse levels may add to it.

        double from = piece.from;
        for (SquareWalk cell(track, from, 0);; cell.advance()) {
            const double exit = std::clamp(cell.exit(), from, piece.to);
            const auto [x, z] = std::pair(cell.x, cell.z);
            const CellCorners corners{offset(x, z), offset(x + 1, z), offset(x, z + 1), offset(x + 1, z + 1)};
            const RayPiece across{from, exit, piece.first + climb * (from - piece.from),
                                  piece.first + climb * (exit - piece.from)};
            if (finest && std::min(across.first, across.last) > corners.highest() + room) {
                above_ = true;
            } else if (cross_cell(track, x, z, corners, across, level - 1)) {
                const Slope slope = corners.at(track.at(distance_) - DVec2{1.0 * x, 1.0 * z});
                const double per_fine = 1.0 / (1 << level);
                fine_offset_ = level == 0 ? slope.height : fine_offset_;
                add_slope(slope, {per_fine, per_fine});
                return true;
            }
            if (exit >= piece.to)
                return false;
            from = exit;
        }
    }

    /// Two pieces may differ by a rounding where they meet, so what counts is where the last one ended.
    bool solve(const RayPiece& piece) {
        const bool was_above = std::exchange(above_, piece.last > 0);
        if (piece.last > 0 || (!was_above && (piece.first < 0 || piece.first == piece.last)))
            return false;
        distance_ = piece.first <= 0
                        ? piece.from
                        : piece.from + (piece.to - piece.from) * (piece.first / (piece.first - piece.last));
        return true;
    }

    void add_slope(const Slope& slope, DVec2 cells_per_fine) {
        probe_.surface.height += slope.height;
        probe_.surface.per_column += slope.per_column * cells_per_fine.x;
        probe_.surface.per_row += slope.per_row * cells_per_fine.z;
    }

    Surface surface() {
        probe_.rest = probe_.surface.height - fine_offset_;
        return field_.surface(fine_.at(distance_), probe_);
    }

    const HeightField& field_;
    RayTrack fine_;
    DVec2 span_, per_span_;
    RayTrack map_;
    RayAxis height_;
    int last_x_, last_z_; // Of the map's cells.

    const HeightBounds::Leaf* leaf_ = nullptr;
    bool above_ = false; // At the end of the last piece.

    // Each level adds its share to these on the way back from a hit.
    double distance_ = 0, fine_offset_ = 0;
    Probe probe_;
};

} // namespace

std::optional<GroundRayHit> cast_at_surface(const HeightField& field, DVec3 start, DVec3 direction,
                                            double max_distance) {
    return SurfaceCaster(field, field.grid.to_fine(horizontal(start)),
                         field.grid.to_fine(horizontal(direction)),
                         {start.y * heights_per_metre, direction.y * heights_per_metre})
        .cast(max_distance);
}

} // namespace scree
