// What a tract keeps that belongs to no one tile. Its queues are checked against the ranges that the world's
// own calls allow, with a little room for their rounding.
#include "core/stored_types.h"
#include "ground/tread.h"
#include "world/snapshot/stored_ground.h"

namespace scree {
namespace {

// Work is limited by the memory that may be claimed. These are about what each can make a step allocate.
constexpr std::size_t memory_of_a_tract = 64 << 10, memory_of_a_map = 8 << 20;
constexpr std::size_t memory_of_a_wheel = 64 << 10, memory_of_an_edit = 256 << 10, memory_of_a_face = 256;

constexpr double max_distance = 2e11;     // m from the grid's origin.
constexpr double max_cells_across = 1025; // Of a wheel or a body.

/// Gives each item of a list to `each`, after its length.
template <class Io, class List, class Each>
void transfer_list(Io& io, List& list, std::size_t item_memory, const Each& each) {
    if constexpr (Io::reading)
        list.resize(io.count(std::max(item_memory, sizeof(list[0]))));
    else
        io(list.size());
    for (auto& item : list)
        each(item);
}

void transfer_shape(auto& io, Is<QuantizedShape> auto& shape) {
    io(shape.first_face, shape.face_count, shape.radius, shape.round_ends, shape.local, shape.volume);
}

void transfer_field(auto& io, Is<FieldBooks> auto& books) {
    for (int level = map_level; level <= max_tile_level; ++level) {
        auto& entry = books.ledger.account(level);
        io(entry.removed, entry.added, entry.heaped, entry.compacted, entry.carried);
    }
    transfer_list(io, books.hot, sizeof(HotTile),
                  [&](auto& use) { io(use.x, use.z, use.idle_steps, use.sculpted); });
    transfer_list(io, books.cooled, 0,
                  [&](auto& tile) { io(tile.x, tile.z, tile.soils_present, tile.steepest); });
    transfer_list(io, books.unpublished.changes, 1024,
                  [&](auto& change) { io(change.bounds, change.map, change.rise); });
    io(books.unpublished.tiles, books.clock, books.spares, books.map_hash);
}

template <class Io>
void transfer_edit(Io& io, Is<Earthworks::QueuedEdit> auto& queued) {
    auto kind = static_cast<std::uint8_t>(queued.index());
    io(kind);
    if constexpr (Io::reading) {
        io.require(kind <= 2, "an edit is of an unknown kind");
        io.claim(kind == 2 ? 0 : 1, memory_of_an_edit);
        if (kind == 1)
            queued = Crater{};
        else if (kind != 0)
            queued = std::monostate();
    }
    if (auto* edit = std::get_if<QuantizedEdit>(&queued)) {
        transfer_shape(io, edit->shape);
        io(edit->pose, edit->operation, edit->material);
    } else if (auto* crater = std::get_if<Crater>(&queued)) {
        io(*crater);
    }
}

void transfer_earthworks(auto& io, Is<EarthworksImage> auto& works) {
    transfer_list(io, works.faces, 0, [&](auto& face) { io(face.normal, face.distance); });
    transfer_list(io, works.bodies, memory_of_an_edit, [&](auto& body) {
        transfer_shape(io, body.shape);
        io(body.from, body.to, body.load, body.impact);
    });
    transfer_list(io, works.blades, memory_of_an_edit,
                  [&](auto& sweep) { io(sweep.blade.width, sweep.blade.height, sweep.from, sweep.to); });
    transfer_list(io, works.edits, 0, [&](auto& edit) { transfer_edit(io, edit); });
    transfer_list(io, works.standing, memory_of_an_edit,
                  [&](auto& wall) { io(wall.first.width, wall.first.height, wall.second); });
    transfer_list(io, works.slumping.awake, 0, [&](auto& patch) {
        io(patch.tile, patch.samples.x0, patch.samples.z0, patch.samples.x1, patch.samples.z1);
    });
    io(works.slumping.last_visited, works.edit_count);
}

void transfer_tract(auto& io, Is<TractImage> auto& tract) {
    transfer_field(io, tract.field.books);
    transfer_list(io, tract.wheels, memory_of_a_wheel, [&](auto& wheel) { io(wheel); });
    io(tract.imprints_applied);
    transfer_earthworks(io, tract.earthworks);
    io(tract.active, tract.edit_numbers);
}

bool within(double value, double min, double max) {
    return value >= min && value <= max;
}

/// Checks what has been read.
class Inspector {
public:
    Inspector(ByteReader& in, const TractImage& tract) : in_(in), tract_(tract), shape_(tract.field.shape) {}

    void check_field() const {
        const FieldBooks& books = tract_.field.books;
        for (int level = map_level; level <= max_tile_level; ++level) {
            const Ledger::Account& entry = books.ledger.account(level);
            for (const std::int64_t volume :
                 {entry.removed, entry.added, entry.heaped, entry.compacted, entry.carried})
                in_.require(within(static_cast<double>(volume), -0x1p62, 0x1p62),
                            "its ledger is out of range");
        }
        for (const HotTiles::Use* last = nullptr; const HotTiles::Use& use : books.hot) {
            in_.require(shape_.has_tile({0, use.x, use.z}) && use.idle_steps < HotTiles::steps_until_cold &&
                            (last == nullptr || std::pair(last->z, last->x) < std::pair(use.z, use.x)),
                        "a hot tile is impossible");
            last = &use;
        }
        in_.require(books.spares <= HotTiles::max_spares && books.clock < std::uint64_t{1} << 62,
                    "its memory cap's counts are impossible");
        for (const HotTiles::Cooled& tile : books.cooled)
            in_.require(shape_.has_tile({0, tile.x, tile.z}), "a tile that has gone cold is off the map");
        for (const auto& [bounds, map, rise] : books.unpublished.changes)
            in_.require(length(bounds.min) < max_distance && length(bounds.max) < max_distance &&
                            std::isfinite(rise),
                        "a change to the ground is out of range");
        for (const TileId tile : books.unpublished.tiles)
            in_.require(has_level_tile(tile), "a changed tile is off the map");
    }

