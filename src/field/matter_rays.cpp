// Points and rays against a field solid's samples, between which the field is trilinear. A ray steps from
// chunk to chunk, and from cell to cell only within the bounds of a chunk's mesh.
#include "field/field_matter.h"
#include "field/ray_stretch.h"

namespace scree::field {
namespace {

/// In cells, from the lattice's sample (0, 0, 0).
using Place = std::array<double, 3>;

Place place_in_lattice(DVec3 point, double cell) {
    return {point.x / cell - 0.5, point.y / cell - 0.5, point.z / cell - 0.5};
}

int whole_part(double value) {
    const auto truncated = static_cast<int>(value);
    return truncated - (value < truncated ? 1 : 0);
}

Int3 chunk_at(const Place& place) {
    constexpr double per_chunk = 1.0 / chunk_cells;
    return {whole_part(place[0] * per_chunk), whole_part(place[1] * per_chunk),
            whole_part(place[2] * per_chunk)};
}

/// A place within one of a chunk's cells.
struct Spot {
    Spot(const Chunk& in, const Place& place) : chunk(in) {
        for (int axis = 0; axis < 3; ++axis) {
            const double local = place[axis] - chunk.at[axis] * chunk_cells;
            const int cell = std::clamp(static_cast<int>(local), 0, chunk_cells - 1);
            first += cell * sample_stride[axis];
            shares[axis] = static_cast<float>(local - cell);
        }
    }

    int sample(int corner) const { return first + sample_at(corner & 1, corner >> 1 & 1, corner >> 2); }
    float weight(int corner) const {
        const auto along = [&](int axis) {
            return (corner >> axis & 1) != 0 ? shares[axis] : 1 - shares[axis];
        };
        return along(0) * along(1) * along(2);
    }

    /// In levels.
    float value() const {
        const auto mix = [](float a, float b, float share) { return a + (b - a) * share; };
        const auto row = [&](int corner) {
            return mix(chunk.samples->values[sample(corner)], chunk.samples->values[sample(corner + 1)],
                       shares[0]);
        };
        return mix(mix(row(0), row(2), shares[1]), mix(row(4), row(6), shares[1]), shares[2]) + 0.5f;
    }

    /// The corners vote by their weights, so borders between materials do not follow the cells' faces.
    Facet facet() const {
        std::array<float, 8> inside{};
        float broken = 0;
        for (int corner = 0; corner < 8; ++corner) {
            if (has(chunk.samples->inside, sample(corner)))
                inside[corner] = std::max(weight(corner), 1e-9f);
            else
                broken += has(chunk.samples->cut, sample(corner)) ? weight(corner) : -weight(corner);
        }
        const int nearest = sample(static_cast<int>(std::ranges::max_element(inside) - inside.begin()));
        Facet facet{chunk.material, broken > 0, chunk.lumps[chunk.label_at(nearest)]};
        float most = 0;
        for (int corner = 0; corner < 8 && chunk.materials != nullptr; ++corner) {
            float votes = 0;
            for (int other = 0; other < 8; ++other)
                votes +=
                    chunk.material_at(sample(other)) == chunk.material_at(sample(corner)) ? inside[other] : 0;
            if (votes > most) {
                most = votes;
                facet.material = chunk.material_at(sample(corner));
            }
        }
        return facet;
    }

    const Chunk& chunk;
    int first = 0;
    std::array<float, 3> shares{};
};

float value_in(const Chunk* chunk, const Place& place) {
    return chunk ? Spot(*chunk, place).value() : far_outside;
}

/// Steps along a ray through the cubes of a grid.
struct Walk {
    /// `per_way` is 1 over each component of the direction.
    Walk(const Place& origin, const Place& per_way, Int3 start, int side) : at(start) {
        for (int i = 0; i < 3; ++i) {
            step[i] = per_way[i] < 0 ? -1 : 1;
            pace[i] = side * std::abs(per_way[i]);
            next[i] = ((at[i] + (step[i] > 0 ? 1 : 0)) * side - origin[i]) * per_way[i];
        }
    }

    double exit() const { return std::min({next[0], next[1], next[2]}); }
    /// Returns the axis along which it went.
    int advance() {
        int axis = next[1] < next[0] ? 1 : 0;
        axis = next[2] < next[axis] ? 2 : axis;
        at[axis] += step[axis];
        next[axis] += pace[axis];
        return axis;
    }

    Int3 at, step{};
    Place next{}, pace{};
};

class Caster {
public:
    Caster(const ChunkGrid& grid, const Ray& ray, double cell)
        : grid_(grid), ray_(ray), cell_(cell), origin_(place_in_lattice(ray.origin, cell)),
          way_{ray.direction.x / cell, ray.direction.y / cell, ray.direction.z / cell} {
        for (int axis = 0; axis < 3; ++axis)
            per_way_[axis] = std::abs(way_[axis]) > 1e-100 ? 1 / way_[axis] : 1e100;
    }

