// Making a CSG solid, and dividing its matter among cells.
#include "core/fail.h"
#include "core/field_checker.h"
#include "csg/csg_matter.h"

namespace scree {
namespace csg {
namespace {

/// The solid starts within 2^24 steps of its middle, as fine as floats are, and has room to grow 32 times.
constexpr int grid_bits = 24;
/// A model's unit may be the millimetre. So unless fine parts are asked for, their number follows its detail.
constexpr double parts_of_a_plain_model = 1024, faces_per_part = 8;
/// Walls multiply long thin faces without end. A cell is left crowded once they have done so by this much.
constexpr double most_growth = 6;
/// Where the materials of the surface meet, cells are this much smaller.
constexpr double mixed_share = 0.25;

/// The materials of the original faces, and how much area each has.
std::vector<std::pair<MaterialId, double>> areas_by_material(std::span<const Brep* const> breps) {
    std::vector<std::pair<MaterialId, double>> areas;
    for (const Brep* brep : breps) {
        for (const Face& face : brep->faces) {
            if (face.skin.kind == Skin::Kind::wall)
                continue;
            auto entry = std::ranges::find(areas, face.skin.material, &std::pair<MaterialId, double>::first);
            if (entry == areas.end())
                entry = areas.insert(entry, {face.skin.material, 0});
            entry->second += length(area_vector(*brep, face));
        }
    }
    return areas;
}

} // namespace

double part_size_for(const Brep& brep, double wanted, double most_parts) {
    double area = 0;
    double volume = 0;
    for (const Face& face : brep.faces) {
        const DVec3 twice = area_vector(brep, face);
        area += length(twice) / 2;
        volume += dot(twice, brep.points[brep.tail(brep.uses[face.first_use])].at) / 6;
    }
    const double longest = along(brep.bounds.size(), longest_axis(brep.bounds.size()));
    double size = wanted;
    while (((volume / size + area / 2) / size + longest) / size > most_parts)
        size *= 1.25;
    return size;
}

/// Appends the leaves that it makes to the tools'.
void CsgMatter::distribute(Index leaf, std::vector<Fragment> fragments, bool guess_materials) {
    Drafter& drafter = tools().drafter;
    const auto faces_in = [](const std::vector<Fragment>& some) {
        double count = 0;
        for (const Fragment& fragment : some)
            count += static_cast<double>(fragment.brep.faces.size());
        return count;
    };
    std::vector<std::tuple<Index, std::vector<Fragment>, double>> waiting;
    waiting.emplace_back(leaf, std::move(fragments), 1);
    std::vector<const Brep*> breps;
    while (!waiting.empty()) {
        auto [node, held, growth] = std::move(waiting.back());
        waiting.pop_back();
        Cell& cell = tree_[node];
        breps.clear();
        for (const Fragment& fragment : held)
            breps.push_back(&fragment.brep);
        double longest = cell.longest;
        if (const auto areas = areas_by_material(guess_materials ? breps : std::span<const Brep*>());
            !areas.empty()) {
            cell.material =
                std::ranges::max_element(areas, {}, &std::pair<MaterialId, double>::second)->first;
            longest *= areas.size() > 1 ? mixed_share : 1;
        }

        const std::optional<Wall> wall = choose_wall(breps, longest, growth > most_growth);
        if (!wall || !cell.is_crossed_by(*wall)) {
            drafter.trim_inlays(cell);
            Filling filling = cell;
            for (Fragment& fragment : held) {
                drafter.kernel.finisher.finish(fragment.brep);
                drafter.fill(filling, fragment.brep, fragment.from);
            }
            replace_filling(node, std::move(filling));
            tools().leaves.push_back(node);
            continue;
        }
        const PartId part = cell.part;
        const Index low = tree_.divide(node, *wall);
        if (part != none)
            leaf_of_part_[part] = low;
        const double faces = faces_in(held);
        std::array<std::vector<Fragment>, 2> halves;
        for (Fragment& fragment : held) {
            std::array<Brep, 2> cut = drafter.splitter.split(std::move(fragment.brep), *wall);
            for (const int half : {0, 1})
                if (!cut[half].faces.empty())
                    halves[half].push_back({std::move(cut[half]), fragment.from});
        }
        growth *= (faces_in(halves[0]) + faces_in(halves[1])) / faces;
        waiting.emplace_back(low + 1, std::move(halves[1]), growth);
        waiting.emplace_back(low, std::move(halves[0]), growth);
    }
}

bool CsgMatter::divide_if_need_be(Index leaf) {
    Cell& cell = tree_[leaf];
    std::vector<const Brep*> breps;
    breps.reserve(cell.members.size());
    for (const Member& member : cell.members)
        breps.push_back(&member.body->brep);
    if (!choose_wall(breps, cell.longest))
        return false;
    std::vector<Fragment> fragments;
    for (const Member& member : cell.members) {
        fragments.push_back({member.body->brep, member.lump});
        structure.remove(member.lump);
    }
    cell.members.clear();
    mark_stale(leaf);
    distribute(leaf, std::move(fragments), false);
    return true;
}

Result<std::shared_ptr<CsgMatter>> CsgMatter::make(const CsgDef& def) {
    FieldChecker check;
    check.range("part_size", def.part_size, 1e-4, 1e6, "m");
    SCREE_TRY(check.result());
    SCREE_TRY(check_input(def.mesh, "mesh"));

    auto matter = std::make_shared<CsgMatter>();
    const Grid grid = matter->grid_ = Grid::fitting(used_bounds(def.mesh, def.mesh.origin), grid_bits);
    Kernel& kernel = matter->tools().drafter.kernel;
    std::vector<Fragment> fragments(1);
    Brep& whole = fragments[0].brep =
        kernel.resolved(soup_of(def.mesh, def.mesh.origin, grid, 0, def.material));
    if (!kernel.status())
        return fail_in("mesh", kernel.status().error());
    matter->source_ = std::make_shared<const Mesh>(def.mesh);
    matter->part_size_ = def.part_size / grid.unit;
    matter->extent_ = whole.bounds;

    if (!whole.faces.empty()) {
        const MaterialId first = whole.faces[0].skin.material;
        const bool mixed =
            std::ranges::any_of(whole.faces, [&](const Face& face) { return face.skin.material != first; });
        Cell& root = matter->tree_[CellTree::root];
        root.material = def.interior.value_or(first);
        const double detail = static_cast<double>(whole.faces.size()) / faces_per_part;
        const double most_parts = def.part_size < CsgDef{}.part_size
                                      ? max_parts
                                      : std::clamp(detail, parts_of_a_plain_model, max_parts);
        root.longest = matter->part_size_ = part_size_for(whole, matter->part_size_, most_parts);
        matter->distribute(CellTree::root, std::move(fragments), mixed && !def.interior);
        matter->join_borders();
    }
    if (matter->structure.lump_count() == 0)
        return fail(ErrorCode::invalid_value, "mesh: the mesh encloses nothing, or is inside out");
    matter->toolbox_.tools.reset();
    matter->remesh({});
    matter->forget_changes();
    return matter;
}

} // namespace csg

Result<Solid> csg_solid(const CsgDef& def) {
    Result<std::shared_ptr<csg::CsgMatter>> matter = csg::CsgMatter::make(def);
    SCREE_TRY(matter);
    return as_solid(std::move(*matter));
}

} // namespace scree
