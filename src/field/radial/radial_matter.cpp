#include "field/radial/radial_matter.h"

#include "core/fail.h"
#include "core/field_checker.h"
#include "field/radial/sounding.h"
#include "solid/shapes.h"

#include <scree/radial.h>

#include <bit>
#include <utility>

namespace scree::radial {
namespace {

constexpr std::size_t samples_per_crumb = 24;

} // namespace

Lump RadialMatter::lump(MaterialId material) const {
    Lump whole{.material = material};
    for (const Slot& slot : slots_) {
        whole.volume += slot.volume;
        whole.bounds = merged(whole.bounds, slot.bounds);
    }
    return whole;
}

Result<> RadialMatter::build(const Field& field, float reach, const SolidContext& context) {
    const auto clearance = [&](std::span<const Vec3> points, std::span<float> values) {
        return field.evaluate(points, values, {}, context.scalar);
    };
    for (int id = 0; id < 6 * across_ * across_; ++id) {
        Panel panel(id, across_);
        panel.radii.fill(reach);
        SCREE_TRY(sink(panel, clearance, cell_ / 2, floor_cells * cell_));
        slots_.emplace_back(panel);
    }
    Result<Interior> interior = Interior::sample(field, cell_, context);
    SCREE_TRY(interior);
    interior_ = std::make_shared<const Interior>(std::move(*interior));
    structure.add(lump(interior_->filler()));
    remesh(context);
    forget_changes();
    return {};
}

Result<> RadialMatter::apply(const Edit& edit, const SolidContext& context, Damage& damage) {
    if (edit.operation != Operation::remove)
        return fail(ErrorCode::over_limit, "an edit with an infinite min_roof can only lower a height-map "
                                           "planet, not add to it or paint it");
    const Field tool = Field::shape(edit.shape, edit.pose);
    const auto clearance = [&](std::span<const Vec3> points, std::span<float> values) -> Result<> {
        SCREE_TRY(tool.evaluate(points, values, {}, context.scalar));
        std::ranges::transform(values, values.begin(), std::negate());
        if (edit.max_toughness == irresistible)
            return {};
        // Short steps, so as not to leap over a tough layer.
        for (std::size_t i = 0; i < values.size(); ++i) {
            const Material& material = context.materials[interior_->material_at(points[i])];
            values[i] = material.toughness > edit.max_toughness ? 0 : std::min(values[i], cell_);
        }
        return {};
    };

    const Box reach = bounds_of(edit.shape, edit.pose);
    std::vector<std::pair<std::size_t, Slot>> drafts;
    std::vector<Vec3> crumbs;
    for (std::size_t id = 0; id < slots_.size(); ++id) {
        if (!overlaps(slots_[id].bounds, reach))
            continue;
        const Panel& before = *slots_[id].panel;
        Panel panel = before;
        const auto moved = sink(panel, clearance, cell_ / 2, floor_cells * cell_);
        SCREE_TRY(moved);
        for (const int sample : *moved)
            panel.lowered.set(sample);
        for (std::size_t i = 0; i < moved->size(); i += samples_per_crumb)
            crumbs.push_back(to_float((before.point((*moved)[i]) + panel.point((*moved)[i])) / 2));
        if (!moved->empty())
            drafts.emplace_back(id, panel);
    }
    if (drafts.empty())
        return {};

    for (auto& [id, slot] : drafts)
        slots_[id] = std::move(slot);
    const Lump before = structure.lump(the_lump);
    structure.update(the_lump, lump(before.material));
    record(damage, before.material, before.volume.size - structure.lump(the_lump).volume.size);
    for (std::size_t i = 0; i < crumbs.size() && damage.crumbs.size() < max_crumbs; ++i)
        damage.crumbs.push_back(
            {.position = to_double(crumbs[i]), .size = cell_, .material = interior_->material_at(crumbs[i])});
    return {};
}

void RadialMatter::remesh(const SolidContext& /*context*/) {
    for (PartId id = 0; id < slots_.size(); ++id) {
        if (!std::exchange(slots_[id].stale, false))
            continue;
        Mesh mesh = slots_[id].panel->mesh();
        for (std::size_t i = 0; i < mesh.facets.size(); ++i) {
            const auto corner = [&](int k) { return mesh.vertices[mesh.indices[3 * i + k]].position; };
            const Vec3 middle = (corner(0) + corner(1) + corner(2)) / 3;
            // The nearest sample could lie under a thin top layer.
            const float lift = mesh.facets[i].broken ? 0 : cell_ / 2;
            mesh.facets[i].material = interior_->material_at(middle + normalized(middle) * lift);
        }
        set_part(id, std::move(mesh));
    }
}

/// There is but one lump, so all of it goes.
std::shared_ptr<Matter> RadialMatter::extract(std::span<const LumpId> /*lumps*/,
                                              const SolidContext& /*context*/) {
    std::shared_ptr<Matter> all = clone();
    for (PartId id = 0; id < slots_.size(); ++id)
        set_part(id, {});
    slots_.clear();
    structure.remove(the_lump);
    return all;
}

RadialMatter::Overhead RadialMatter::overhead(DVec3 point) const {
    const DVec3 way = point == DVec3{} ? DVec3{0, 1, 0} : point;
    const auto [id, triangle] = bearing_of(way, across_);
    const Panel& panel = *slots_[id].panel;
    const DVec3 corner = panel.point(triangle[0]);
    const DVec3 normal =
        normalized(cross(panel.point(triangle[1]) - corner, panel.point(triangle[2]) - corner));
    return {dot(point - corner, normal), way * (dot(corner, normal) / dot(way, normal)),
            std::ranges::any_of(triangle, [&](int sample) { return panel.lowered[sample]; })};
}

LumpId RadialMatter::lump_at(DVec3 point) const {
    return !slots_.empty() && contains(structure.lump(the_lump).bounds, point) && overhead(point).height <= 0
               ? the_lump
               : no_lump;
}

/// A pyramid from the centre to each quarter of the panel.
void RadialMatter::append_hulls(PartId part, Hulls& out) const {
    constexpr int half = Panel::cells / 2;
    constexpr int stride = half / 2;
    for (int quarter = 0; quarter < 4 && part < slots_.size(); ++quarter) {
        out.points.emplace_back();
        for (int row = 0; row <= half; row += stride)
            for (int column = 0; column <= half; column += stride)
                out.points.push_back(to_float(slots_[part].panel->point(
                    Panel::sample_at(quarter % 2 * half + column, quarter / 2 * half + row))));
        out.ends.push_back(static_cast<std::uint32_t>(out.points.size()));
    }
}

void RadialMatter::hash(Hasher& hasher) const {
    for (const Slot& slot : slots_)
        for (const float radius : slot.panel->radii)
            hasher.add(std::bit_cast<std::uint32_t>(radius));
}

} // namespace scree::radial