    std::optional<SurfaceHit> cast(std::span<const Part> parts) const {
        const auto corner = [&](Int3 at, double shift) {
            return DVec3{at[0] + shift, at[1] + shift, at[2] + shift} * (chunk_cells * cell_);
        };
        // From outside, it starts in an empty chunk, so that it enters the first full one through a face.
        const auto whole =
            stretch_in(ray_, {corner(grid_.range().min, -0.5), corner(grid_.range().max, 1.5)});
        if (!whole || !(whole->from < max_cells_away * cell_))
            return std::nullopt;
        Walk walk(origin_, per_way_, chunk_at(place_at(whole->from)), chunk_cells);
        int entered_by = -1;
        for (double from = whole->from; from <= whole->to;) {
            const double to = std::max(from, walk.exit());
            const PartId slot = grid_.slot_at(walk.at);
            if (slot < parts.size() && parts[slot].mesh != nullptr) {
                const auto close = stretch_in(ray_, expanded(parts[slot].bounds, cell_ / 16));
                if (close && close->from <= from && entered_by >= 0)
                    if (auto hit = hit_on_face(grid_[slot], from, entered_by))
                        return hit;
                if (close)
                    if (auto hit =
                            cross_cells(grid_[slot], std::max(from, close->from), std::min(to, close->to)))
                        return hit;
            }
            from = to;
            entered_by = walk.advance();
        }
        return std::nullopt;
    }

private:
    /// From further, a double cannot tell one cell from the next.
    static constexpr double max_cells_away = 1e13;

    Place place_at(double distance) const {
        return {origin_[0] + way_[0] * distance, origin_[1] + way_[1] * distance,
                origin_[2] + way_[2] * distance};
    }

    /// The ray meets a cap, or the surface just where it crosses the face.
    std::optional<SurfaceHit> hit_on_face(const Chunk& chunk, double distance, int axis) const {
        constexpr float rounding = 0.01f; // levels
        const Place place = place_at(distance);
        const float value = value_in(&chunk, place);
        if (value >= 0 ||
            value_in(grid_.find(beside(chunk.at, 2 * axis + (way_[axis] < 0 ? 1 : 0))), place) < -rounding)
            return std::nullopt;
        SurfaceHit hit = hit_at(chunk, distance);
        if (value < -2 * rounding) {
            const float back = way_[axis] < 0 ? 1 : -1;
            hit.normal = {axis == 0 ? back : 0, axis == 1 ? back : 0, axis == 2 ? back : 0};
            hit.facet.broken = true;
        }
        return hit;
    }

    std::optional<SurfaceHit> cross_cells(const Chunk& chunk, double from, double to) const {
        if (from >= to)
            return std::nullopt;
        const Int3 first = chunk.first_sample();
        const Int3 start = place_of(Spot(chunk, place_at(from)).first);
        Walk walk({origin_[0] - first[0], origin_[1] - first[1], origin_[2] - first[2]}, per_way_, start, 1);
        bool outside = value_in(&chunk, place_at(from)) >= 0;
        for (constexpr IntBox cells{{}, {chunk_cells - 1, chunk_cells - 1, chunk_cells - 1}};
             from < to && cells.holds(walk.at); walk.advance()) {
            const double exit = std::clamp(walk.exit(), from, to);
            const std::int8_t* v = &chunk.samples->values[sample_at(walk.at[0], walk.at[1], walk.at[2])];
            const auto row = [&](int y, int z) { return v[sample_at(0, y, z)] | v[sample_at(1, y, z)]; };
            if ((row(0, 0) | row(1, 0) | row(0, 1) | row(1, 1)) >= 0) {
                outside = true;
                from = exit;
                continue;
            }
            // The field is a cubic along the ray, and may dip inside between the cell's faces.
            for (const double next : {(from + exit) / 2, exit}) {
                const float value = value_in(&chunk, place_at(next));
                if (outside && value < 0)
                    return hit_at(chunk, root(chunk, from, next, value));
                outside = value >= 0;
                from = next;
            }
        }
        return std::nullopt;
    }

    double root(const Chunk& chunk, double from, double to, float inside) const {
        float outside = std::max(0.0f, value_in(&chunk, place_at(from)));
        for (int i = 0; i < 2; ++i) {
            const double guess = from + (to - from) * (outside / (outside - inside));
            const float value = value_in(&chunk, place_at(guess));
            (value < 0 ? to : from) = guess;
            (value < 0 ? inside : outside) = value;
        }
        return from + (to - from) * (outside / (outside - inside));
    }

    SurfaceHit hit_at(const Chunk& chunk, double distance) const {
        const Place place = place_at(distance);
        const auto slope = [&](int axis) {
            const auto shifted = [&](double by) {
                Place other = place;
                other[axis] += by;
                const double local = other[axis] - chunk.at[axis] * chunk_cells;
                const bool within = local >= 0 && local <= chunk_cells;
                return value_in(
                    within ? &chunk : grid_.find(beside(chunk.at, 2 * axis + (local < 0 ? 0 : 1))), other);
            };
            return shifted(0.75) - shifted(-0.75);
        };
        const Vec3 gradient{slope(0), slope(1), slope(2)};
        return {distance, ray_.origin + to_double(ray_.direction) * distance,
                dot(gradient, gradient) > 1e-6f ? normalized(gradient) : -ray_.direction,
                Spot(chunk, place).facet()};
    }

    const ChunkGrid& grid_;
    Ray ray_;
    double cell_;
    Place origin_, way_, per_way_{};
};

} // namespace

LumpId FieldMatter::lump_at(DVec3 point) const {
    if (!(length(point) < 2.0 * max_index * cell_))
        return no_lump;
    const Place place = place_in_lattice(point, cell_);
    const Chunk* chunk = grid_.find(chunk_at(place));
    return value_in(chunk, place) < 0 ? Spot(*chunk, place).facet().lump : no_lump;
}

std::optional<SurfaceHit> FieldMatter::cast_ray(const Ray& ray) const {
    return Caster(grid_, ray, cell_).cast(parts());
}

} // namespace scree::field
