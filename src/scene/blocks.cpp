#include "scene/blocks.h"

#include "core/fail.h"
#include "core/trig.h"
#include "scene/brush.h"
#include "scene/placement.h"
#include "solid/shapes.h"

#include <scree/convex.h>

#include <deque>

namespace scree {
namespace {

/// Where each copy of a block is within its group.
std::vector<Pose> copies_of(const BlockDef& block) {
    std::vector<Pose> copies{{to_double(block.position), rotation_of(block.rotation)}};
    for (const Repeat& repeat : block.repeat) {
        const std::size_t count = copies.size();
        for (int n = 1; n < repeat.count; ++n) {
            const Pose turn{{}, axis_angle({0, 1, 0}, radians<double>(repeat.turn) * n)};
            for (std::size_t i = 0; i < count; ++i)
                copies.push_back(from_local(
                    turn, Pose{copies[i].position + to_double(repeat.step) * n, copies[i].rotation}));
        }
    }
    return copies;
}

Result<> place(std::span<const BlockDef> blocks, const PlacedBlock& group, MaterialShelf& materials,
               std::vector<PlacedBlock>& out) {
    for (const BlockDef& block : blocks) {
        const auto material = block.material.empty() ? group.material : materials.named(block.material);
        SCREE_TRY(material);
        for (const Pose& copy : copies_of(block)) {
            const PlacedBlock placed{&block, from_local(group.pose, copy), *material,
                                     block.dice.value_or(group.dice), block.cut || group.cut};
            if (block.blocks.empty())
                out.push_back(placed);
            SCREE_TRY(place(block.blocks, placed, materials, out));
        }
    }
    return {};
}

/// In its own frame.
std::vector<Vec3> corners_of(const BlockDef& block) {
    std::vector<Vec3> corners;
    switch (block.shape) {
    case BlockShape::box:
        for (const float x : {-0.5f, 0.5f})
            for (const float y : {-0.5f, 0.5f})
                for (const float z : {-0.5f, 0.5f})
                    corners.push_back({x * block.size.x, y * block.size.y, z * block.size.z});
        break;
    case BlockShape::cylinder:
        for (int i = 0; i < block.sides; ++i) {
            const SinCos way = sin_cos(radians(360.0) * (i + 0.5) / block.sides);
            for (const double y : {-0.5, 0.5})
                corners.push_back(
                    to_float({way.sin * block.radius, y * block.height, way.cos * block.radius}));
        }
        break;
    case BlockShape::sphere:
        for (const Vertex& vertex : mesh_of(Sphere{block.radius}).vertices)
            corners.push_back(vertex.position);
        break;
    case BlockShape::hull: return block.points;
    }
    return corners;
}

/// A block's shape as a brush in another block's frame.
Brush brush_of(const PlacedBlock& block, const Pose& frame) {
    std::vector<DVec3> points;
    for (const Vec3 corner : corners_of(*block.def))
        points.push_back(&frame == &block.pose ? to_double(corner)
                                               : to_local(frame, from_local(block.pose, to_double(corner))));
    return Brush(points);
}

/// Finds the cuts that may reach a block.
class Cuts {
public:
    explicit Cuts(std::span<const PlacedBlock> blocks) : blocks_(blocks) {
        for (std::size_t i = 0; i < blocks.size(); ++i) {
            bounds_.push_back(bounds_of(ConvexHull{corners_of(*blocks[i].def)}, blocks[i].pose));
            if (blocks[i].cut)
                cuts_.push_back(i);
        }
    }

    std::vector<const PlacedBlock*> reaching(std::size_t block) const {
        std::vector<const PlacedBlock*> found;
        for (const std::size_t cut : cuts_)
            if (cut > block && overlaps(bounds_[cut], bounds_[block]))
                found.push_back(&blocks_[cut]);
        return found;
    }

private:
    std::span<const PlacedBlock> blocks_;
    std::vector<Box> bounds_;
    std::vector<std::size_t> cuts_;
};

/// A `ConvexDef`, with the points that its hulls refer to.
struct Cells {
    ConvexDef def;
    std::deque<std::vector<Vec3>> points;

