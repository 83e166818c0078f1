#include "world/anchoring.h"

#include "ground/cave_view.h"
#include "ground/ground_access.h"
#include "ground/outer_surface.h"
#include "solid/hits.h"
#include "solid/shapes.h"

namespace scree {
namespace {

/// m. Surfaces that are this close are touching.
constexpr double gap = 0.02;

/// A triangle after any of a box's six sides have cut it.
struct Outline {
    std::array<DVec3, 9> corners;
    int count;

    /// Keeps what lies where `side` is at most 0, taking that to be linear between the corners.
    template <class Side>
    Outline clipped(const Side& side) const {
        Outline kept{{}, 0};
        std::array<double, 9> sides{};
        std::transform(corners.begin(), corners.begin() + count, sides.begin(), side);
        for (int i = 0; i < count && kept.count < 8; ++i) {
            const int next = (i + 1) % count;
            if (sides[i] <= 0)
                kept.corners[kept.count++] = corners[i];
            if ((sides[i] <= 0) != (sides[next] <= 0))
                kept.corners[kept.count++] =
                    corners[i] + (corners[next] - corners[i]) * (sides[i] / (sides[i] - sides[next]));
        }
        return kept;
    }

    Outline clipped(const Box& box) const {
        Outline kept = *this;
        for (const auto axis : {&DVec3::x, &DVec3::y, &DVec3::z})
            kept = kept.clipped([&](DVec3 p) { return box.min.*axis - p.*axis; }).clipped([&](DVec3 p) {
                return p.*axis - box.max.*axis;
            });
        return kept;
    }

