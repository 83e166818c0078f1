#include <scree/convex.h>

#include "convex/convex_matter.h"
#include "core/fail.h"
#include "solid/hits.h"
#include "solid/shapes.h"

namespace scree {
namespace {

using convex::ConvexMatter;

Result<> check_block(const ConvexBlock& block) {
    SCREE_TRY(check_shape(block.shape, "shape"));
    SCREE_TRY(check_pose(block.pose, "pose", std::numeric_limits<double>::max()));
    if (!(block.cell >= 0 && std::isfinite(block.cell)))
        return fail(ErrorCode::invalid_value, "cell must be a size above 0, or 0 for no dicing, not {:g}",
                    block.cell);
    return {};
}

Result<> check_reach(const Box& bounds) {
    if (convex::reach_of(bounds) <= ConvexDef::max_reach)
        return {};
    return fail(ErrorCode::over_limit,
                "the solid is too large for the integer range: it reaches {:g} m from its origin, and the "
                "most is {:g} m",
                convex::reach_of(bounds), ConvexDef::max_reach);
}

/// Returns the bounds of all the blocks.
Result<Box> check_def(const ConvexDef& def) {
    if (def.blocks.empty())
        return fail(ErrorCode::invalid_value, "blocks must not be empty");
    std::optional<Box> whole;
    double cells = 0;
    for (std::size_t i = 0; i < def.blocks.size(); ++i) {
        const ConvexBlock& block = def.blocks[i];
        if (const Result<> checked = check_block(block); !checked)
            return fail(checked.error().code, "blocks[{}].{}", i, checked.error().message);
        const Box bounds = bounds_of(block.shape, block.pose);
        whole = merged(whole.value_or(bounds), bounds);
        const DVec3 dice = ConvexMatter::dice_of(block);
        cells += dice.x * dice.y * dice.z;
    }
    SCREE_TRY(check_reach(*whole));
    if (cells > ConvexDef::max_cells)
        return fail(ErrorCode::over_limit,
                    "the blocks make {:g} cells, and the most is {}: dice them more coarsely", cells,
                    ConvexDef::max_cells);
    return *whole;
}

Solid finished(std::shared_ptr<ConvexMatter> matter) {
    matter->remesh({});
    matter->forget_changes();
    return as_solid(std::move(matter));
}

const ConvexMatter* convex_matter_of(const Solid& solid) {
    return solid.empty() || solid.method() != Method::convex
               ? nullptr
               : static_cast<const ConvexMatter*>(matter_of(solid));
}

} // namespace

Result<Solid> convex_solid(const ConvexDef& def) {
    const Result<Box> bounds = check_def(def);
    SCREE_TRY(bounds);
    auto matter = std::make_shared<ConvexMatter>(ConvexMatter::unit_for(*bounds), *bounds);
    convex::Snapper snapper = matter->snapper_near(*bounds, convex::reach_of(*bounds));
    for (std::size_t i = 0; i < def.blocks.size(); ++i) {
        if (const Result<double> added = matter->add(def.blocks[i], snapper); !added)
            return fail_in(fmt::format("blocks[{}]", i), added.error());
        if (matter->structure.lump_count() > ConvexDef::max_cells)
            return fail(ErrorCode::over_limit, "the blocks make more than {} cells", ConvexDef::max_cells);
    }
    return finished(std::move(matter));
}

Result<Solid> bond_solids(const Solid& first, const Solid& second, const Pose& pose) {
    const ConvexMatter* base = convex_matter_of(first);
    const ConvexMatter* addition = convex_matter_of(second);
    if (base == nullptr || addition == nullptr)
        return fail(ErrorCode::invalid_value, "both solids must be of convex cells, and not empty");
    SCREE_TRY(check_pose(pose, "pose", std::numeric_limits<double>::max()));
    const Box bounds = merged(first.bounds(), bounds_of(second.bounds(), pose));
    SCREE_TRY(check_reach(bounds));

    // The first keeps its planes exactly, unless the two need a coarser grid.
    const bool fits = base->can_hold(bounds);
    auto matter = fits ? std::make_shared<ConvexMatter>(*base)
                       : std::make_shared<ConvexMatter>(ConvexMatter::unit_for(bounds), bounds);
    convex::Snapper snapper = matter->snapper_near(bounds, convex::reach_of(bounds));
    if (!fits)
        matter->add(*base, {}, snapper);
    if (!matter->add(*addition, pose, snapper))
        return fail(ErrorCode::invalid_value, "the solids do not touch: they must share a face or overlap");
    return finished(std::move(matter));
}

} // namespace scree