    void check_queues() const {
        const EarthworksImage& works = tract_.earthworks;
        for (const QuantizedImprint& wheel : tract_.wheels)
            in_.require(allows(wheel), "a queued wheel is impossible");
        for (const HalfSpace& face : works.faces)
            in_.require(within(length(face.normal), 0.9, 1.1) && within(face.distance, -4000, 4000),
                        "a face of a queued shape is impossible");
        for (const QuantizedBody& body : works.bodies)
            in_.require(allows(body), "a queued body is impossible");
        for (const BladeImprint& sweep : works.blades)
            in_.require(allows(sweep.blade) && allows(sweep.from) && allows(sweep.to),
                        "a queued blade is impossible");
        for (const auto& [blade, pose] : works.standing)
            in_.require(allows(blade) && allows(pose), "a blade is impossible");
        for (const Earthworks::QueuedEdit& edit : works.edits)
            in_.require(std::visit([&](const auto& kind) { return allows(kind); }, edit),
                        "a queued edit is impossible");
    }

    void check_slumping() const {
        for (const Slumper::Patch* last = nullptr;
             const Slumper::Patch& patch : tract_.earthworks.slumping.awake) {
            const auto& [tile, samples] = patch;
            in_.require(has_level_tile(tile) && (last == nullptr || last->tile < tile) && !samples.empty() &&
                            (samples & Rect::of_block(tile.x, tile.z, tile_shift) &
                             shape_.extent(tile.level)) == samples,
                        "soil is slumping in an impossible place");
            last = &patch;
        }
    }

private:
    bool has_level_tile(TileId tile) const { return tile.level >= 0 && shape_.has_tile(tile); }

    static bool allows(std::monostate /*no edit*/) { return true; }
    static bool allows(Blade blade) {
        return within(blade.width, 0.009, 101) && within(blade.height, 0.009, 21);
    }
    static bool allows(const Pose& pose) {
        const auto [x, y, z, w] = pose.rotation;
        return length(pose.position) < max_distance && within(x * x + y * y + z * z + w * w, 0.999, 1.001);
    }
    static bool allows(const Crater& crater) {
        return length(crater.center) < max_distance && within(crater.radius, 0.0009, 2000) &&
               within(crater.depth, 0, max_edit_metres) && within(crater.rim, 0, 1);
    }

    bool allows(const QuantizedImprint& imprint) const {
        const auto is_place = [](const QuantizedImprint::Place& place) {
            return length(place.center) < max_distance && within(length(place.axle), 0.999, 1.001);
        };
        const auto [radius, width] = imprint.wheel();
        const float fastest =
            std::max({std::abs(imprint.normal_speed()), std::abs(imprint.longitudinal_slip()),
                      std::abs(imprint.lateral_slip())});
        return is_place(imprint.from()) && is_place(imprint.to()) &&
               std::min(radius, width) > 0.99 * min_wheel_size && std::max(radius, width) <= max_wheel_size &&
               std::max(2 * radius, width) <= max_cells_across * shape_.soil_cell &&
               within(imprint.load(), 0, 3e7) && fastest <= 1e4;
    }

    bool allows(const QuantizedShape& shape) const {
        const DVec3 size = shape.local.max - shape.local.min;
        return shape.first_face >= 0 && shape.face_count >= 2 &&
               std::cmp_less_equal(std::int64_t{shape.first_face} + shape.face_count,
                                   tract_.earthworks.faces.size()) &&
               in_.claim(shape.face_count, memory_of_a_face) && length(shape.local.min) < 4000 &&
               length(shape.local.max) < 4000 && std::min({size.x, size.y, size.z}) > 0 &&
               within(shape.radius, 0, std::min(size.x, size.z) * 0.501) &&
               within(shape.volume, 0, size.x * size.y * size.z * 1.01);
    }

    bool allows(const QuantizedBody& body) const {
        const DVec3 size = body.shape.local.max - body.shape.local.min;
        return allows(body.shape) &&
               std::max({size.x, size.y, size.z}) <= max_cells_across * shape_.soil_cell &&
               allows(body.from) && allows(body.to) && within(body.load, 0, 1.1e12) &&
               within(body.impact, 0, 1.1e15);
    }

    bool allows(const QuantizedEdit& edit) const {
        return allows(edit.shape) && allows(edit.pose) &&
               (edit.operation == Operation::remove ||
                (edit.operation == Operation::add &&
                 edit.material < Ground::material_id(Ground::max_soils, 0)));
    }

    ByteReader& in_;
    const TractImage& tract_;
    const FieldShape& shape_;
};

} // namespace

void write_books(ByteWriter& out, const TractImage& tract) {
    transfer_tract(out, tract);
}

TractImage read_books(ByteReader& in, const FieldShape& shape, bool on_planet) {
    TractImage tract{{shape}};
    in.claim(1, memory_of_a_tract);
    transfer_tract(in, tract);
    const Inspector inspector(in, tract);
    inspector.check_field();
    inspector.check_queues();
    inspector.check_slumping();
    if (on_planet) {
        in.require((tract.active || !tract.has_work()) &&
                       tract.edit_numbers.size() == tract.earthworks.edits.size(),
                   "a patch's queue does not agree with the planet's");
        in.claim(tract.active ? 1 : 0, memory_of_a_map);
    }
    return tract;
}

} // namespace scree
