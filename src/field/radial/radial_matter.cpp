// The solid behind `radial_solid`: one lump, which has a part for each panel.
#include <scree/radial.h>

#include "core/fail.h"
#include "core/field_checker.h"
#include "field/radial/sounding.h"
#include "solid/matter.h"
#include "solid/shapes.h"

#include <bit>
#include <utility>

namespace scree::radial {
namespace {

constexpr int max_across = 32;      // Panels along an edge of the cube.
constexpr float floor_cells = 0.5f; // How near the surface may come to the centre.
constexpr LumpId the_lump = 0;
constexpr std::size_t samples_per_crumb = 24;

class RadialMatter final : public Matter {
public:
    RadialMatter(const RadialDef& def, int across) : field_(def.field), cell_(def.cell), across_(across) {}

    /// The field lies within `reach` of the centre.
    Result<> build(float reach, const SolidContext& context);

    Method method() const override { return Method::height_map; }
    std::shared_ptr<Matter> clone() const override { return std::make_shared<RadialMatter>(*this); }

    using Matter::apply;
    Result<> apply(const Edit& edit, const SolidContext& context, Damage& damage) override;
    void remesh(const SolidContext& context) override;
    std::shared_ptr<Matter> extract(std::span<const LumpId> lumps, const SolidContext& context) override;

    LumpId lump_at(DVec3 point) const override;
    void append_hulls(PartId part, Hulls& out) const override;

    float kerf() const override { return 2 * cell_; }
    std::size_t bytes() const override { return slots_.size() * (sizeof(Slot) + sizeof(Panel)); }
    void hash(Hasher& hasher) const override;

private:
    struct Slot {
        std::shared_ptr<const Panel> panel; // Copies of the solid share it.
        Box bounds;
        Moments volume;
        bool stale = true;

        explicit Slot(const Panel& from)
            : panel(std::make_shared<Panel>(from)), bounds(from.bounds()), volume(from.volume()) {}
    };

    std::vector<MaterialId> materials_at(std::span<const Vec3> points, const SolidContext& context) const;
    Lump lump(MaterialId material) const;

    Field field_;
    float cell_;
    int across_;
    std::vector<Slot> slots_;
};

std::vector<MaterialId> RadialMatter::materials_at(std::span<const Vec3> points,
                                                   const SolidContext& context) const {
    std::vector<float> values(points.size());
    std::vector<MaterialId> materials(points.size());
    // A function that has begun to give NaN spoils only the colour.
    if (!field_.evaluate(points, values, materials, context.scalar))
        std::ranges::fill(materials, MaterialId{0});
    return materials;
}

Lump RadialMatter::lump(MaterialId material) const {
    Lump whole{.material = material};
    for (const Slot& slot : slots_) {
        whole.volume += slot.volume;
        whole.bounds = merged(whole.bounds, slot.bounds);
    }
    return whole;
}

Result<> RadialMatter::build(float reach, const SolidContext& context) {
    const auto clearance = [&](std::span<const Vec3> points, std::span<float> values) {
        return field_.evaluate(points, values, {}, context.scalar);
    };
    std::vector<Vec3> inner;
    for (int id = 0; id < 6 * across_ * across_; ++id) {
        Panel panel(id, across_);
        panel.radii.fill(reach);
        SCREE_TRY(sink(panel, clearance, cell_ / 2, floor_cells * cell_));
        slots_.emplace_back(panel);
        // These radii lie in the middles of four shells of equal volume.
        for (const double share : {0.5, 0.72, 0.855, 0.956})
            inner.push_back(to_float(panel.point(Panel::samples / 2) * share));
    }
    std::vector<MaterialId> found = materials_at(inner, context);
    std::ranges::sort(found);
    structure.add(lump(*std::ranges::max_element(
        found, {}, [&](MaterialId id) { return std::ranges::equal_range(found, id).size(); })));
    remesh(context);
    forget_changes();
    return {};
}

Result<> RadialMatter::apply(const Edit& edit, const SolidContext& context, Damage& damage) {
    if (edit.operation != Operation::remove)
        return fail(ErrorCode::over_limit,
                    "a height-map planet can only be lowered, not added to or painted");
    const Field tool = Field::shape(edit.shape, edit.pose);
    const auto clearance = [&](std::span<const Vec3> points, std::span<float> values) -> Result<> {
        SCREE_TRY(tool.evaluate(points, values, {}, context.scalar));
        std::ranges::transform(values, values.begin(), std::negate());
        if (edit.strength == irresistible)
            return {};
        // Short steps, so as not to leap over a tough layer.
        const std::vector<MaterialId> materials = materials_at(points, context);
        for (std::size_t i = 0; i < values.size(); ++i)
            values[i] =
                context.materials[materials[i]].toughness > edit.strength ? 0 : std::min(values[i], cell_);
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
    const std::vector<MaterialId> materials = materials_at(crumbs, context);
    for (std::size_t i = 0; i < crumbs.size() && damage.crumbs.size() < max_crumbs; ++i)
        damage.crumbs.push_back({.position = to_double(crumbs[i]), .size = cell_, .material = materials[i]});
    return {};
}

void RadialMatter::remesh(const SolidContext& context) {
    for (PartId id = 0; id < slots_.size(); ++id) {
        if (!std::exchange(slots_[id].stale, false))
            continue;
        Mesh mesh = slots_[id].panel->mesh();
        std::vector<Vec3> middles(mesh.facets.size());
        for (std::size_t i = 0; i < mesh.indices.size(); ++i)
            middles[i / 3] = middles[i / 3] + mesh.vertices[mesh.indices[i]].position / 3;
        const std::vector<MaterialId> materials = materials_at(middles, context);
        for (std::size_t i = 0; i < materials.size(); ++i)
            mesh.facets[i].material = materials[i];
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

LumpId RadialMatter::lump_at(DVec3 point) const {
    if (slots_.empty() || !contains(structure.lump(the_lump).bounds, point))
        return no_lump;
    if (point == DVec3{})
        return the_lump;
    const auto [id, triangle] = bearing_of(point, across_);
    const Panel& panel = *slots_[id].panel;
    const DVec3 corner = panel.point(triangle[0]);
    const DVec3 normal = cross(panel.point(triangle[1]) - corner, panel.point(triangle[2]) - corner);
    return dot(point - corner, normal) <= 0 ? the_lump : no_lump;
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

} // namespace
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
    auto matter = std::make_shared<radial::RadialMatter>(def, static_cast<int>(across));
    SCREE_TRY(matter->build(static_cast<float>(radius * std::numbers::sqrt3) + def.cell, context));
    return Solid(std::move(matter));
}

} // namespace scree