    template <class Contact>
    void add_to(Contact& contact) const {
        for (int i = 2; i < count; ++i)
            contact.add(corners[0], corners[i - 1], corners[i]);
    }
};

Box bounds_of(const std::array<DVec3, 3>& t) {
    return merged(merged({t[0], t[0]}, {t[1], t[1]}), {t[2], t[2]});
}

/// Halves a triangle until no side is longer than `size`, or it is in 4,096 bits, and leaves out those that
/// are not `wanted`.
template <class Wanted, class Visit>
void subdivide(std::array<DVec3, 3> t, double size, const Wanted& wanted, const Visit& visit, int depth = 0) {
    if (!wanted(t))
        return;
    for (int turn = 0; turn < 2 && length(t[1] - t[0]) < std::max(length(t[2] - t[1]), length(t[0] - t[2]));
         ++turn)
        t = {t[1], t[2], t[0]};
    if (depth == 12 || length(t[1] - t[0]) <= size) {
        visit(t);
        return;
    }
    const DVec3 middle = (t[0] + t[1]) / 2;
    subdivide({t[0], middle, t[2]}, size, wanted, visit, depth + 1);
    subdivide({middle, t[1], t[2]}, size, wanted, visit, depth + 1);
}

/// The anchor of a lump that lies wholly in a box, or has one wholly within it.
std::optional<Anchor> embedded_anchor(const PlacedSolid& placed, LumpId id) {
    const Box& bounds = placed.matter().structure.lump(id).bounds;
    for (const Box& box : placed.supports.boxes) {
        const bool in_box = contains(box, bounds.min) && contains(box, bounds.max);
        const bool round_box = contains(bounds, box.min) && contains(bounds, box.max) &&
                               placed.matter().lump_at((box.min + box.max) / 2) == id;
        if (!in_box && !round_box)
            continue;
        const Box& inner = in_box ? bounds : box;
        const DVec3 side = inner.max - inner.min;
        const double area = side.x * side.y + side.y * side.z + side.z * side.x;
        return Anchor{id, Joint::of(Moments::box(inner) * (area / (side.x * side.y * side.z)), {0, -1, 0}),
                      true};
    }
    return std::nullopt;
}

/// What a blast has broken off does not stand where it was, even if it touches the ground.
bool is_blasted(const PlacedSolid& placed, const Lump& lump) {
    return std::ranges::any_of(placed.blasts, [&](const LandedHit& blast) {
        return blast.hit.pattern == Pattern::shatter && placed.matter().method() == Method::convex &&
               distance_from_path(blast.hit, lump.volume.centroid()) < blast.hit.radius;
    });
}

} // namespace

void AnchorSurvey::Contact::add(DVec3 a, DVec3 b, DVec3 c) {
    area += Moments::triangle(a, b, c);
    facing = facing + cross(b - a, c - a) / 2;
}

void AnchorSurvey::measure_ground(PlacedSolid& placed) const {
    const Pose& pose = placed.state.pose;
    Supports& supports = placed.supports;
    const DVec3 middle = from_local(pose, (placed.bounds.min + placed.bounds.max) / 2);
    supports.up = rotate(inverse(pose.rotation), ground_->up(middle));
    supports.ground_top = -std::numeric_limits<double>::infinity();
    const std::optional<Chart> chart = supports.ground ? ground_->chart_at(middle) : std::nullopt;
    if (!chart)
        return;

    constexpr int steps = 16;
    const Box box = scree::bounds_of(placed.bounds, to_local(chart->frame, pose));
    const DVec3 step = (box.max - box.min) / steps;
    for (int i = 0; i <= steps; ++i) {
        for (int k = 0; k <= steps; ++k) {
            const DVec3 point = from_local(chart->frame, box.min + DVec3{step.x * i, 0, step.z * k});
            // Between the samples it may be higher.
            if (const std::optional<Surface> surface = outer_surface_at(*ground_, point))
                supports.ground_top =
                    std::max(supports.ground_top, dot(to_local(pose, surface->position), supports.up) +
                                                      std::max(step.x, step.z) / 2 + gap);
        }
    }
}

bool AnchorSurvey::may_touch(const PlacedSolid& placed, const Lump& lump) const {
    const Supports& supports = placed.supports;
    const Box in_world = expanded(scree::bounds_of(lump.bounds, placed.state.pose), gap);
    const auto near = [&](SolidId id) {
        return table_->find(id) != nullptr && overlaps(table_->bounds(id), in_world);
    };
    const DVec3 up = supports.up;
    const Box& own = lump.bounds;
    const DVec3 lowest{up.x > 0 ? own.min.x : own.max.x, up.y > 0 ? own.min.y : own.max.y,
                       up.z > 0 ? own.min.z : own.max.z};
    return dot(lowest, up) <= supports.ground_top || std::ranges::any_of(supports.solids, near) ||
           std::ranges::any_of(supports.boxes, [&](const Box& box) { return overlaps(box, lump.bounds); });
}

void AnchorSurvey::touch_ground(const PlacedSolid& placed, const Triangle& triangle, Contact& contact) const {
    const Pose& pose = placed.state.pose;
    const DVec3 up = placed.supports.up;
    const DVec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    if (dot(normal, up) >= -0.1 * length(normal))
        return;
    const auto low_enough = [&](const Triangle& t) {
        return std::min({dot(t[0], up), dot(t[1], up), dot(t[2], up)}) <= placed.supports.ground_top;
    };
    const HeightField& field = field_of(*ground_);
    const bool by_cave =
        has_caves(field) && field.caves->has_air(scree::bounds_of(expanded(bounds_of(triangle), gap), pose));
    const auto clearance = [&](DVec3 local) {
        const DVec3 point = from_local(pose, local);
        const std::optional<Surface> surface = ground_->surface_at(point);
        const double above = surface ? dot(point - surface->position, ground_->up(point)) - gap : 1;
        // It leaps at a cave's wall, and all that is known is that the leap lies between two corners.
        return by_cave ? std::clamp(above, -gap, gap) : above;
    };
    subdivide(triangle, by_cave ? 0.5 : 1, low_enough,
              [&](const Triangle& t) { Outline{{t[0], t[1], t[2]}, 3}.clipped(clearance).add_to(contact); });
}

void AnchorSurvey::touch_solids(const PlacedSolid& placed, const Triangle& triangle, Contact& contact) const {
    const DVec3 normal = cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
    for (const SolidId id : placed.supports.solids) {
        const PlacedSolid* other = table_->find(id);
        if (other == nullptr || other->state.loose || length(normal) == 0)
            continue;
        const Pose relative = to_local(other->state.pose, placed.state.pose);
        const auto near = [&](const Triangle& t) {
            return overlaps(scree::bounds_of(expanded(bounds_of(t), gap), relative), other->bounds);
        };
        subdivide(triangle, 0.25, near, [&](const Triangle& t) {
            if (!other->state.solid.contains(
                    from_local(relative, (t[0] + t[1] + t[2]) / 3 + normalized(normal) * gap)))
                return;
            contact.add(t[0], t[1], t[2]);
            contact.clamped = true;
            contact.on = id;
        });
    }
}

/// The contacts are those of one part, in order of lump.
void AnchorSurvey::survey_part(const PlacedSolid& placed, std::span<Contact> contacts) const {
    const std::span<const Part> parts = placed.state.solid.parts();
    const Mesh* mesh = contacts[0].part < parts.size() ? parts[contacts[0].part].mesh.get() : nullptr;
    for (std::size_t i = 0; mesh != nullptr && i < mesh->facets.size(); ++i) {
        const auto contact = std::ranges::lower_bound(contacts, mesh->facets[i].lump, {}, &Contact::lump);
        if (contact == contacts.end() || contact->lump != mesh->facets[i].lump)
            continue;
        const auto corner = [&](std::size_t k) {
            return to_double(mesh->vertices[mesh->indices[3 * i + k]].position);
        };
        const Triangle triangle{corner(0), corner(1), corner(2)};
        for (const Box& box : placed.supports.boxes) {
            if (!overlaps(box, bounds_of(triangle)))
                continue;
            const double before = contact->area.size;
            Outline{{triangle[0], triangle[1], triangle[2]}, 3}.clipped(box).add_to(*contact);
            contact->clamped |= contact->area.size > before;
        }
        if (placed.supports.ground)
            touch_ground(placed, triangle, *contact);
        touch_solids(placed, triangle, *contact);
    }
}

bool AnchorSurvey::is_buried(const PlacedSolid& placed, std::span<const LumpId> lumps) const {
    constexpr double depth = 1; // m
    if (!placed.supports.ground)
        return false;
    const Structure& structure = placed.matter().structure;
    Moments volume;
    for (const LumpId lump : lumps)
        if (structure.alive(lump))
            volume += structure.lump(lump).volume;
    const DVec3 center = from_local(placed.state.pose, volume.centroid());
    return ground_->contains(center) && ground_->contains(center + ground_->up(center) * depth);
}

bool AnchorSurvey::survey(PlacedSolid& placed, std::span<const LumpId> lumps) {
    const Structure& structure = placed.matter().structure;
    contacts_.clear();
    former_areas_.clear();
    const std::size_t former_count = placed.anchors.all().size();
    for (const LumpId id : lumps) {
        if (placed.anchors.has(id))
            former_areas_.emplace_back(id, placed.anchors.of(id).joint.area);
        placed.anchors.drop(id);
        if (!structure.alive(id) || !may_touch(placed, structure.lump(id)) ||
            is_blasted(placed, structure.lump(id)))
            continue;
        if (const std::optional<Anchor> anchor = embedded_anchor(placed, id))
            placed.anchors.add(*anchor);
        else
            contacts_.push_back({id, structure.lump(id).part});
    }

    std::ranges::sort(contacts_, {}, [](const Contact& c) { return std::pair(c.part, c.lump); });
    for (auto first = contacts_.begin(); first != contacts_.end();) {
        const auto last = std::ranges::upper_bound(first, contacts_.end(), first->part, {}, &Contact::part);
        survey_part(placed, {first, last});
        first = last;
    }
    for (const Contact& contact : contacts_) {
        if (!(contact.area.size > 1e-8))
            continue;
        const DVec3 normal =
            length(contact.facing) > 1e-3 * contact.area.size ? normalized(contact.facing) : DVec3{0, -1, 0};
        placed.anchors.add(
            {contact.lump, Joint::of(contact.area, to_float(normal)), contact.clamped, contact.on});
    }

    bool changed = placed.anchors.all().size() != former_count;
    for (const auto& [id, area] : former_areas_) {
        if (!placed.anchors.has(id))
            placed.torn.push_back(id);
        changed |=
            !placed.anchors.has(id) || std::abs(placed.anchors.of(id).joint.area - area) > 0.01f * area;
    }
    return changed;
}

} // namespace scree
