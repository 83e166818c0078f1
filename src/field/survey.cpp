#include "field/survey.h"

#include "field/tally.h"
#include "solid/shapes.h"

namespace scree::field {
namespace {

/// In cubic cells. Rounding could leave a smaller lump with no volume, or with its centre far away.
constexpr double least_volume = 1e-4;

/// Sums of tetrahedra with a corner at the origin, without their constant factors.
struct Cones {
    Moments sums;

    void add(DVec3 a, DVec3 b, DVec3 c) {
        const double volume = dot(a, cross(b, c));
        const DVec3 sum = a + b + c;
        sums += {volume, sum * volume, (outer(a) + outer(b) + outer(c) + outer(sum)) * volume};
    }
    Moments moments() const { return {sums.size / 6, sums.first / 24, sums.second * (1.0 / 120)}; }
};

Moments cone_over(const Moments& area, double height) {
    return {area.size * height / 3, area.first * (height / 4), area.second * (height / 5)};
}

void find_materials(const Chunk& chunk, std::span<Lump> lumps) {
    if (!chunk.materials)
        return;
    std::vector<Tally> tallies(lumps.size());
    for_each_bit(chunk.samples->inside,
                 [&](int sample) { tallies[chunk.label_at(sample)].add((*chunk.materials)[sample], 1); });
    for (std::size_t i = 0; i < lumps.size(); ++i)
        lumps[i].material = tallies[i].commonest();
}

} // namespace

DVec3 position_of(Int3 sample, float cell) {
    return {coordinate_of(sample[0], cell), coordinate_of(sample[1], cell), coordinate_of(sample[2], cell)};
}

std::vector<IntBox> Surveyor::label(Chunk& chunk) {
    chunk.labels = nullptr;
    const Bits& inside = chunk.samples_or_empty().inside;
    if (!any(inside))
        return {};
    if (chunk.full())
        return {{{}, {chunk_cells, chunk_cells, chunk_cells}}};
    const auto rows = std::bit_cast<std::array<std::uint16_t, chunk_side * chunk_side>>(inside);
    const int count = bit_lumps_.find(std::span<const std::uint16_t>(rows), chunk_side);
    if (count == 1)
        return {extent_of(inside)};

    std::vector<IntBox> extents(count);
    const std::shared_ptr<Labels> labels = std::make_shared<Labels>();
    for (const BitLumps::Run& run : bit_lumps_.runs()) {
        const int first = static_cast<int>(run.row) * chunk_side + std::countr_zero(run.bits);
        const int length = std::popcount(run.bits);
        std::fill_n(&(*labels)[first], length, static_cast<std::uint16_t>(run.lump));
        extents[run.lump] = merged(extents[run.lump], {place_of(first), place_of(first + length - 1)});
    }
    chunk.labels = labels;
    return extents;
}

void Surveyor::measure(const Chunk& chunk, std::size_t triangles, Survey& survey) const {
    const DVec3 origin = position_of(chunk.first_sample(), cell_);
    const Mesh& mesh = survey.mesh;
    for (std::size_t i = 0; i < triangles;) {
        const LumpId label = mesh.facets[i].lump;
        Lump& lump = survey.lumps[label];
        Cones cones;
        for (; i < triangles && mesh.facets[i].lump == label; ++i) {
            const auto corner = [&](int k) {
                return to_double(mesh.vertices[mesh.indices[3 * i + k]].position);
            };
            cones.add(corner(0) - origin, corner(1) - origin, corner(2) - origin);
            if (chunk.labels)
                for (int k = 0; k < 3; ++k)
                    lump.bounds = merged(lump.bounds, {corner(k), corner(k)});
        }
        lump.volume += cones.moments();
    }
    for (int axis = 0; axis < 3; ++axis) {
        const int face = 2 * axis + 1;
        const auto label_of = [&](int in_layer) -> std::uint32_t {
            return chunk.label_at(sample_on(face, in_layer));
        };
        measure_section(layer_of(*chunk.samples, face), face, cell_, label_of, survey.upper_sections[axis]);
        for (const Patch& patch : survey.upper_sections[axis])
            survey.lumps[patch.key].volume += cone_over(patch.area, chunk_cells * double{cell_});
    }
    const double cell = cell_;
    for (Lump& lump : survey.lumps) {
        if (lump.volume.size > least_volume * cell * cell * cell) {
            lump.volume = lump.volume.moved(origin);
        } else {
            const DVec3 middle = (lump.bounds.min + lump.bounds.max) / 2;
            lump.volume = Moments{1, middle, outer(middle)} * (least_volume * cell * cell * cell);
        }
    }
}

Survey Surveyor::survey(Chunk& chunk, const Neighbors& neighbors) {
    Survey survey;
    const Int3 first = chunk.first_sample();
    const auto position = [&](Int3 at) {
        return position_of({first[0] + at[0], first[1] + at[1], first[2] + at[2]}, cell_);
    };
    for (const IntBox& extent : label(chunk))
        survey.lumps.push_back(
            {.bounds = {position(extent.min), position(extent.max)}, .material = chunk.material});
    if (survey.lumps.empty())
        return survey;
    const std::size_t triangles = mesher_.append(chunk, neighbors, true, survey.mesh);
    if (!chunk.labels && triangles > 0)
        survey.lumps[0].bounds = merged(survey.lumps[0].bounds, bounds_of(survey.mesh));
    measure(chunk, triangles, survey);
    find_materials(chunk, survey.lumps);
    return survey;
}

} // namespace scree::field
