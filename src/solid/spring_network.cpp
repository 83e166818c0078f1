#include "solid/spring_network.h"

#include <numeric>

namespace scree {
namespace {

constexpr std::uint32_t none = 0xffffffff;
/// Glued bodies have lost the beds within them, so a coarse level is too stiff by about this much.
constexpr double overcorrection = 1.6;
/// Only a network whose beds have no stiffness, and so are never glued, comes near it.
constexpr std::size_t max_levels = 24;

Symmetric inverse(const Symmetric& m) {
    const Symmetric adjugate{m.yy * m.zz - m.yz * m.yz, m.xx * m.zz - m.xz * m.xz, m.xx * m.yy - m.xy * m.xy,
                             m.xz * m.yz - m.xy * m.zz, m.xy * m.yz - m.xz * m.yy, m.xy * m.xz - m.xx * m.yz};
    return adjugate * (1 / (m.xx * adjugate.xx + m.xy * adjugate.xy + m.xz * adjugate.xz));
}

double dot(std::span<const Screw> a, std::span<const Screw> b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        sum += dot(a[i], b[i]);
    return sum;
}

} // namespace

SpringNetwork::Bed SpringNetwork::Bed::of(const Moments& stiffness) {
    const MassProperties about_center = mass_properties_of(stiffness, 0);
    return {about_center.mass, about_center.center, about_center.inertia};
}

SpringNetwork::Bed SpringNetwork::Bed::inverted() const {
    return {1 / stiffness, center, inverse(turning)};
}

inline Screw SpringNetwork::Bed::force(const Screw& motion) const {
    const DVec3 pull = motion.shift_at(center) * stiffness;
    return {pull, cross(center, pull) + turning * motion.angular};
}

inline Screw SpringNetwork::Bed::motion(const Screw& force) const {
    const DVec3 turn = turning * (force.angular - cross(center, force.linear));
    return {force.linear * stiffness - cross(turn, center), turn};
}

void SpringNetwork::Graph::clear() {
    grounds.clear();
    first.assign(1, 0);
    other.clear();
    moments.clear();
}

void SpringNetwork::clear(std::size_t bodies, std::size_t beds) {
    Graph& graph = levels_[0].graph;
    graph.clear();
    graph.grounds.reserve(bodies);
    graph.moments.reserve(beds);
    depth_ = 0;
    prepared_ = needs_coarsening_ = false;
    grounded_.clear();
}

void SpringNetwork::add_body(const Moments& to_ground) {
    Graph& graph = levels_[0].graph;
    if (to_ground.size > 0)
        grounded_.emplace_back(graph.bodies(), Bed::of(to_ground));
    graph.grounds.push_back(to_ground);
    graph.first.push_back(graph.first.back());
}

void SpringNetwork::add_bed(std::uint32_t later_body, const Moments& stiffness) {
    Graph& graph = levels_[0].graph;
    graph.other.push_back(later_body);
    graph.moments.push_back(stiffness);
    ++graph.first.back();
}

/// Pairs each body with the free neighbour to which it is most stiffly joined. One whose free neighbours are
/// all weakly joined goes with its stiffest neighbour, so that slivers follow what they are stuck to.
std::uint32_t SpringNetwork::pair_up(const Graph& graph, std::vector<std::uint32_t>& parent) {
    struct Choice {
        double stiffness = 0;
        std::uint32_t body = none;
    };
    const auto offer = [](Choice& choice, double stiffness, std::uint32_t body) {
        if (stiffness > choice.stiffness)
            choice = {stiffness, body};
    };
    std::vector<Choice> taken(graph.bodies()); // Each body's stiffest earlier neighbour.
    parent.assign(graph.bodies(), none);
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < graph.bodies(); ++i) {
        Choice free;
        for (std::uint32_t e = graph.first[i]; e < graph.first[i + 1]; ++e) {
            const std::uint32_t j = graph.other[e];
            offer(parent[j] == none ? free : taken[i], graph.moments[e].size, j);
            offer(taken[j], graph.moments[e].size, i);
        }
        if (parent[i] != none)
            continue;
        if (free.stiffness > taken[i].stiffness / 4)
            parent[i] = parent[free.body] = count++;
        else
            parent[i] = taken[i].body != none ? parent[taken[i].body] : count++;
    }
    return count;
}

