#include "field/survey.h"

#include "field/tally.h"
#include "solid/shapes.h"

namespace scree::field {
namespace {

/// In cubic cells. Rounding could leave a smaller lump with no volume, or with its centre far away.
constexpr double least_volume = 1e-4;

/// A vector's outer product with itself, times a weight that `weighted` has already.
Symmetric weighted_outer(DVec3 v, DVec3 weighted) {
    return {v.x * weighted.x, v.y * weighted.y, v.z * weighted.z,
            v.x * weighted.y, v.x * weighted.z, v.y * weighted.z};
}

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

/// As `Moments::tetrahedron` for each triangle, but with the terms of each vertex gathered and added once.
void Surveyor::measure_cones(DVec3 origin, std::size_t triangles, Survey& survey) {
    const Mesh& mesh = survey.mesh;
    corners_.resize(mesh.vertices.size());
    std::ranges::transform(mesh.vertices, corners_.begin(), [&](const Vertex& vertex) {
        return Corner{to_double(vertex.position) - origin, 0, no_lump};
    });
    for (std::size_t i = 0; i < triangles;) {
        const LumpId label = mesh.facets[i].lump;
        Moments sums;
        for (; i < triangles && mesh.facets[i].lump == label; ++i) {
            Corner& a = corners_[mesh.indices[3 * i]];
            Corner& b = corners_[mesh.indices[3 * i + 1]];
            Corner& c = corners_[mesh.indices[3 * i + 2]];
            const double volume = dot(a.place, cross(b.place, c.place));
            const DVec3 sum = a.place + b.place + c.place;
            sums += {volume, sum * volume, weighted_outer(sum, sum * volume)};
            for (Corner* corner : {&a, &b, &c}) {
                corner->weight += volume;
                corner->label = label;
            }
        }
        survey.lumps[label].volume += {sums.size / 6, sums.first / 24, sums.second * (1.0 / 120)};
    }
    // A cap's corners have no label, and follow all the others.
    for (std::size_t i = 0; i < corners_.size() && corners_[i].label != no_lump;) {
        const LumpId label = corners_[i].label;
        Symmetric second;
        Box box{corners_[i].place, corners_[i].place};
        for (; i < corners_.size() && corners_[i].label == label; ++i) {
            const DVec3 place = corners_[i].place;
            second = second + weighted_outer(place, place * corners_[i].weight);
            box = merged(box, {place, place});
        }
        Lump& lump = survey.lumps[label];
        lump.volume.second = lump.volume.second + second * (1.0 / 120);
        box = {box.min + origin, box.max + origin};
        lump.bounds = merged(lump.bounds, box);
        survey.bounds = merged(survey.bounds.value_or(box), box);
    }
    if (mesh.facets.size() > triangles)
        survey.bounds = bounds_of(mesh);
}

void Surveyor::measure(const Chunk& chunk, std::size_t triangles, Survey& survey) {
    const DVec3 origin = position_of(chunk.first_sample(), cell_);
    measure_cones(origin, triangles, survey);
    for (int axis = 0; axis < 3; ++axis) {
        const int face = 2 * axis + 1;
        std::vector<Patch>& section = survey.upper_sections[axis];
        const auto label_of = [&](int in_layer) -> std::uint32_t {
            return chunk.label_at(sample_on(face, in_layer));
        };
        if (chunk.full())
            section = {{0, whole_section(face, cell_)}};
        else if (extent_.max[axis] == chunk_cells)
            measure_section(layer_of(*chunk.samples, face), face, cell_, label_of, section);
        for (const Patch& patch : section)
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
    extent_ = {};
    for (const IntBox& extent : label(chunk)) {
        survey.lumps.push_back(
            {.bounds = {position(extent.min), position(extent.max)}, .material = chunk.material});
        extent_ = merged(extent_, extent);
    }
    if (survey.lumps.empty())
        return survey;
    const std::size_t triangles = mesher_.append(chunk, neighbors, true, survey.mesh);
    measure(chunk, triangles, survey);
    find_materials(chunk, survey.lumps);
    return survey;
}

} // namespace scree::field
