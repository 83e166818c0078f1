#include "voxel/greedy.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "greedy.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "core/simd.h"

HWY_BEFORE_NAMESPACE();
namespace scree::voxel::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using RowTag = hn::CappedTag<Row, chunk_cells>;
using Rows = hn::Vec<RowTag>;

HWY_INLINE int lanes() {
    return static_cast<int>(hn::Lanes(RowTag()));
}
HWY_INLINE Rows load(const Row* rows) {
    return hn::LoadU(RowTag(), rows);
}
HWY_INLINE void store(Rows value, Row* rows) {
    hn::StoreU(value, RowTag(), rows);
}
HWY_INLINE bool any(Rows value) {
    return !hn::AllTrue(RowTag(), hn::Eq(value, hn::Zero(RowTag())));
}

/// A chunk's rows, with a slice before and a slice after. Nothing is set until it is written.
struct alignas(32) Stack {
    std::array<Row, chunk_rows + 3 * chunk_cells> storage;

    Row* rows() { return storage.data() + chunk_cells; }
    const Row* rows() const { return storage.data() + chunk_cells; }
    void cap(const Border& before, const Border& after) {
        std::memcpy(rows() - chunk_cells, &before, sizeof before);
        std::memcpy(rows() + chunk_rows, &after, sizeof after);
        rows()[chunk_rows + chunk_cells] = 0; // Seams look one row further still.
    }
};

/// One round of a transposition of bits and slices: swaps the blocks that lie `gap` off the diagonal.
template <int gap>
HWY_INLINE void swap_blocks(const Row* from, Row* to, Row low_bits) {
    for (int pair = 0; pair < chunk_cells / 2; ++pair) {
        const int first = (pair / gap * 2 * gap + pair % gap) * chunk_cells;
        for (int i = first; i < first + chunk_cells; i += lanes()) {
            const Rows a = load(from + i);
            const Rows b = load(from + i + gap * chunk_cells);
            const Rows change = hn::And(hn::Xor(hn::ShiftRight<gap>(a), b), hn::Set(RowTag(), low_bits));
            store(hn::Xor(a, hn::ShiftLeft<gap>(change)), to + i);
            store(hn::Xor(b, change), to + i + gap * chunk_cells);
        }
    }
}

/// A perfect shuffle. Four of them transpose rows and slices.
HWY_INLINE void shuffle(const Row* from, Row* to) {
    for (int i = 0; i < chunk_rows / 2; i += lanes())
        hn::StoreInterleaved2(load(from + i), load(from + i + chunk_rows / 2), RowTag(), to + 2 * i);
}

/// Lays a chunk out as slices across an axis.
void turn(const Row* from, int axis, Row* to) {
    if (axis == 0) {
        swap_blocks<8>(from, to, 0x00ff);
        swap_blocks<4>(to, to, 0x0f0f);
        swap_blocks<2>(to, to, 0x3333);
        swap_blocks<1>(to, to, 0x5555);
    } else if (axis == 1) {
        Stack spare;
        shuffle(from, spare.rows());
        shuffle(spare.rows(), to);
        shuffle(to, spare.rows());
        shuffle(spare.rows(), to);
    } else {
        for (int i = 0; i < chunk_rows; i += lanes())
            store(load(from + i), to + i);
    }
}

/// Where a face may not merge with the next along u, and along v.
struct Seams {
    Stack u, v;

    /// Becomes `others`, and wherever `plane` changes. It reads one row past the plane.
    const Seams* join(const Seams* others, const Row* plane) {
        for (int i = 0; i < chunk_rows; i += lanes()) {
            const Rows here = load(plane + i);
            store(hn::Or(load(others->u.rows() + i), hn::Xor(here, hn::ShiftRight<1>(here))), u.rows() + i);
            store(hn::Or(load(others->v.rows() + i), hn::Xor(here, load(plane + i + 1))), v.rows() + i);
        }
        return this;
    }
    /// With no planes it returns `others`, and saves the copy.
    const Seams* join(const Seams* others, std::span<const Bits> planes, int axis) {
        Stack turned;
        turned.cap(no_border, no_border);
        for (const Bits& plane : planes) {
            turn(plane.rows.data(), axis, turned.rows());
            others = join(others, turned.rows());
        }
        return others;
    }
};

