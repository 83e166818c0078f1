#include "scene/scars.h"

#include "core/fail.h"
#include "solid/hits.h"

namespace scree {

void Scars::remember(const World& world, std::span<const Hit> hits) {
    for (const Hit& hit : hits) {
        for (const SolidId id : world.solids()) {
            const SolidState& state = *world.solid(id);
            if (state.solid.empty())
                continue;
            Hit local = hit;
            local.position = to_local(state.pose, hit.position);
            local.direction = rotate(inverse(state.pose.rotation), hit.direction);
            local = sized(local, *matter_of(state.solid), world.materials());
            if (overlaps(reach_of(local), state.solid.bounds()))
                hits_.emplace_back(state.user_data, local);
        }
    }
}

Result<> Scars::inflict(std::uint64_t user_data, Solid& solid, const SolidContext& context) const {
    for (const auto& [taken_by, hit] : hits_)
        if (taken_by == user_data)
            SCREE_TRY(solid.apply(hit, context));
    return {};
}

Result<SolidId> replace_pieces(World& world, SolidId aimed, Solid solid, const SolidContext& context) {
    struct Old {
        SolidId id;
        DVec3 center;
    };
    const std::uint64_t user_data = world.solid(aimed)->user_data;
    std::vector<Old> unclaimed;
    for (const SolidId id : world.solids())
        if (const SolidState& state = *world.solid(id); state.user_data == user_data)
            unclaimed.push_back({id, state.solid.mass_properties().center});

    std::vector<Solid> pieces = solid.split(context);
    pieces.push_back(std::move(solid));
    std::ranges::stable_sort(pieces, std::greater(), &Solid::volume);
    SolidId largest;
    for (const Solid& piece : pieces) {
        // All share one frame. A whole that takes the place of two halves goes to the one that was aimed at.
        const DVec3 center = piece.mass_properties().center;
        const auto nearest = std::ranges::min_element(unclaimed, {}, [&](const Old& old) {
            return length(old.center - center) * (old.id == aimed ? 0.5 : 1);
        });
        if (largest && (nearest == unclaimed.end() || !contains(piece.bounds(), nearest->center))) {
            SCREE_TRY(world.add_solid({.solid = piece,
                                       .pose = world.solid(largest)->pose,
                                       .on_ground = false,
                                       .user_data = user_data}));
            continue;
        }
        SCREE_TRY(world.replace_solid(nearest->id, piece));
        largest = largest ? largest : nearest->id;
        unclaimed.erase(nearest);
    }
    for (const Old& old : unclaimed)
        SCREE_TRY(world.remove_solid(old.id));
    return largest;
}

} // namespace scree
