// The air that has been dug from under the surface. The ground is what is under the surface and not in it.
//
// It is a volume with the world's axes that knows nothing of the surface: it carries on above it, where its
// walls count for nothing. cave_view.h puts the two together.
#pragma once

#include "core/function_ref.h"
#include "ground/flat_polygon.h"

#include <scree/ground.h>

namespace scree {

struct CaveSample {
    /// About how far the wall is, in m, and negative in the air. Infinite from a few cells into the rock.
    double distance = std::numeric_limits<double>::infinity();
    DVec3 normal{}; ///< Toward the air. Zero from a few cells to either side of the wall.
};

struct WallHit {
    double distance;
    DVec3 normal;
};

class Caves {
public:
    using VisitPolygon = FunctionRef<void(const FlatPolygon&)>;

    virtual ~Caves() = default;

    bool empty() const { return empty_; }
    double cell() const { return cell_; }
    /// Where block (0, 0, 0) starts: at the ground's origin, so that caves are the same wherever that is.
    DVec3 lattice_origin() const { return origin_; }
    /// Holds every block, if there is any.
    const Box& bounds() const { return bounds_; }

    /// Whether any cell that the box touches has air in it.
    virtual bool has_air(const Box& box) const = 0;
    virtual CaveSample sample(DVec3 point) const = 0;
    /// Where a ray first leaves the air at a point that `counts`. The direction has unit length.
    virtual std::optional<WallHit> cast(DVec3 origin, DVec3 direction, double max_distance,
                                        FunctionRef<bool(DVec3)> counts) const = 0;
    /// The walls in the cells that a box touches, counter-clockwise from the air.
    virtual void for_each_wall(const Box& box, VisitPolygon visit) const = 0;
    /// If the air takes some of a polygon within a box, returns true and visits what it leaves there.
    virtual bool cut(const FlatPolygon& polygon, const Box& box, VisitPolygon keep) const = 0;

    // What `Ground` shows. A block that is asked for is there, and other arguments are valid.

    virtual std::vector<CaveId> blocks() const = 0;
    virtual bool has_block(CaveId id) const = 0;
    virtual void read(CaveId id, std::span<float> out) const = 0;
    virtual void mesh(CaveId id, int level, Mesh& mesh) const = 0;
    virtual SoilVolumes volumes() const = 0;
    virtual std::size_t bytes() const = 0;

    Box bounds_of(CaveId id) const {
        const DVec3 first{1.0 * id.x, 1.0 * id.y, 1.0 * id.z};
        return {origin_ + first * (cave_cells * cell_),
                origin_ + (first + DVec3{1, 1, 1}) * (cave_cells * cell_)};
    }

protected:
    Caves(DVec3 origin, double cell) : origin_(origin), cell_(cell) {}

    void set_bounds(const std::optional<Box>& bounds) {
        empty_ = !bounds;
        bounds_ = bounds.value_or(Box{});
    }

private:
    DVec3 origin_;
    double cell_;
    bool empty_ = true;
    Box bounds_;
};

} // namespace scree
