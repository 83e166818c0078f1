// Booleans of polyhedra, with the memory that they work in.
#pragma once

#include "csg/arrangement.h"
#include "csg/crossing.h"
#include "csg/finisher.h"

#include <scree/result.h>

#include <optional>

namespace scree::csg {

/// Each operation leaves a polyhedron with finished faces in `result`, among points and edges that it may not
/// use. After a failure that is empty, so a caller need look at `status` only before it keeps anything.
class Kernel {
public:
    struct Effect {
        bool used_second = false; ///< A face of the second is in the result, or one was painted.
        bool rebuilt = false; ///< Edges may have lost points that lay along them, even far from the second.
    };

    /// Only `second` may be inverted, and only to intersect with. Its faces get the skin, if there is one.
    Effect intersect(const Brep& first, const Brep& second, std::optional<Skin> skin = {});
    Effect unite(const Brep& first, const Brep& second);
    Effect paint(const Brep& first, const Brep& second, MaterialId material);

    // These return the result, without what it does not use.

    Brep take() { return copier.copy(result, result.faces); }
    /// The boundary of where a soup's winding number is above 0.
    Brep resolved(Brep soup);
    Brep intersection(const Brep& first, const Brep& second);
    Brep difference(const Brep& first, Brep second);

    const Result<>& status() const { return status_; }
    void forget_failure() { status_ = {}; }

    Brep result;
    Copier copier;
    Finisher finisher;

private:
    Operands load(const Brep& first, const Brep& second, std::optional<Skin> skin);
    Effect combine(const Brep& first, const Brep& second, Rule rule, std::optional<Skin> skin);
    void conclude(Arrangement::Outcome outcome);

    Crossing crossing_;
    Arrangement arrangement_;
    Stitcher stitcher_;
    Result<> status_;
};

} // namespace scree::csg
