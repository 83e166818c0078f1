#include "planet/patch_lod.h"

namespace scree::planet {
namespace {

/// How much farther, and how much wider as a share of the distance, a lookout that anticipates looks.
constexpr double lead = 1.2, side_lead = 0.4;

class Chooser {
public:
    Chooser(const Lod& lod, const Lookout& lookout, const std::function<const Quarters*(PatchId)>& find)
        : lod_(lod), lookout_(lookout), find_(find), below_(normalized(lookout.eye)) {}

    LodChoice choose() {
        for (std::uint64_t root = 0; root < patch_count(0); ++root)
            visit({0, root}, true);
        if (lookout_.anticipates)
            want_all_below();
        std::ranges::stable_sort(choice_.pieces, {}, &LodPiece::distance);
        std::ranges::stable_sort(choice_.wanted, {}, &PatchId::level);
        choice_.wanted.insert(choice_.wanted.end(), soon_.begin(), soon_.end());
        return std::move(choice_);
    }

private:
    double to_horizon(double from_center) const {
        return std::sqrt(std::max(0.0, (from_center - lookout_.opaque) * (from_center + lookout_.opaque)));
    }

    /// A patch that is not `shown` is only kept ready. False if it has no mesh.
    bool visit(PatchId patch, bool shown) {
        const Quarters* quarters = find_(patch);
        if (quarters == nullptr) {
            (shown ? choice_.wanted : soon_).push_back(patch);
            return false;
        }
        for (int child = 0; child < 4; ++child)
            visit_quarter(patch, child, (*quarters)[child], shown);
        return true;
    }

    void visit_quarter(PatchId patch, int child, const Quarter& quarter, bool shown) {
        const double reach = quarter.reach + lookout_.slack;
        const double away = length(quarter.center - lookout_.eye);
        if (away - reach > to_horizon(length(lookout_.eye)) + to_horizon(quarter.top + lookout_.slack))
            return;
        shown = shown && lookout_.sees(quarter.center, reach);
        if (!shown && !(lookout_.anticipates && lookout_.sees(quarter.center, reach + side_lead * away)))
            return;

        const double distance = std::max(chord_to(quarter.corners, below_) * lod_.radius, lookout_.altitude);
        const double range = patch.level < lod_.deepest ? lod_.range(patch.level + 1) : 0;
        bool replaced = false;
        if (distance < range)
            replaced = visit(child_of(patch, child), shown);
        else if (lookout_.anticipates && distance < lead * range)
            visit(child_of(patch, child), false);
        if (shown)
            choice_.pieces.push_back({patch, child, distance, !replaced});
    }

    /// Otherwise, after a jump, each picture would get only one level further down.
    void want_all_below() {
        for (PatchId patch = patch_at(below_, lod_.deepest); patch.level > 0; patch = parent_of(patch))
            if (lookout_.altitude < lod_.range(patch.level) && find_(patch) == nullptr &&
                std::ranges::count(choice_.wanted, patch) == 0) {
                std::erase(soon_, patch);
                choice_.wanted.push_back(patch);
            }
    }

    const Lod& lod_;
    const Lookout& lookout_;
    const std::function<const Quarters*(PatchId)>& find_;
    DVec3 below_;
    LodChoice choice_;
    std::vector<PatchId> soon_;
};

} // namespace

int Lod::level_for(double metres) const {
    int level = 0;
    while (level < max_patch_level - 1 && spacing(level) > metres)
        ++level;
    return level;
}

double chord_to(const std::array<DVec3, 3>& corners, DVec3 direction) {
    double nearest = 2;
    bool inside = true;
    for (int edge = 0; edge < 3; ++edge) {
        const DVec3 from = corners[edge];
        const DVec3 to = corners[(edge + 1) % 3];
        const DVec3 inward = normalized(cross(from, to - from));
        const double within = dot(direction - from, inward);
        inside = inside && within >= 0;
        nearest = std::min(nearest, length(direction - from));
        if (dot(cross(from, direction - from), inward) > 0 && dot(cross(to, direction - to), inward) < 0)
            nearest = std::min(nearest, length(direction - normalized(direction - inward * within)));
    }
    return inside ? 0 : nearest;
}

LodChoice choose_pieces(const Lod& lod, const Lookout& lookout,
                        const std::function<const Quarters*(PatchId)>& find) {
    return Chooser(lod, lookout, find).choose();
}

} // namespace scree::planet