/// No rectangle goes past a slice's last row.
constexpr Seams slice_ends = [] {
    Seams seams{};
    for (std::size_t row = chunk_cells - 1; row < seams.v.storage.size(); row += chunk_cells)
        seams.v.storage[row] = 0xffff;
    return seams;
}();

/// The runs of one side's faces. A run is known by its last bit.
struct Runs {
    Stack starts, ends;
    Stack continued; // The next row has the same run.
    Stack heads;     // It is the first of its rectangle.

    /// False if there are none.
    bool find(const Row* filled, const Row* ahead, const Seams& seams) {
        Rows found = hn::Zero(RowTag());
        for (int i = 0; i < chunk_rows; i += lanes()) {
            const Rows faces = hn::AndNot(load(ahead + i), load(filled + i));
            const Rows joined =
                hn::AndNot(load(seams.u.rows() + i), hn::And(faces, hn::ShiftRight<1>(faces)));
            store(hn::AndNot(hn::ShiftLeft<1>(joined), faces), starts.rows() + i);
            store(hn::AndNot(joined, faces), ends.rows() + i);
            found = hn::Or(found, faces);
        }
        return any(found);
    }

    void stack_up(const Seams& seams) {
        for (int i = 0; i < chunk_rows; i += lanes()) {
            const Rows start = load(starts.rows() + i);
            const Rows end = load(ends.rows() + i);
            const Rows differs =
                hn::Or3(load(seams.v.rows() + i), hn::Xor(start, load(starts.rows() + i + 1)),
                        hn::Xor(end, load(ends.rows() + i + 1)));
            const Rows inner = hn::Sub(end, start); // Each run, without its last bit.
            const Rows reached = hn::Add(hn::AndNot(differs, inner), start);
            store(hn::AndNot(differs, hn::And(reached, end)), continued.rows() + i);
        }
        for (int i = 0; i < chunk_rows; i += lanes())
            store(hn::AndNot(load(continued.rows() + i - 1), load(ends.rows() + i)), heads.rows() + i);
    }
};

HWY_INLINE std::uint64_t four_rows(const Row* rows) {
    std::uint64_t word = 0;
    std::memcpy(&word, rows, sizeof word);
    return word;
}

/// A bit for each word of four rows that is not zero.
HWY_INLINE std::uint64_t words_in_use(const Row* rows) {
    const hn::CappedTag<std::uint64_t, 4> tag;
    std::uint64_t words = 0;
    for (std::size_t i = 0; i < chunk_rows / 4; i += hn::Lanes(tag)) {
        const auto word = hn::LoadU(tag, reinterpret_cast<const std::uint64_t*>(rows) + i);
        std::array<std::uint8_t, 8> bits;
        hn::StoreMaskBits(tag, hn::Ne(word, hn::Zero(tag)), bits.data());
        words |= std::uint64_t{bits[0]} << i;
    }
    return words;
}

/// Writes the places of the set bits, and up to three more that mean nothing: most words then take no branch.
int list_bits(const Row* rows, std::uint16_t* places) {
    int count = 0;
    for (std::uint64_t words = words_in_use(rows); words != 0; words &= words - 1) {
        const int index = std::countr_zero(words);
        std::uint64_t word = four_rows(rows + 4 * index);
        std::uint16_t* next = places + count;
        count += static_cast<int>(hwy::PopCount(word));
        do {
            for (int i = 0; i < 4; ++i, word &= word - 1)
                *next++ = static_cast<std::uint16_t>(64 * index + std::countr_zero(word));
        } while (word != 0);
    }
    return count;
}

HWY_INLINE int height_from(const Row* continued, int end) {
    for (int height = 1;; height += 4, continued += 4)
        if (const std::uint64_t stops = ~four_rows(continued) >> end & 0x0001000100010001; stops != 0)
            return height + std::countr_zero(stops) / 16;
}

