// Matter that is only a structure of boxes, for testing what reads nothing else.
#pragma once

#include "solid/anchors.h"
#include "solid/matter.h"

#include <stdexcept>

namespace scree::test {

class BoxMatter final : public Matter {
public:
    /// Bonds it to every box that it touches.
    LumpId add(const Box& box) {
        const LumpId id = structure.add({Moments::box(box), box});
        for (LumpId other = 0; other < id; ++other)
            if (const std::optional<Joint> joint = joint_between(structure.lump(other).bounds, box))
                structure.bond(other, id, *joint);
        return id;
    }

    /// Anchors every lump where it touches a box.
    Anchors anchors_on(const Box& support, bool clamped) const {
        Anchors anchors;
        for (LumpId id = 0; id < structure.lump_end(); ++id)
            if (const std::optional<Joint> joint = joint_between(structure.lump(id).bounds, support))
                anchors.add({id, *joint, clamped});
        return anchors;
    }

    LumpId lump_at(DVec3 point) const override {
        for (LumpId id = 0; id < structure.lump_end(); ++id)
            if (contains(structure.lump(id).bounds, point))
                return id;
        return no_lump;
    }

    using Matter::apply;
    Result<> apply(const Edit& /*edit*/, const SolidContext& /*context*/, Damage& /*damage*/) override {
        unused();
    }
    std::shared_ptr<Matter> extract(std::span<const LumpId> /*lumps*/,
                                    const SolidContext& /*context*/) override {
        unused();
    }
    std::shared_ptr<Matter> clone() const override { unused(); }
    void remesh(const SolidContext& /*context*/) override { unused(); }
    void hash(Hasher& /*hasher*/) const override { unused(); }
    Method method() const override { unused(); }
    float kerf() const override { unused(); }
    std::size_t bytes() const override { unused(); }

private:
    [[noreturn]] static void unused() { throw std::logic_error("boxes have no geometry to change"); }

    static std::optional<Joint> joint_between(const Box& a, const Box& b) {
        if (!overlaps(expanded(a, 1e-9), b))
            return std::nullopt;
        const DVec3 min{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y), std::max(a.min.z, b.min.z)};
        const DVec3 max{std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y), std::min(a.max.z, b.max.z)};
        const DVec3 half = (max - min) / 2;
        std::vector<DVec3> sides;
        for (const DVec3 side : {DVec3{half.x, 0, 0}, DVec3{0, half.y, 0}, DVec3{0, 0, half.z}})
            if (length(side) > 1e-8)
                sides.push_back(side);
        if (sides.size() != 2)
            return std::nullopt;
        const DVec3 normal = normalized(cross(sides[0], sides[1]));
        const bool toward_b = dot(normal, b.min + b.max - a.min - a.max) > 0;
        return Joint::of(Moments::rectangle(min + half, sides[0], sides[1]),
                         to_float(toward_b ? normal : -normal));
    }
};

} // namespace scree::test
