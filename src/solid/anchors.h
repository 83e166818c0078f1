// Which lumps of one placed solid are held by something outside it.
#pragma once

#include "solid/structure.h"

namespace scree {

struct Anchor {
    LumpId lump = no_lump;
    Joint joint{};        ///< Its normal points out of the lump.
    bool clamped = false; ///< It holds against overturning, as standing on the ground does not.
    SolidId on{};         ///< The solid that holds it, if one does.
};

class Anchors {
public:
    bool has(LumpId lump) const { return lump < places_.size() && places_[lump] != none; }
    /// The lump must have one.
    const Anchor& of(LumpId lump) const { return anchors_[places_[lump]]; }
    std::span<const Anchor> all() const { return anchors_; }

    /// The lump must have none yet.
    void add(const Anchor& anchor) {
        if (anchor.lump >= places_.size())
            places_.resize(anchor.lump + 1, none);
        places_[anchor.lump] = static_cast<std::uint32_t>(anchors_.size());
        anchors_.push_back(anchor);
    }

    /// True if it had one.
    bool drop(LumpId lump) {
        if (!has(lump))
            return false;
        const std::uint32_t place = places_[lump];
        anchors_[place] = anchors_.back();
        places_[anchors_[place].lump] = place;
        places_[lump] = none;
        anchors_.pop_back();
        return true;
    }

private:
    static constexpr std::uint32_t none = 0xffffffff;

    std::vector<Anchor> anchors_;
    std::vector<std::uint32_t> places_; // By lump.
};

} // namespace scree
