#include "solid/hits.h"

#include "core/fail.h"
#include "core/field_checker.h"
#include "core/trig.h"
#include "solid/recast.h"
#include "solid/shapes.h"

namespace scree {
namespace {

constexpr double world_reach = 1e11; // m
constexpr float min_radius = 1e-4f, max_radius = 1e5f;

double distance_to(const Box& box, DVec3 p) {
    return length(p - DVec3{std::clamp(p.x, box.min.x, box.max.x), std::clamp(p.y, box.min.y, box.max.y),
                            std::clamp(p.z, box.min.z, box.max.z)});
}

/// Spreads from the lump that was struck, so it costs what it breaks.
void crack_bonds(Matter& matter, const Hit& hit) {
    Structure& structure = matter.structure;
    std::vector<LumpId> reached{lump_near(matter, hit.position, hit.direction)};
    if (reached[0] == no_lump)
        return;
    std::vector<bool> seen(structure.lump_end());
    seen[reached[0]] = true;
    for (std::size_t i = 0; i < reached.size(); ++i) {
        for (const Link& link : structure.links(reached[i])) {
            const Bond& bond = structure.bond(link.bond);
            if (!bond.cracked && length(to_double(bond.joint.center) - hit.position) <= hit.radius)
                structure.crack(link.bond);
            if (!seen[link.other] &&
                distance_to(structure.lump(link.other).bounds, hit.position) <= hit.radius) {
                seen[link.other] = true;
                reached.push_back(link.other);
            }
        }
    }
}

void scatter(std::span<Crumb> crumbs, const Hit& hit) {
    Hasher random;
    random.add(hit.seed);
    for (Crumb& crumb : crumbs) {
        const auto share = static_cast<float>(random.add(1).value() >> 40) * 0x1p-24f;
        crumb.velocity = throw_from(hit, crumb.position, false) * (0.5f + 1.5f * share);
    }
}

/// The edits that make up a hit, for matter that has no way of its own.
std::array<std::optional<Edit>, 2> removals_of(const Hit& hit, float kerf) {
    const float radius = hit.radius;
    const Quat along_z = facing(hit.direction);
    const Quat along_y = along_z * axis_angle({1, 0, 0}, std::numbers::pi / 2);
    const float half_path = (hit.depth - radius) / 2;
    const DVec3 middle = hit.position + to_double(hit.direction) * half_path;
    const auto remove = [&](const Shape& shape, const Pose& pose) {
        return Edit{.shape = shape, .pose = pose, .max_toughness = hit.max_toughness};
    };

    switch (hit.pattern) {
    case Pattern::punch: {
        const Cuboid square{{radius, radius, radius + half_path}};
        return {remove(square, {middle, along_z}),
                remove(square, {middle, along_z * axis_angle({0, 0, 1}, std::numbers::pi / 4)})};
    }
    case Pattern::shatter:
        if (half_path > 0)
            return {remove(Capsule{radius, half_path}, {middle, along_y})};
        [[fallthrough]];
    case Pattern::ball: return {remove(Sphere{radius}, {hit.position})};
    case Pattern::slice: return {remove(Cylinder{radius, kerf / 2}, {hit.position, along_y})};
    case Pattern::crack: break;
    }
    return {};
}

} // namespace

Result<> check_pose(const Pose& pose, std::string_view name, double max_distance) {
    const auto [x, y, z, w] = pose.rotation;
    if (!(length(pose.position) <= max_distance))
        return fail(ErrorCode::invalid_value, "{}.position must be finite, and within {:g} m", name,
                    max_distance);
    if (!(std::abs(x * x + y * y + z * z + w * w - 1) < 0.01f))
        return fail(ErrorCode::invalid_value, "{}.rotation must be a quaternion of length 1, with no NaN",
                    name);
    return {};
}

Result<> check(const Edit& edit) {
    SCREE_TRY(check_pose(edit.pose, "edit.pose", 2 * world_reach));
    FieldChecker check;
    check.require(edit.operation <= Operation::paint, "edit.operation", "must be remove, add or paint");
    check.range("edit.max_toughness", edit.max_toughness, 0, irresistible, "J/m³");
    check.range("edit.min_roof", edit.min_roof, 0, irresistible, "m");
    SCREE_TRY(check.result());
    return check_shape(edit.shape, "edit.shape");
}

Result<> check(const Hit& hit) {
    FieldChecker check;
    for (const double coordinate : {hit.position.x, hit.position.y, hit.position.z})
        check.range("hit.position", coordinate, -world_reach, world_reach, "m");
    check.require(is_finite(hit.direction) && length(to_double(hit.direction)) > 0, "hit.direction",
                  "must be finite, and not zero");
    check.require(hit.pattern <= Pattern::crack, "hit.pattern", "is not one of the patterns");
    if (hit.radius == 0)
        check.range("hit.energy", hit.energy, 1e-6, 1e18, "J");
    else
        check.range("hit.radius", hit.radius, min_radius, max_radius, "m");
    check.range("hit.depth", hit.depth, 0, max_radius, "m");
    check.range("hit.max_toughness", hit.max_toughness, 0, irresistible, "J/m³");
    check.range("hit.kick", hit.kick, 0, 1000, "m/s");
    return check.result();
}

LumpId lump_near(const Matter& matter, DVec3 point, Vec3 direction) {
    for (const double ahead : {0.005, 0.03, 0.1})
        if (const LumpId lump = matter.lump_at(point + to_double(direction) * ahead); lump != no_lump)
            return lump;
    const std::span<const Part> parts = matter.parts();
    const auto part = std::ranges::min_element(parts, {}, [&](const Part& each) {
        return each.mesh ? distance_to(each.bounds, point) : std::numeric_limits<double>::infinity();
    });
    if (part == parts.end() || !part->mesh)
        return no_lump;
    // Between a change and its meshes, a facet may name a lump that has gone.
    LumpId nearest = no_lump;
    double least = std::numeric_limits<double>::infinity();
    for (LumpId last = no_lump; const Facet& facet : part->mesh->facets) {
        if (std::exchange(last, facet.lump) == facet.lump || !matter.structure.alive(facet.lump))
            continue;
        if (const double distance = distance_to(matter.structure.lump(facet.lump).bounds, point);
            distance < least) {
            least = distance;
            nearest = facet.lump;
        }
    }
    return nearest;
}

Hit sized(Hit hit, float toughness) {
    hit.direction = to_float(normalized(to_double(hit.direction)));
    if (hit.radius == 0) {
        // It lands on a surface, so what it pays for is half a ball.
        const double radius = power(hit.energy / toughness * 1.5 / std::numbers::pi, 1.0 / 3);
        hit.radius = std::clamp(static_cast<float>(radius), min_radius, max_radius);
    }
    if (hit.depth == 0)
        hit.depth = hit.radius;
    return hit;
}

Hit sized(const Hit& hit, const Matter& matter, Materials materials) {
    const LumpId lump = hit.radius == 0 ? lump_near(matter, hit.position, sized(hit, 1).direction) : no_lump;
    return sized(hit, lump == no_lump ? Material{}.toughness
                                      : materials[matter.structure.lump(lump).material].toughness);
}

Box reach_of(const Hit& hit) {
    const Box point{hit.position, hit.position};
    const DVec3 end = hit.position + to_double(hit.direction) * hit.depth;
    if (hit.pattern == Pattern::punch || hit.pattern == Pattern::shatter)
        return expanded(merged(point, {end, end}), hit.radius * std::numbers::sqrt3);
    return expanded(point, hit.radius);
}

double distance_from_path(const Hit& hit, DVec3 point) {
    const DVec3 way = to_double(hit.direction);
    const double along =
        std::clamp<double>(dot(point - hit.position, way), 0, std::max(0.0f, hit.depth - hit.radius));
    return length(point - hit.position - way * along);
}

Vec3 throw_from(const Hit& hit, DVec3 point, bool through) {
    const Vec3 offset = to_float(point - hit.position);
    const Vec3 sideways = offset - hit.direction * dot(offset, hit.direction);
    const Vec3 spread = sideways * (0.6f / std::max(hit.radius, length(sideways)));
    return (hit.direction * (through ? 1.0f : -1.0f) + spread) * hit.kick;
}

Result<> strike(Matter& matter, const Edit& edit, const SolidContext& context, Damage& damage) {
    const std::size_t first = damage.crumbs.size();
    const Result<> done = matter.apply(edit, context, damage);
    matter.structure.end_edit();
    if (damage.crumbs.size() > first) {
        const Box box = bounds_of(edit.shape, edit.pose);
        const auto radius = static_cast<float>(length(box.max - box.min) / 3);
        scatter(std::span(damage.crumbs).subspan(first),
                {.position = edit.pose.position, .radius = radius, .kick = 1});
    }
    return done;
}

Result<> strike(Matter& matter, const Hit& hit, const SolidContext& context, Damage& damage) {
    const std::size_t first = damage.crumbs.size();
    const Result<> done = matter.apply(hit, context, damage);
    matter.structure.end_edit();
    scatter(std::span(damage.crumbs).subspan(first), hit);
    return done;
}

std::shared_ptr<Matter> detach(Matter& matter, std::span<const LumpId> lumps, const SolidContext& context) {
    std::shared_ptr<Matter> piece = matter.extract(lumps, context);
    matter.structure.end_edit();
    piece->remesh(context);
    piece->forget_changes();
    return piece;
}

Result<> Matter::apply(const Hit& hit, const SolidContext& context, Damage& damage) {
    if (hit.pattern == Pattern::crack)
        crack_bonds(*this, hit);
    for (const std::optional<Edit>& edit : removals_of(hit, kerf())) {
        if (!edit)
            break;
        const Result<> done = apply(*edit, context, damage);
        structure.end_edit();
        SCREE_TRY(done);
    }
    return {};
}

std::optional<Solid> recast(const Solid& solid, const Edit& edit, const SolidContext& context,
                            Damage& damage) {
    std::shared_ptr<Matter> matter = matter_of(solid)->recast_for(edit, context);
    if (!matter)
        return std::nullopt;
    Solid renewed = as_solid(std::move(matter));
    const double gain = renewed.volume() - solid.volume();
    record(damage, matter_of(solid)->structure.lump(0).material, std::max(-gain, 0.0), std::max(gain, 0.0));
    return renewed;
}

std::optional<Solid> recast(const Solid& solid, const Hit& hit, const SolidContext& context, Damage& damage) {
    if (solid.method() != Method::height_map) // No other kind ever needs it.
        return std::nullopt;
    for (const std::optional<Edit>& edit : removals_of(hit, matter_of(solid)->kerf()))
        if (auto renewed = edit ? recast(solid, *edit, context, damage) : std::nullopt)
            return renewed;
    return std::nullopt;
}

} // namespace scree