namespace scree {

Result<Solid> radial_solid(const RadialDef& def, const SolidContext& context) {
    using radial::Panel;
    FieldChecker check;
    check.range("cell", def.cell, 1e-4, 1e4, "m");
    SCREE_TRY(check.result());
    std::array<float, 1> at_center{};
    SCREE_TRY(def.field.evaluate(std::array{Vec3{}}, at_center, {}, context.scalar));
    const std::optional<Box> bounds = def.field.bounds();
    if (!bounds || !(at_center[0] < 0))
        return fail(ErrorCode::invalid_value,
                    "a height-map planet's field must have bounds, and the origin must be inside it");

    const auto [low, high] = *bounds;
    const double radius = std::max({-low.x, -low.y, -low.z, high.x, high.y, high.z});
    const double across = std::ceil(2 * radius / def.cell / Panel::cells);
    if (across > radial::max_across)
        return fail(ErrorCode::over_limit,
                    "cell is too small for a height-map planet of this size: {:.3g} m fits",
                    2.02 * radius / (radial::max_across * Panel::cells));
    auto matter = std::make_shared<radial::RadialMatter>(def.cell, static_cast<int>(across));
    SCREE_TRY(matter->build(def.field, static_cast<float>(radius * std::numbers::sqrt3) + def.cell, context));
    return as_solid(std::move(matter));
}

} // namespace scree
