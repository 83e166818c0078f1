#include "csg/kernel.h"

#include "core/fail.h"
#include "csg/soup.h"

namespace scree::csg {

void Kernel::conclude(Arrangement::Outcome outcome) {
    if (outcome == Arrangement::Outcome::done && !finisher.finish(result))
        outcome = Arrangement::Outcome::open;
    if (outcome == Arrangement::Outcome::too_tangled)
        status_ =
            fail(ErrorCode::over_limit,
                 "it is too tangled: too many faces cross, overlap, or are long and thin and lie together");
    else if (outcome == Arrangement::Outcome::open)
        status_ = fail(ErrorCode::invalid_value, "the faces do not close up");
    if (outcome != Arrangement::Outcome::done)
        result.clear();
}

Brep Kernel::resolved(Brep soup) {
    if (is_star_shaped(soup)) {
        if (!stitcher_.merge_flat_faces(soup))
            return soup;
        finisher.finish(soup);
        return copier.copy(soup, soup.faces);
    }
    result = std::move(soup);
    conclude(arrangement_.resolve(result));
    return take();
}

Operands Kernel::load(const Brep& first, const Brep& second, std::optional<Skin> skin) {
    result = first;
    result.append(second);
    if (skin)
        for (Face& face : std::span(result.faces).subspan(first.faces.size()))
            face.skin = *skin;
    return {size_of(first.points), size_of(first.faces), first.bounds, second.bounds, second.inverted};
}

Kernel::Effect Kernel::combine(const Brep& first, const Brep& second, Rule rule, std::optional<Skin> skin) {
    if (crossing_.run(result, load(first, second, skin), rule == Rule::both) && finisher.finish(result)) {
        const auto of_second = [&](const Face& face) { return face.plane >= first.planes.size(); };
        return {std::ranges::any_of(result.faces, of_second), false};
    }
    conclude(arrangement_.combine(result, load(first, second, skin), rule, 0));
    return {arrangement_.used_second(), true};
}

Kernel::Effect Kernel::intersect(const Brep& first, const Brep& second, std::optional<Skin> skin) {
    return combine(first, second, Rule::both, skin);
}

Kernel::Effect Kernel::unite(const Brep& first, const Brep& second) {
    return combine(first, second, Rule::either, {});
}

Kernel::Effect Kernel::paint(const Brep& first, const Brep& second, MaterialId material) {
    conclude(arrangement_.combine(result, load(first, second, {}), Rule::paint, material));
    return {arrangement_.used_second(), true};
}

Brep Kernel::intersection(const Brep& first, const Brep& second) {
    intersect(first, second);
    return take();
}

Brep Kernel::difference(const Brep& first, Brep second) {
    second.invert();
    return intersection(first, second);
}

} // namespace scree::csg