    void add_box(const PlacedBlock& block, const Box& box) {
        def.blocks.push_back({Cuboid{to_float((box.max - box.min) / 2)},
                              {from_local(block.pose, (box.min + box.max) / 2), block.pose.rotation},
                              block.material,
                              block.dice});
    }

    void add_hull(const PlacedBlock& block, std::vector<Vec3> corners) {
        def.blocks.push_back(
            {ConvexHull{points.emplace_back(std::move(corners))}, block.pose, block.material, block.dice});
    }

    void add_whole(const PlacedBlock& block) {
        if (const DVec3 half = to_double(block.def->size) / 2; block.def->shape == BlockShape::box)
            add_box(block, {-half, half});
        else
            add_hull(block, corners_of(*block.def));
    }

    void add_remains(const PlacedBlock& block, std::span<const PlacedBlock* const> cuts) {
        std::vector<Brush> remains{brush_of(block, block.pose)};
        for (const PlacedBlock* cut : cuts) {
            const Brush cutter = brush_of(*cut, block.pose);
            for (const Brush& brush : std::exchange(remains, {}))
                brush.subtract(cutter, remains);
        }
        for (const Brush& brush : remains) {
            std::vector<Vec3> corners(brush.corners().size());
            std::ranges::transform(brush.corners(), corners.begin(), to_float);
            if (!brush.empty() && brush.is_box())
                add_box(block, brush.bounds());
            else
                add_hull(block, std::move(corners));
        }
    }
};

Field field_of(const PlacedBlock& block) {
    const BlockDef& def = *block.def;
    if (def.shape == BlockShape::box)
        return Field::shape(Cuboid{def.size / 2}, block.pose);
    if (def.shape == BlockShape::sphere)
        return Field::shape(Sphere{def.radius}, block.pose);
    if (def.shape == BlockShape::cylinder && def.sides >= 16)
        return Field::shape(Cylinder{def.radius, def.height / 2}, block.pose);
    return Field::shape(ConvexHull{corners_of(def)}, block.pose);
}

} // namespace

Result<std::vector<PlacedBlock>> place_blocks(const SolidSource& source, MaterialShelf& materials) {
    const auto material = materials.named(source.material);
    SCREE_TRY(material);
    std::vector<PlacedBlock> placed;
    SCREE_TRY(place(source.blocks, {nullptr, {}, *material, source.dice, false}, materials, placed));
    return placed;
}

Result<Solid> convex_solid_of(std::span<const PlacedBlock> blocks) {
    const Cuts cuts(blocks);
    Cells cells;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (blocks[i].cut)
            continue;
        if (const auto reaching = cuts.reaching(i); reaching.empty())
            cells.add_whole(blocks[i]);
        else
            cells.add_remains(blocks[i], reaching);
    }
    if (cells.def.blocks.empty())
        return fail(ErrorCode::invalid_value, "its cuts leave nothing of its blocks");
    return convex_solid(cells.def);
}

Field field_of(std::span<const PlacedBlock> blocks) {
    // m. A sample on the seam between two blocks must fall inside, and one on a flush cut's face outside.
    constexpr float seam = 1e-4f;
    const Cuts cuts(blocks);
    std::vector<Field> parts;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        if (blocks[i].cut)
            continue;
        std::vector<Field> holes;
        for (const PlacedBlock* cut : cuts.reaching(i))
            holes.push_back(field_of(*cut).inflated(2 * seam));
        const Field whole = field_of(blocks[i]).inflated(seam);
        parts.push_back(
            (holes.empty() ? whole : whole.minus(Field::union_of(holes))).made_of(blocks[i].material));
    }
    std::ranges::reverse(parts); // An overlap is the earlier block's, and in a union it is the later field's.
    return Field::union_of(parts);
}

} // namespace scree
