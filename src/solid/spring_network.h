// Rigid bodies joined by beds of springs, and the small motions at which they carry their loads.
//
// Each motion is a twist about one common origin. A bed then acts only on the difference of two twists, and
// the system is a graph Laplacian with 6 x 6 weights. Gluing bodies together adds up the beds between them,
// which gives a coarser network of the same kind. Those networks precondition conjugate gradients, as in
// aggregation multigrid, so the number of iterations hardly grows with the size.
#pragma once

#include "solid/measures.h"

namespace scree {

/// A shift and a turn about the origin. Or a force, and its moment about the origin.
struct Screw {
    DVec3 linear{}, angular{};

    static Screw force_at(DVec3 point, DVec3 force) { return {force, cross(point, force)}; }
    DVec3 shift_at(DVec3 point) const { return linear + cross(angular, point); }

    friend Screw operator+(const Screw& a, const Screw& b) {
        return {a.linear + b.linear, a.angular + b.angular};
    }
    friend Screw operator-(const Screw& a, const Screw& b) {
        return {a.linear - b.linear, a.angular - b.angular};
    }
    friend Screw operator*(const Screw& a, double s) { return {a.linear * s, a.angular * s}; }
    friend double dot(const Screw& a, const Screw& b) {
        return dot(a.linear, b.linear) + dot(a.angular, b.angular);
    }
};

/// The work of each call is returned as the number of beds that it visited.
class SpringNetwork {
public:
    /// Starts a new network of about this size. Each body is then added with its beds to the ground and to
    /// later bodies, as the moments of their stiffness. Every body must have a way to the ground.
    void clear(std::size_t bodies, std::size_t beds);
    void add_body(const Moments& to_ground);
    void add_bed(std::uint32_t later_body, const Moments& stiffness);

    /// Call it until `prepared`.
    std::size_t prepare();
    bool prepared() const { return prepared_; }

    /// Starts to solve, from a guess at the motions.
    std::size_t start(std::span<const Screw> loads, std::span<const Screw> guess);
    std::size_t iterate();

    /// With the motions, all that the iterations have come to. Each list has one entry for each body.
    struct Search {
        std::vector<Screw> loads, residual, direction;
        double error = 0;
    };
    Search search() const { return {loads_, levels_[0].loads, direction_, error_}; }
    /// In place of `start`.
    void resume(const Search& search, std::span<const Screw> motions);

    std::span<const Screw> motions() const { return motions_; }
    /// Twice the energy in the springs, and an estimate of the same for what is wrong with the motions.
    double energy() const;
    double error() const { return error_; }

private:
    /// A bed of springs, as seen from its own centre.
    struct Bed {
        double stiffness;
        DVec3 center;
        Symmetric turning;

        static Bed of(const Moments& stiffness);
        Bed inverted() const;
        Screw force(const Screw& motion) const;
        /// Of an inverted bed.
        Screw motion(const Screw& force) const;
    };

    struct Graph {
        std::vector<Moments> grounds;     // By body.
        std::vector<std::uint32_t> first; // Each body's first bed, and then the end.
        std::vector<std::uint32_t> other;
        std::vector<Moments> moments;

        std::uint32_t bodies() const { return static_cast<std::uint32_t>(grounds.size()); }
        void clear();
    };

    struct Level {
        Graph graph;
        std::vector<Bed> beds, inverses;   // The latter of all the beds of a body together.
        std::vector<std::uint32_t> parent; // Its body on the next level.
        std::vector<Screw> loads, motions, sums;
    };

    static std::uint32_t pair_up(const Graph& graph, std::vector<std::uint32_t>& parent);
    static void glue(const Graph& fine, std::span<const std::uint32_t> parent, std::uint32_t count,
                     Graph& coarse);

    static void factor(Level& level);
    void coarsen();
    void multiply(std::span<const Screw> motions, std::vector<Screw>& forces) const;
    void cycle(std::size_t index);
    std::size_t precondition();

    std::vector<Level> levels_{1};
    std::size_t depth_ = 0; // Levels that are ready.
    bool prepared_ = false, needs_coarsening_ = false;
    Graph halfway_;
    std::vector<std::uint32_t> halfway_parent_;
    std::vector<std::pair<std::uint32_t, Bed>> grounded_;
    std::vector<Screw> loads_, motions_, direction_, product_;
    double error_ = 0;
};

} // namespace scree
