// Which lumps of one placed solid are held by something outside it.
#pragma once

#include "core/sharing.h"
#include "solid/structure.h"

namespace scree {

struct Anchor {
    LumpId lump = no_lump;
    Joint joint{};        ///< Its normal points out of the lump.
    bool clamped = false; ///< It holds against overturning, as standing on the ground does not.
    SolidId on{};         ///< The solid that holds it, if one does.
};

/// A copy costs nothing until one of the two is changed.
class Anchors {
public:
    bool has(LumpId lump) const {
        return lists_ != nullptr && lump < lists_->places.size() && lists_->places[lump] != none;
    }
    /// The lump must have one.
    const Anchor& of(LumpId lump) const { return lists_->anchors[lists_->places[lump]]; }
    std::span<const Anchor> all() const { return lists_ ? lists_->anchors : std::span<const Anchor>(); }

    /// The lump must have none yet.
    void add(const Anchor& anchor) {
        auto& [anchors, places] = own(lists_);
        if (anchor.lump >= places.size())
            places.resize(anchor.lump + 1, none);
        places[anchor.lump] = static_cast<std::uint32_t>(anchors.size());
        anchors.push_back(anchor);
    }

    /// True if it had one.
    bool drop(LumpId lump) {
        if (!has(lump))
            return false;
        auto& [anchors, places] = own(lists_);
        const std::uint32_t place = places[lump];
        anchors[place] = anchors.back();
        places[anchors[place].lump] = place;
        places[lump] = none;
        anchors.pop_back();
        return true;
    }

private:
    static constexpr std::uint32_t none = 0xffffffff;

    struct Lists {
        std::vector<Anchor> anchors;
        std::vector<std::uint32_t> places; // By lump.
    };
    std::shared_ptr<Lists> lists_;
};

} // namespace scree
