// A lump tree as bytes: the root's region, then the nodes, each before its low child and then its high one. A
// node that was halved has its region only if that had grown to hold its lumps.
#include "convex/lump_tree.h"
#include "convex/planes.h"
#include "core/archive.h"

namespace scree::convex {
namespace {

// A node's first number. A leaf with a part has that added.
constexpr std::uint32_t halved = 0, grown_and_halved = 1, bare_leaf = 2, first_part = 3;

} // namespace

void LumpTree::save(ByteWriter& out) const {
    out(leaves_.size(), nodes_[0].region);
    std::vector<std::pair<std::uint32_t, Box>> waiting{{0, nodes_[0].region}};
    std::int64_t last = 0;
    while (!waiting.empty()) {
        const auto [at, inherited] = waiting.back();
        waiting.pop_back();
        const Node& node = nodes_[at];
        if (node.children != unset) {
            if (node.region.min == inherited.min && node.region.max == inherited.max)
                out(halved);
            else
                out(grown_and_halved, node.region);
            const std::array<Box, 2> regions = halves_of(node.region, node.axis);
            waiting.emplace_back(node.children + 1, regions[1]);
            waiting.emplace_back(node.children, regions[0]);
        } else if (node.part == unset) {
            out(bare_leaf);
        } else {
            out(first_part + node.part, entries(node.part).size());
            for (const Entry& entry : entries(node.part))
                out(entry.lump - std::exchange(last, entry.lump));
        }
    }
}

PartId LumpTree::load(ByteReader& in, std::vector<Entry> lumps, double range) {
    const auto read_region = [&] {
        const auto region = in.read<Box>();
        return in.require(reach_of(region) <= 2 * range, "a part's region is out of range") ? region : Box{};
    };
    leaves_.assign(in.count(sizeof(Leaf) + sizeof(Node)), {.node = unset});
    nodes_[0].region = read_region();
    std::int64_t last = 0;
    for (std::vector<std::uint32_t> waiting{0}; !waiting.empty() && in.claim(2, sizeof(Node));) {
        const std::uint32_t at = waiting.back();
        waiting.pop_back();
        const auto code = in.read<std::uint32_t>();
        if (code < bare_leaf) {
            const std::uint32_t low = add_children(at, code == halved ? nodes_[at].region : read_region());
            waiting.insert(waiting.end(), {low + 1, low});
        }
        const PartId part = code - first_part;
        if (code < first_part ||
            !in.require(part < leaves_.size() && leaves_[part].node == unset, "a part is not in one place"))
            continue;
        nodes_[at].part = part;
        leaves_[part].node = at;
        leaves_[part].entries.resize(in.count(sizeof(Entry)));
        for (Entry& entry : leaves_[part].entries) {
            last += in.read<std::int32_t>();
            if (in.require(last >= 0 && last < std::ssize(lumps) && lumps[last].lump != no_lump,
                           "a lump is not in one part"))
                entry = std::exchange(lumps[last], {});
        }
    }
    if (!in.require(std::ranges::count(leaves_, unset, &Leaf::node) == 0 &&
                        std::ranges::count(lumps, no_lump, &Entry::lump) == std::ssize(lumps),
                    "a part or a lump is nowhere"))
        return 0;
    // Children come after their parents.
    for (std::size_t at = nodes_.size(); at-- > 0;)
        fit(nodes_[at]);
    return static_cast<PartId>(leaves_.size());
}

} // namespace scree::convex