void SpringNetwork::glue(const Graph& fine, std::span<const std::uint32_t> parent, std::uint32_t count,
                         Graph& coarse) {
    // Sort the beds that remain by the earlier of their new bodies.
    std::vector<std::uint32_t> ends(count + 1);
    const auto for_each_remaining = [&](const auto& visit) {
        for (std::uint32_t i = 0; i < fine.bodies(); ++i)
            for (std::uint32_t e = fine.first[i]; e < fine.first[i + 1]; ++e)
                if (const std::uint32_t other = parent[fine.other[e]]; other != parent[i])
                    visit(std::min(parent[i], other), std::max(parent[i], other), e);
    };
    for_each_remaining([&](std::uint32_t earlier, std::uint32_t, std::uint32_t) { ++ends[earlier + 1]; });
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> sorted(ends.back());
    for_each_remaining([&](std::uint32_t earlier, std::uint32_t later, std::uint32_t e) {
        sorted[ends[earlier]++] = {later, e};
    });

    coarse.clear();
    coarse.grounds.resize(count);
    coarse.moments.reserve(sorted.size());
    for (std::uint32_t i = 0; i < fine.bodies(); ++i)
        if (fine.grounds[i].size > 0)
            coarse.grounds[parent[i]] += fine.grounds[i];
    std::vector<std::uint32_t> last_bed(count, none);
    for (std::uint32_t i = 0, k = 0; i < count; ++i) {
        for (; k < ends[i]; ++k) {
            const auto [later, e] = sorted[k];
            if (last_bed[later] != none && last_bed[later] >= coarse.first[i]) {
                coarse.moments[last_bed[later]] += fine.moments[e];
                continue;
            }
            last_bed[later] = static_cast<std::uint32_t>(coarse.other.size());
            coarse.other.push_back(later);
            coarse.moments.push_back(fine.moments[e]);
        }
        coarse.first.push_back(static_cast<std::uint32_t>(coarse.other.size()));
    }
}

void SpringNetwork::factor(Level& level) {
    const Graph& graph = level.graph;
    std::vector<Moments> totals = graph.grounds;
    level.beds.clear();
    level.beds.reserve(graph.other.size());
    level.inverses.clear();
    level.inverses.reserve(graph.bodies());
    for (std::uint32_t i = 0; i < graph.bodies(); ++i) {
        for (std::uint32_t e = graph.first[i]; e < graph.first[i + 1]; ++e) {
            level.beds.push_back(Bed::of(graph.moments[e]));
            totals[i] += graph.moments[e];
            totals[graph.other[e]] += graph.moments[e];
        }
        level.inverses.push_back(Bed::of(totals[i]).inverted());
    }
    level.loads.resize(graph.bodies());
    level.motions.resize(graph.bodies());
}

/// Makes the graph of the next level, with about a quarter of the bodies.
void SpringNetwork::coarsen() {
    levels_.resize(std::max(levels_.size(), depth_ + 1));
    Level& level = levels_[depth_ - 1];
    const std::uint32_t pairs = pair_up(level.graph, level.parent);
    glue(level.graph, level.parent, pairs, halfway_);
    const std::uint32_t count = pair_up(halfway_, halfway_parent_);
    glue(halfway_, halfway_parent_, count, levels_[depth_].graph);
    for (std::uint32_t& parent : level.parent)
        parent = halfway_parent_[parent];
}

std::size_t SpringNetwork::prepare() {
    if (needs_coarsening_) {
        coarsen();
    } else {
        factor(levels_[depth_++]);
        prepared_ = levels_[depth_ - 1].beds.empty() || depth_ == max_levels;
    }
    needs_coarsening_ = !needs_coarsening_;
    return 8 * (levels_[depth_ - 1].beds.size() + 1);
}

