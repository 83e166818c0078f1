// A height-map planet as bytes: its radii and its interior. All else follows from them.
#include "field/radial/radial_matter.h"
#include "field/region.h"
#include "solid/load_checks.h"

namespace scree::radial {

void RadialMatter::save(ByteWriter& out) const {
    out(cell_, across_, *interior_, !slots_.empty());
    if (slots_.empty())
        return;
    out(structure.lump(the_lump).material);
    for (const Slot& slot : slots_) {
        out.raw(slot.panel->radii);
        for (int sample = 0; sample < Panel::samples; ++sample)
            out(slot.panel->lowered[sample]);
    }
}

std::shared_ptr<Matter> RadialMatter::load(ByteReader& in) {
    const auto cell = in.read<float>();
    const auto across = in.read<int>();
    in.require(cell >= static_cast<float>(field::min_cell) && cell <= field::max_cell && across >= 1 &&
                   across <= max_across,
               "a height-map planet's size is out of range");
    auto matter = std::make_shared<RadialMatter>(cell, across);
    const auto interior = std::make_shared<Interior>();
    interior->load(in, cell);
    matter->interior_ = interior;
    if (!in.read<bool>())
        return in.ok() ? matter : nullptr;

    const auto material = in.read<MaterialId>();
    const float highest = cell * static_cast<float>(across * Panel::cells + 2);
    for (int id = 0; id < 6 * across * across && in.claim(1, sizeof(Panel)); ++id) {
        Panel panel(id, across);
        in.raw(panel.radii);
        for (int sample = 0; sample < Panel::samples; ++sample) {
            panel.lowered[sample] = in.read<bool>();
            in.require(panel.radii[sample] >= floor_cells * cell && panel.radii[sample] <= highest,
                       "a height-map planet has an impossible height");
        }
        matter->slots_.emplace_back(panel);
    }
    if (!in.ok())
        return nullptr;
    matter->structure.add(matter->lump(material));
    matter->remesh({});
    for (const Part& part : matter->parts())
        claim_mesh(in, part);
    matter->forget_changes();
    return in.ok() ? matter : nullptr;
}

} // namespace scree::radial
