#include "repair/shells.h"

#include "repair/groups.h"

namespace scree::mending {
namespace {

bool agree(const Surface& surface, std::span<const Side> pair) {
    return surface.from(pair[0]) != surface.from(pair[1]);
}

/// Two shells that merely touch can share a border edge that both run the same way, and neither is then
/// wrong. So a quarrel counts only where it goes round much of a region, or crosses a smooth surface, and
/// never between faces that lie on one another.
std::vector<Index> true_quarrels(const Surface& surface, const Edges& edges, Sets& regions) {
    const auto cosine = [&](Index edge) {
        const auto normal = [&](Side side) { return unit(surface.area_vector(surface.faces[side / 3])); };
        return dot(normal(edges[edge][0]), normal(edges[edge][1]));
    };
    std::vector<Index> quarrels;
    std::vector<double> balance(surface.faces.size()); // Of each region's border: in quarrels, or open.
    for (Index edge = 0; edge < edges.count(); ++edge) {
        const auto sides = edges[edge];
        if (sides.size() > 2 || (sides.size() == 2 && agree(surface, sides)))
            continue;
        const bool quarrel = sides.size() == 2 && cosine(edge) < 0.9999;
        if (quarrel)
            quarrels.push_back(edge);
        for (const Side side : sides)
            balance[regions.find(side / 3)] += (quarrel ? 2.5 : -1) * surface.side_length(side);
    }
    std::erase_if(quarrels, [&](Index edge) {
        const auto mostly_open = [&](Side side) { return balance[regions.find(side / 3)] < 0; };
        return std::ranges::all_of(edges[edge], mostly_open) && cosine(edge) > -0.7;
    });
    return quarrels;
}

/// Returns whether each face must flip, or nothing if none must. Joins the regions into patches.
std::vector<bool> settle_quarrels(const Surface& surface, const Edges& edges, Sets& patches) {
    const std::vector<Index> quarrels = true_quarrels(surface, edges, patches);
    if (quarrels.empty())
        return {};
    std::vector<Index> region_of(surface.faces.size());
    std::vector<double> areas(surface.faces.size());
    for (Index face = 0; face < surface.faces.size(); ++face) {
        region_of[face] = patches.find(face);
        areas[region_of[face]] += surface.area(surface.faces[face]);
    }
    const auto party = [&](Index i) { return region_of[edges[quarrels[i / 2]][i % 2] / 3]; };
    const Buckets parties(surface.faces.size(), 2 * quarrels.size(), party);

    // Regions alternate across quarrels. One that cannot, as on a Möbius strip, keeps a seam.
    std::vector<bool> turns(surface.faces.size());
    std::vector<Index> members;
    for (Index seed = 0; seed < surface.faces.size(); ++seed) {
        if (patches.find(seed) != seed)
            continue;
        members.assign(1, seed);
        double turning_lead = 0;
        for (std::size_t next = 0; next < members.size(); ++next) {
            const Index region = members[next];
            turning_lead += turns[region] ? areas[region] : -areas[region];
            for (const Index i : parties[region])
                if (const Index other = party(i ^ 1); patches.join(region, other)) {
                    turns[other] = !turns[region];
                    members.push_back(other);
                }
        }
        for (const Index region : members)
            turns[region] = turns[region] != (turning_lead > 0);
    }
    std::vector<bool> flips(surface.faces.size());
    for (Index face = 0; face < surface.faces.size(); ++face)
        flips[face] = turns[region_of[face]];
    return flips;
}

/// What one group of faces leaves unmatched at an edge.
struct Surplus {
    Index group;
    int net;   ///< Its sides that run up the edge, less those that run down.
    Side side; ///< One that runs the way of `net`.
};

template <class GroupOf>
void find_surpluses(const Surface& surface, std::span<const Side> sides, GroupOf group_of,
                    std::vector<Surplus>& out) {
    out.clear();
    for (const Side side : sides)
        out.push_back({group_of(side / 3), sense(surface, side), side});
    std::ranges::sort(out, {}, [](const Surplus& s) { return std::pair(s.group, s.side); });
    std::size_t kept = 0;
    for (const Surplus each : out) {
        if (kept == 0 || out[kept - 1].group != each.group)
            out[kept++] = each;
        else
            out[kept - 1].net += each.net;
        kept -= std::size_t{out[kept - 1].net == 0};
    }
    out.resize(kept);
}

/// Joins patches across edges that have more than two faces, surest first. What is closed by itself has no
/// surplus, and so stays apart. A wrong guess does no harm: each shell is closed, and they are then united.
void join_at_crowded_edges(const Surface& surface, const Edges& edges, Sets& shells) {
    std::vector<Index> crowded;
    for (Index edge = 0; edge < edges.count(); ++edge)
        if (edges[edge].size() > 2)
            crowded.push_back(edge);
    if (crowded.empty())
        return;
    std::vector<double> areas(surface.faces.size());
    for (Index face = 0; face < surface.faces.size(); ++face)
        areas[shells.find(face)] += surface.area(surface.faces[face]);
    const auto join = [&](const Surplus& a, const Surplus& b) {
        const double area = areas[shells.find(a.group)] + areas[shells.find(b.group)];
        if (shells.join(a.group, b.group))
            areas[shells.find(a.group)] = area;
    };
    const auto weight = [&](const Surplus& s) { return s.net > 0 ? areas[s.group] : -areas[s.group]; };

    enum class Rule : std::uint8_t { only_pair, balanced, largest_pair };
    std::vector<Surplus> surpluses;
    for (const Rule rule : {Rule::only_pair, Rule::only_pair, Rule::balanced, Rule::largest_pair}) {
        for (const Index edge : crowded) {
            find_surpluses(surface, edges[edge], [&](Index face) { return shells.find(face); }, surpluses);
            const int net = std::accumulate(surpluses.begin(), surpluses.end(), 0,
                                            [](int sum, const Surplus& s) { return sum + s.net; });
            if (net == 0 && (rule != Rule::only_pair || surpluses.size() == 2)) {
                for (const Surplus& surplus : surpluses)
                    join(surpluses[0], surplus);
            } else if (rule == Rule::largest_pair) {
                const auto [down, up] = std::ranges::minmax(surpluses, {}, weight);
                if (down.net < 0 && up.net > 0)
                    join(down, up);
            }
        }
    }
}

/// Numbers the sets from 0, into a member of each face, and returns how many there are.
Index number(Surface& surface, Sets& sets, Index Face::* member) {
    Index count = 0;
    for (Index face = 0; face < surface.faces.size(); ++face) {
        const Index first = sets.find(face);
        surface.faces[face].*member = first == face ? count++ : surface.faces[first].*member;
    }
    return count;
}

} // namespace

Index form_shells(Surface& surface, Edges& edges) {
    Sets sets(surface.faces.size());
    for (Index edge = 0; edge < edges.count(); ++edge)
        if (const auto sides = edges[edge]; sides.size() == 2 && agree(surface, sides))
            sets.join(sides[0] / 3, sides[1] / 3);
    const std::vector<bool> flips = settle_quarrels(surface, edges, sets);
    for (Index face = 0; face < flips.size(); ++face)
        if (flips[face])
            surface.faces[face].flip();
    if (!flips.empty())
        edges = Edges(surface);
    number(surface, sets, &Face::patch);
    join_at_crowded_edges(surface, edges, sets);
    return number(surface, sets, &Face::shell);
}

std::vector<Rim> find_rims(const Surface& surface, const Edges& edges) {
    const auto shell_of = [&](Index face) { return surface.faces[face].shell; };
    std::vector<Rim> rims;
    std::vector<Surplus> surpluses;
    for (Index edge = 0; edge < edges.count(); ++edge) {
        const auto sides = edges[edge];
        if (sides.size() == 2 && agree(surface, sides) && shell_of(sides[0] / 3) == shell_of(sides[1] / 3))
            continue;
        find_surpluses(surface, sides, shell_of, surpluses);
        for (const auto& [shell, net, side] : surpluses)
            rims.insert(rims.end(), std::abs(net), {shell, surface.to(side), surface.from(side), side});
    }
    std::ranges::sort(rims);
    return rims;
}

} // namespace scree::mending