void SpringNetwork::multiply(std::span<const Screw> motions, std::vector<Screw>& forces) const {
    const Level& level = levels_[0];
    forces.assign(motions.size(), {});
    for (const auto& [body, bed] : grounded_)
        forces[body] = bed.force(motions[body]);
    for (std::uint32_t i = 0; i < motions.size(); ++i) {
        Screw sum = forces[i];
        for (std::uint32_t e = level.graph.first[i]; e < level.graph.first[i + 1]; ++e) {
            const std::uint32_t j = level.graph.other[e];
            const Screw force = level.beds[e].force(motions[i] - motions[j]);
            sum = sum + force;
            forces[j] = forces[j] - force;
        }
        forces[i] = sum;
    }
}

/// A level's motions from its loads: a Gauss-Seidel sweep forward, a correction from the level above, and a
/// sweep back.
void SpringNetwork::cycle(std::size_t index) {
    Level& level = levels_[index];
    const Graph& graph = level.graph;
    const auto pull_later_bodies = [&](std::uint32_t i) {
        const Screw motion = level.motions[i];
        for (std::uint32_t e = graph.first[i]; e < graph.first[i + 1]; ++e)
            level.sums[graph.other[e]] = level.sums[graph.other[e]] + level.beds[e].force(motion);
    };
    const auto plus_pull_of_later_bodies = [&](std::uint32_t i, Screw sum) {
        for (std::uint32_t e = graph.first[i]; e < graph.first[i + 1]; ++e)
            sum = sum + level.beds[e].force(level.motions[graph.other[e]]);
        return sum;
    };

    level.sums = level.loads;
    for (std::uint32_t i = 0; i < graph.bodies(); ++i) {
        level.motions[i] = level.inverses[i].motion(level.sums[i]);
        pull_later_bodies(i);
    }
    if (index + 1 == depth_)
        return;

    Level& coarse = levels_[index + 1];
    std::ranges::fill(coarse.loads, Screw{});
    for (std::uint32_t i = 0; i < graph.bodies(); ++i)
        coarse.loads[level.parent[i]] = plus_pull_of_later_bodies(i, coarse.loads[level.parent[i]]);
    cycle(index + 1);

    level.sums = level.loads;
    for (std::uint32_t i = 0; i < graph.bodies(); ++i) {
        level.motions[i] = level.motions[i] + coarse.motions[level.parent[i]] * overcorrection;
        pull_later_bodies(i);
    }
    for (std::uint32_t i = graph.bodies(); i-- > 0;)
        level.motions[i] = level.inverses[i].motion(plus_pull_of_later_bodies(i, level.sums[i]));
}

/// The finest level's loads are the residual, and its motions become the correction.
std::size_t SpringNetwork::precondition() {
    cycle(0);
    error_ = dot(levels_[0].loads, levels_[0].motions);
    return 8 * (levels_[0].beds.size() + 1);
}

std::size_t SpringNetwork::start(std::span<const Screw> loads, std::span<const Screw> guess) {
    loads_.assign(loads.begin(), loads.end());
    motions_.assign(guess.begin(), guess.end());
    multiply(motions_, product_);
    for (std::size_t i = 0; i < loads.size(); ++i)
        levels_[0].loads[i] = loads[i] - product_[i];
    const std::size_t work = precondition();
    direction_ = levels_[0].motions;
    return work;
}

void SpringNetwork::resume(const Search& search, std::span<const Screw> motions) {
    loads_ = search.loads;
    levels_[0].loads = search.residual;
    direction_ = search.direction;
    error_ = search.error;
    motions_.assign(motions.begin(), motions.end());
}

std::size_t SpringNetwork::iterate() {
    std::vector<Screw>& residual = levels_[0].loads;
    multiply(direction_, product_);
    const double step = error_ / dot(direction_, product_);
    for (std::size_t i = 0; i < motions_.size(); ++i) {
        motions_[i] = motions_[i] + direction_[i] * step;
        residual[i] = residual[i] - product_[i] * step;
    }
    const double last_error = error_;
    const std::size_t work = precondition();
    const double kept = error_ / last_error;
    for (std::size_t i = 0; i < motions_.size(); ++i)
        direction_[i] = levels_[0].motions[i] + direction_[i] * kept;
    return work;
}

double SpringNetwork::energy() const {
    return dot(loads_, motions_);
}

} // namespace scree
