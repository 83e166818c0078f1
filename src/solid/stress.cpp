#include "solid/stress.h"

#include "core/trig.h"
#include "solid/hits.h"

namespace scree {
namespace {

constexpr std::uint32_t none = 0xffffffff;
constexpr int max_iterations = 300;
/// Of the energy, so stresses are good to a part in a thousand.
constexpr double tolerance = 1e-6;
/// Pressing a joint shut adds this share of the pressure to its strength in shear, after Mohr and Coulomb.
constexpr double friction = 0.6;

// A sliver's joint counts as 1 mm square and 2 cm deep, which keeps the system well conditioned.
constexpr double min_width = 0.001, min_depth = 0.02;

/// How far apart a joint's springs are fixed, from the step between its two sides' centres.
double depth_of(const Joint& joint, DVec3 step) {
    return std::max(min_depth, std::abs(dot(step, to_double(joint.normal))));
}

double depth_of(const Structure& structure, const Bond& bond) {
    return depth_of(bond.joint, structure.lump(bond.second).volume.centroid() -
                                    structure.lump(bond.first).volume.centroid());
}

double depth_of(const Structure& structure, const Anchor& anchor) {
    return depth_of(anchor.joint,
                    to_double(anchor.joint.center) - structure.lump(anchor.lump).volume.centroid());
}

/// All materials count as equally stiff, which decides only how parallel joints share a load.
Moments stiffness_of(const Joint& joint, double depth) {
    constexpr double least = min_width * min_width;
    const DVec3 center = to_double(joint.center);
    return Moments{1, center, outer(center) + joint.spread + Symmetric{least, least, least}} *
           (std::max<double>(joint.area, least) / depth);
}

/// How far a joint reaches from its centre, times the length of `way`. It is exact along a rectangle's sides.
double reach_along(const Joint& joint, DVec3 way) {
    return std::sqrt(std::max(0.0, 3 * dot(way, joint.spread * way)));
}

Strength weaker(Strength a, Strength b) {
    return {std::min(a.compression, b.compression), std::min(a.tension, b.tension),
            std::min(a.shear, b.shear)};
}

/// The largest stress in a joint as a share of its strength, when its second side has moved from its first.
float share_of(const Joint& joint, double depth, const Screw& motion, Strength strength) {
    const DVec3 normal = to_double(joint.normal);
    const DVec3 traction = motion.shift_at(to_double(joint.center)) / depth;
    const double pull = dot(traction, normal);
    const double bending = reach_along(joint, cross(normal, motion.angular)) / depth;
    const double radius = std::sqrt(std::max(0.0, 2 * (joint.spread.xx + joint.spread.yy + joint.spread.zz)));
    const double shear =
        length(traction - normal * pull) + std::abs(dot(motion.angular, normal)) * radius / depth;
    return static_cast<float>(
        std::max({(bending + pull) / strength.tension, (bending - pull) / strength.compression,
                  shear / (strength.shear + friction * std::max(0.0, -pull))}));
}

/// Whether a load would tip something that only stands on these anchors, over some edge of them.
bool tips(std::span<const Anchor* const> anchors, const Screw& load, DVec3 down) {
    const DVec3 across = normalized(cross(down, std::abs(down.x) < 0.7 ? DVec3{1, 0, 0} : DVec3{0, 0, 1}));
    constexpr int ways = 16;
    for (int i = 0; i < ways; ++i) {
        const auto [sin, cos] = sin_cos(2 * std::numbers::pi * i / ways);
        const DVec3 way = across * cos + cross(down, across) * sin;
        const auto edge_of = [&](const Anchor* anchor) {
            return to_double(anchor->joint.center) + way * reach_along(anchor->joint, way);
        };
        const DVec3 edge =
            edge_of(std::ranges::max(anchors, {}, [&](const Anchor* a) { return dot(edge_of(a), way); }));
        if (dot(load.angular - cross(edge, load.linear), cross(way, down)) > 0)
            return true;
    }
    return false;
}

} // namespace

void StressSolver::restart(std::span<const LumpId> reshaped) {
    if ((stage_ == Stage::iterate || stage_ == Stage::judge) && !behind_)
        for (std::size_t body = 0; body < lumps_.size(); ++body)
            motions_[lumps_[body]] = network_.motions()[body];
    for (const LumpId lump : reshaped)
        if (lump < motions_.size())
            motions_[lump].reset();
    stage_ = Stage::gather;
    has_network_ = behind_ = false;
    saved_ = nullptr;
}

/// Breadth first, so that neighbours are near in memory, and a new lump can borrow its neighbour's motion.
void StressSolver::number_lumps(const LoadedSolid& solid) {
    const Structure& structure = solid.matter->structure;
    lumps_.clear();
    piece_ends_.clear();
    bodies_.assign(structure.lump_end(), none);
    motions_.resize(structure.lump_end());
    const auto reach = [&](LumpId lump, const Screw& nearby) {
        bodies_[lump] = static_cast<std::uint32_t>(lumps_.size());
        lumps_.push_back(lump);
        motions_[lump] = motions_[lump].value_or(nearby);
    };
    for (const Anchor& anchor : solid.anchors->all()) {
        if (bodies_[anchor.lump] != none)
            continue;
        reach(anchor.lump, {});
        for (std::size_t body = lumps_.size() - 1; body < lumps_.size(); ++body)
            for (const Link& link : structure.links(lumps_[body]))
                if (bodies_[link.other] == none && !structure.bond(link.bond).cracked)
                    reach(link.other, *motions_[lumps_[body]]);
        piece_ends_.push_back(static_cast<std::uint32_t>(lumps_.size()));
    }
}

std::size_t StressSolver::gather(const LoadedSolid& solid) {
    const Structure& structure = solid.matter->structure;
    number_lumps(solid);
    network_.clear(lumps_.size(), structure.bond_end());
    for (const LumpId lump : lumps_) {
        const Anchor* anchor = solid.anchors->has(lump) ? &solid.anchors->of(lump) : nullptr;
        network_.add_body(anchor ? stiffness_of(anchor->joint, depth_of(structure, *anchor)) : Moments{});
        for (const Link& link : structure.links(lump)) {
            if (bodies_[link.other] < bodies_[lump])
                continue;
            if (const Bond& bond = structure.bond(link.bond); !bond.cracked)
                network_.add_bed(bodies_[link.other], stiffness_of(bond.joint, depth_of(structure, bond)));
        }
    }
    return 14 * (std::size_t{structure.bond_end()} + 1);
}

std::size_t StressSolver::load(const LoadedSolid& solid) {
    loads_.clear();
    guess_.clear();
    double volume = 0;
    double weakest = std::numeric_limits<double>::infinity();
    for (const LumpId id : lumps_) {
        const Lump& lump = solid.matter->structure.lump(id);
        const Moments mass = solid.matter->mass_of(id, solid.materials);
        loads_.push_back({solid.gravity * mass.size, cross(mass.first, solid.gravity)});
        guess_.push_back(*motions_[id]);
        volume += lump.volume.size;
        weakest = std::min<double>(weakest, solid.materials[lump.material].strength.tension);
    }
    solved_load_ = {};
    for (const Load& load : solid.loads) {
        solved_load_ = solved_load_ + Screw::force_at(load.point, load.force);
        const LumpId lump = lump_near(*solid.matter, load.point, to_float(normalized(load.force)));
        if (lump != no_lump && bodies_[lump] != none)
            loads_[bodies_[lump]] = loads_[bodies_[lump]] + Screw::force_at(load.point, load.force);
    }
    // A ledge on a tower holds little of its energy. So the error must also be too small to put even one
    // lump's stress off by a twentieth of its strength.
    harmless_error_ = volume / static_cast<double>(lumps_.size()) * weakest * weakest / 400;
    iterations_ = 0;
    topple_unbalanced(solid);
    return network_.start(loads_, guess_) + 4 * lumps_.size();
}

void StressSolver::topple_unbalanced(const LoadedSolid& solid) {
    failures_.bonds.clear();
    failures_.anchors.clear();
    std::vector<const Anchor*> feet;
    for (std::size_t body = 0; const std::uint32_t end : piece_ends_) {
        Screw total;
        feet.clear();
        for (; body < end; ++body) {
            total = total + loads_[body];
            if (solid.anchors->has(lumps_[body]))
                feet.push_back(&solid.anchors->of(lumps_[body]));
        }
        if (length(solid.gravity) > 0 && std::ranges::none_of(feet, &Anchor::clamped) &&
            tips(feet, total, normalized(solid.gravity)))
            for (const Anchor* foot : feet)
                failures_.anchors.push_back(foot->lump);
    }
}

bool StressSolver::converged() const {
    const double energy = network_.energy();
    const double allowed =
        std::clamp(harmless_error_, std::abs(energy) * tolerance * tolerance, std::abs(energy) * tolerance);
    return !(network_.error() > allowed) || iterations_ >= max_iterations;
}

std::size_t StressSolver::judge(const LoadedSolid& solid) {
    const Structure& structure = solid.matter->structure;
    const auto strength_of = [&](LumpId lump) {
        return solid.materials[structure.lump(lump).material].strength;
    };
    for (std::size_t body = 0; body < lumps_.size(); ++body)
        motions_[lumps_[body]] = network_.motions()[body];
    shares_.assign(structure.lump_end(), 0);

    std::vector<std::pair<BondId, float>> bonds;
    std::vector<std::pair<LumpId, float>> anchors;
    for (BondId id = 0; id < structure.bond_end(); ++id) {
        const Bond& bond = structure.bond(id);
        if (bond.first == no_lump || bond.cracked || bodies_[bond.first] == none)
            continue;
        const float share =
            share_of(bond.joint, depth_of(structure, bond), *motions_[bond.second] - *motions_[bond.first],
                     weaker(strength_of(bond.first), strength_of(bond.second)));
        for (const LumpId lump : {bond.first, bond.second})
            shares_[lump] = std::max(shares_[lump], share);
        if (share > 1)
            bonds.emplace_back(id, share);
    }
    for (const Anchor& anchor : solid.anchors->all()) {
        const float share = share_of(anchor.joint, depth_of(structure, anchor), *motions_[anchor.lump] * -1,
                                     strength_of(anchor.lump));
        shares_[anchor.lump] = std::max(shares_[anchor.lump], share);
        if (share > 1)
            anchors.emplace_back(anchor.lump, share);
    }

    // The worst go first, since that may relieve the rest. Far past their strength, all go at once.
    const float limit = std::clamp(0.8f * std::ranges::max(shares_), 1.0f, 3.0f);
    for (const auto& [bond, share] : bonds)
        if (share >= limit)
            failures_.bonds.push_back(bond);
    for (const auto& [lump, share] : anchors)
        if (share >= limit)
            failures_.anchors.push_back(lump);
    return 8 * (std::size_t{structure.bond_end()} + 1);
}

std::size_t StressSolver::advance(const LoadedSolid& solid) {
    if (std::exchange(behind_, false) && !catch_up(solid))
        stage_ = Stage::gather;
    saved_ = nullptr;
    std::size_t work = 0;
    switch (stage_) {
    case Stage::gather:
        work = gather(solid);
        gathered_ = std::make_shared<const Anchors>(*solid.anchors);
        preparations_ = 0;
        has_network_ = true;
        stage_ = Stage::prepare;
        break;
    case Stage::prepare:
        work = network_.prepare();
        ++preparations_;
        stage_ = network_.prepared() ? Stage::load : Stage::prepare;
        break;
    case Stage::load:
        work = load(solid);
        // What is out of balance falls whole, and so carries nothing.
        stage_ = !failures_.anchors.empty() ? Stage::settled : Stage::iterate;
        break;
    case Stage::iterate:
        if (converged()) {
            stage_ = Stage::judge;
            break;
        }
        work = network_.iterate();
        ++iterations_;
        break;
    case Stage::judge:
        work = judge(solid);
        stage_ = Stage::settled;
        break;
    case Stage::settled: break;
    }
    return work;
}

std::optional<float> StressSolver::share(const Structure& structure, Materials materials,
                                         const Bond& bond) const {
    if (std::max(bond.first, bond.second) >= motions_.size() || !motions_[bond.first] ||
        !motions_[bond.second])
        return std::nullopt;
    return share_of(bond.joint, depth_of(structure, bond), *motions_[bond.second] - *motions_[bond.first],
                    weaker(materials[structure.lump(bond.first).material].strength,
                           materials[structure.lump(bond.second).material].strength));
}

Load StressSolver::reaction(const LoadedSolid& solid, const Anchor& anchor) const {
    const DVec3 point = to_double(anchor.joint.center);
    const double stiffness = stiffness_of(anchor.joint, depth_of(solid.matter->structure, anchor)).size;
    return {point, motions_[anchor.lump]->shift_at(point) * stiffness};
}

} // namespace scree
