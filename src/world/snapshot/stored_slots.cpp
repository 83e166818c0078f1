#include "world/snapshot/stored_slots.h"

#include "core/byte_hash.h"
#include "solid/hits.h"
#include "solid/stored_measures.h"
#include "world/snapshot/stored_solid.h"

namespace scree {
namespace {

constexpr double max_distance = 2e11; // m
// Solids may share their matter, but each has its own anchors and its own network of springs.
constexpr std::size_t memory_of_a_lump = 64, stress_memory_of_a_lump = 800, stress_memory_of_a_bond = 300;

/// A solver's numbers may be anything, even NaN: they only decide what breaks.
template <class Io, class... Reals>
void transfer_unchecked(Io& io, Reals&... reals) {
    (io.raw(std::span(&reals, 1)), ...);
}

void transfer_screw(auto& io, Is<Screw> auto& screw) {
    auto& [linear, angular] = screw;
    transfer_unchecked(io, linear.x, linear.y, linear.z, angular.x, angular.y, angular.z);
}

template <class Io>
void transfer_size(Io& io, auto& list) {
    if constexpr (Io::reading)
        list.resize(io.count(sizeof(list[0])));
    else
        io(list.size());
}

void transfer_load(auto& io, Is<Load> auto& load) {
    io(load.point, load.force);
    io.require(is_possible(load), "a load on a solid is impossible");
}

void transfer_anchors(ByteWriter& out, const Anchors& anchors, const Structure& /*structure*/) {
    out(anchors.all().size());
    for (const Anchor& anchor : anchors.all())
        out(anchor.lump, anchor.joint, anchor.clamped, anchor.on);
}

void transfer_anchors(ByteReader& in, Anchors& anchors, const Structure& structure) {
    for (std::size_t left = in.count(sizeof(Anchor)); left > 0; --left) {
        Anchor anchor;
        in(anchor.lump, anchor.joint, anchor.clamped, anchor.on);
        if (!in.require(structure.alive(anchor.lump) && !anchors.has(anchor.lump), "an anchor holds no lump"))
            return;
        anchors.add(anchor);
    }
}

/// Without its matter and its stress. What is left out is either empty between steps, or about to be thrown
/// away.
void transfer_record(auto& io, Is<SolidRecord> auto& solid) {
    io(solid.state.pose, solid.state.loose, solid.state.user_data, solid.bounds, solid.mass, solid.first_mass,
       solid.breakup, solid.debris, solid.disturbed, solid.unexplored);
    if (solid.state.loose)
        return;
    auto& supports = solid.supports;
    io(supports.ground, supports.boxes, supports.solids, supports.up, supports.ground_top, solid.shaken);
    if (!solid.unexplored)
        transfer_anchors(io, solid.anchors, solid.matter().structure);
    transfer_size(io, solid.loads);
    for (auto& load : solid.loads)
        transfer_load(io, load);
    transfer_size(io, solid.burdens);
    for (auto& burden : solid.burdens) {
        io(burden.from);
        transfer_load(io, burden.load);
    }
}

/// The solver of a solid that is `unexplored` is about to start afresh, so only what it shows is kept.
template <class Io>
void transfer_progress(Io& io, Is<StressProgress> auto& progress, const SolidRecord& solid) {
    transfer_size(io, progress.shares);
    io.raw(progress.shares);
    if (solid.unexplored) {
        bool settled = progress.stage == StressStage::settled;
        io(settled);
        if constexpr (Io::reading) {
            progress.stage = settled ? StressStage::settled : StressStage::gather;
            progress.anchors = std::make_shared<const Anchors>();
        }
        return;
    }
    io(progress.stage, progress.preparations);
    io.require(progress.stage <= StressStage::settled, "a stress solver is at an unknown stage");
    transfer_screw(io, progress.solved_load);
    transfer_size(io, progress.motions);
    for (auto& motion : progress.motions) {
        bool known = motion.has_value();
        io(known);
        if constexpr (Io::reading)
            motion = known ? std::optional(Screw{}) : std::nullopt;
        if (motion)
            transfer_screw(io, *motion);
    }
    if (progress.stage != StressStage::gather) {
        Anchors anchors = progress.anchors ? *progress.anchors : Anchors{};
        transfer_anchors(io, anchors, solid.matter().structure);
        if constexpr (Io::reading)
            progress.anchors = std::make_shared<const Anchors>(std::move(anchors));
    }
    if (!progress.searching())
        return;
    for (auto* list : {&progress.search.loads, &progress.search.residual, &progress.search.direction}) {
        transfer_size(io, *list);
        for (auto& screw : *list)
            transfer_screw(io, screw);
    }
    transfer_unchecked(io, progress.search.error, progress.harmless_error);
    io(progress.iterations);
    io.require(progress.iterations >= 0, "a stress solver's count is negative");
}

bool is_possible(const SolidRecord& solid) {
    const auto is_box = [](const Box& box) {
        const DVec3 side = box.max - box.min;
        return is_finite(side) && std::min({side.x, side.y, side.z}) > 0;
    };
    return check_pose(solid.state.pose, "", max_distance).has_value() &&
           length(solid.bounds.min) < max_distance && length(solid.bounds.max) < max_distance &&
           std::isfinite(solid.mass) && std::isfinite(solid.first_mass) && solid.breakup > 0 &&
           solid.breakup <= 1 && (solid.disturbed || !solid.unexplored) && length(solid.supports.up) < 1.1 &&
           std::ranges::all_of(solid.supports.boxes, is_box);
}

void read_solid(ByteReader& in, SolidImage& solid) {
    SolidRecord& record = solid.record;
    in(record.state.solid);
    if (!in.require(!record.state.solid.empty(), "a solid is empty"))
        return;
    const Structure& structure = record.matter().structure;
    in.claim(structure.lump_end(), memory_of_a_lump);
    record.matter_hash = std::make_shared<const HashMemo>();
    transfer_record(in, record);
    in.require(is_possible(record), "a solid is placed or held in an impossible way");
    in(solid.announced, solid.shows_stress);
    if (!in.read<bool>())
        return;
    in.require(!record.state.loose, "a loose solid has stress");
    in.claim(structure.lump_end(), stress_memory_of_a_lump);
    in.claim(structure.bond_end(), stress_memory_of_a_bond);
    const auto progress = std::make_shared<StressProgress>();
    transfer_progress(in, *progress, record);
    solid.stress = progress;
}

void write_placing(ByteWriter& out, const SolidImage& solid) {
    transfer_record(out, solid.record);
    out(solid.announced, solid.shows_stress, solid.stress != nullptr);
}

void transfer_books(auto& io, Is<SolidBooks> auto& books) {
    auto& totals = books.totals;
    io(books.free, books.freed, books.added, books.removed, books.anchored, books.disturbed, books.queue,
       books.debris_queue, books.debris_rested, books.stress_rested, books.next_to_solve,
       books.least_toughness, totals.removed, totals.added, totals.retired, totals.pieces_detached,
       totals.pieces_retired, totals.bonds_broken, books.hit_count);
    io.require(books.least_toughness >= 1, "a toughness is impossible");
}

} // namespace

void write_slot(ByteWriter& out, const SlotImage& slot) {
    out(slot.generation, slot.solid.has_value());
    if (!slot.solid)
        return;
    out(slot.solid->record.state.solid);
    write_placing(out, *slot.solid);
    if (slot.solid->stress)
        transfer_progress(out, *slot.solid->stress, slot.solid->record);
}

SlotImage read_slot(ByteReader& in, std::uint32_t index) {
    SlotImage slot{in.read<std::uint32_t>()};
    in.require(slot.generation != 0, "a solid has no id");
    if (in.read<bool>()) {
        slot.solid.emplace().record.id = {index, slot.generation};
        read_solid(in, *slot.solid);
    }
    return slot;
}

std::uint64_t matter_hash_of(const SolidRecord& record) {
    return record.matter_hash->get([&] { return record.state.solid.hash(); });
}

std::uint64_t hash_of(const SlotImage& slot) {
    Hasher hasher;
    hasher.add(slot.generation);
    if (!slot.solid)
        return hasher.value();
    const SolidImage& solid = *slot.solid;
    ByteWriter placing;
    write_placing(placing, solid);
    hasher.add(matter_hash_of(solid.record)).add(hash_of_bytes(placing.bytes()));
    const auto hash_of_stress = [&] {
        ByteWriter out;
        transfer_progress(out, *solid.stress, solid.record);
        return hash_of_bytes(out.bytes());
    };
    if (solid.stress)
        hasher.add(solid.record.unexplored ? hash_of_stress() : solid.stress->hash.get(hash_of_stress));
    return hasher.value();
}

void write_books(ByteWriter& out, const SolidBooks& books) {
    transfer_books(out, books);
}

SolidBooks read_solid_books(ByteReader& in) {
    SolidBooks books;
    transfer_books(in, books);
    return books;
}

} // namespace scree