/// Leaves their materials at 0.
template <int axis>
HWY_NOINLINE void append_quads(const Runs& runs, int side, const Row* scarred, std::vector<Quad>& out) {
    std::array<std::uint16_t, chunk_voxels + 4> places;
    const int count = list_bits(runs.heads.rows(), places.data());
    out.resize(out.size() + count);
    const std::span<Quad> quads = std::span(out).last(count);
    for (int i = 0; i < count; ++i) {
        const int row = places[i] >> 4;
        const int end = places[i] & 15;
        const int start = 31 ^ std::countl_zero((runs.starts.rows()[row] & ((2U << end) - 1)) | 1);
        Quad& quad = quads[i];
        quad.spot = static_cast<std::uint16_t>(spot_in_slice(axis, row >> 4, row & 15, start));
        quad.side = static_cast<std::uint8_t>(side);
        quad.width = static_cast<std::uint8_t>(end - start + 1);
        quad.height = static_cast<std::uint8_t>(height_from(runs.continued.rows() + row, end));
        if (scarred)
            quad.broken = (scarred[row] >> end & 1) != 0;
    }
}

/// A plane at a time, which takes no branch for each quad.
void look_up_materials(std::span<Quad> quads, const Channel& materials) {
    const std::span<const Bits> planes = materials.planes();
    for (std::size_t plane = planes.size(); plane-- > 0;)
        for (Quad& quad : quads)
            quad.material =
                static_cast<MaterialId>(2 * quad.material + (planes[plane].test(quad.spot) ? 1 : 0));
    const std::span<const std::uint32_t> palette = materials.palette();
    for (Quad& quad : quads)
        quad.material = static_cast<MaterialId>(palette[quad.material]);
}

template <int axis>
void mesh_axis(const Exposure& exposure, Runs& runs, std::vector<Quad>& out) {
    const Block& block = *exposure.block;
    Stack filled;
    Stack scars;
    turn(block.filled.rows.data(), axis, filled.rows());
    filled.cap(*exposure.beyond[2 * axis], *exposure.beyond[2 * axis + 1]);
    if (exposure.scars) {
        turn(exposure.scars->within.rows.data(), axis, scars.rows());
        scars.cap(exposure.scars->beyond[2 * axis], exposure.scars->beyond[2 * axis + 1]);
    }
    Seams of_voxels;
    Seams of_side;
    const Seams* shared = of_voxels.join(&slice_ends, block.materials.planes(), axis);
    shared = of_voxels.join(shared, block.tints.planes(), axis);

    for (const int side : {2 * axis, 2 * axis + 1}) {
        const int ahead = side % 2 == 0 ? -chunk_cells : chunk_cells;
        const Row* scarred = exposure.scars ? scars.rows() + ahead : nullptr;
        const Seams* seams = scarred ? of_side.join(shared, scarred) : shared;
        if (exposure.occlusion)
            seams = of_side.join(seams, (*exposure.occlusion)[side], axis);
        if (!runs.find(filled.rows(), filled.rows() + ahead, *seams))
            continue;
        runs.stack_up(*seams);
        append_quads<axis>(runs, side, scarred, out);
    }
}

void mesh_chunk(const Exposure& exposure, std::vector<Quad>& out) {
    Runs runs;
    for (Stack* stack : {&runs.starts, &runs.ends, &runs.continued})
        stack->cap(no_border, no_border);
    const std::size_t first = out.size();
    mesh_axis<0>(exposure, runs, out);
    mesh_axis<1>(exposure, runs, out);
    mesh_axis<2>(exposure, runs, out);
    look_up_materials(std::span(out).subspan(first), exposure.block->materials);
}

} // namespace
} // namespace scree::voxel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace scree::voxel {

HWY_EXPORT(mesh_chunk);

bool is_buried(const Exposure& exposure) {
    const auto covered = [](const Border* border) { return *border == all_border; };
    return std::ranges::all_of(exposure.beyond, covered) && exposure.block->filled == all_bits;
}

void find_quads(const Exposure& exposure, bool scalar, std::vector<Quad>& out) {
    if (!is_buried(exposure))
        SCREE_KERNEL(mesh_chunk, scalar)(exposure, out);
}

} // namespace scree::voxel
#endif
