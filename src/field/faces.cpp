#include "field/faces.h"

namespace scree::field {
namespace {

/// Integrals over an area of a layer, in cells.
struct PlaneMoments {
    double size = 0, u = 0, v = 0, uu = 0, vv = 0, uv = 0;

    /// Whole squares of one row.
    void add_strip(double from, double to, double row) {
        const double width = to - from;
        const double middle_u = (from + to) / 2;
        const double middle_v = row + 0.5;
        size += width;
        u += width * middle_u;
        v += width * middle_v;
        uu += width * (middle_u * middle_u + width * width * (1.0 / 12));
        vv += width * (middle_v * middle_v + 1.0 / 12);
        uv += width * middle_u * middle_v;
    }

    /// As the triangles from the origin to its sides.
    void add(const Tile& tile) {
        const auto place = [](LayerPoint p) {
            return DVec2{p.u + double{p.share_u}, p.v + double{p.share_v}};
        };
        DVec2 a = place(tile.points[tile.count - 1]);
        for (const LayerPoint& point : std::span(tile.points).first(tile.count)) {
            const DVec2 b = place(point);
            const DVec2 sum = a + b;
            const double area = cross(a, b) / 2;
            size += area;
            u += area * (1.0 / 3) * sum.x;
            v += area * (1.0 / 3) * sum.z;
            uu += area * (1.0 / 12) * (a.x * a.x + b.x * b.x + sum.x * sum.x);
            vv += area * (1.0 / 12) * (a.z * a.z + b.z * b.z + sum.z * sum.z);
            uv += area * (1.0 / 12) * (a.x * a.z + b.x * b.z + sum.x * sum.z);
            a = b;
        }
    }

    Moments on(int face, double cell) const {
        const double height = face % 2 * chunk_cells * cell;
        const auto scaled = [&](const Moments& m) {
            return Moments{m.size, m.first * cell, m.second * (cell * cell)} * (cell * cell);
        };
        switch (face / 2) {
        case 0: return scaled({size, {0, u, v}, {.yy = uu, .zz = vv, .yz = uv}}).moved({height, 0, 0});
        case 1: return scaled({size, {v, 0, u}, {.xx = vv, .zz = uu, .xz = uv}}).moved({0, height, 0});
        default: return scaled({size, {u, v, 0}, {.xx = uu, .yy = vv, .xy = uv}}).moved({0, 0, height});
        }
    }
};

unsigned inside_in_row(const Layer& layer, int v) {
    return sign_byte(&layer[v * chunk_side]) | sign_byte(&layer[v * chunk_side + 8]) << 8;
}

} // namespace

Layer layer_of(const Samples& samples, int face) {
    const std::int8_t* first = &samples.values[sample_on(face, 0)];
    Layer layer;
    if (face / 2 == 2) {
        std::copy_n(first, layer.size(), layer.begin());
        return layer;
    }
    const int step_u = sample_stride[face / 2 + 1];
    const int step_v = sample_stride[(face / 2 + 2) % 3];
    for (int v = 0; v < chunk_side; ++v)
        for (int u = 0; u < chunk_side; ++u)
            layer[u + chunk_side * v] = first[u * step_u + v * step_v];
    return layer;
}

bool layers_match(const Samples& own, const Samples& other, int face) {
    if (&own == &other && &own == full_samples().get())
        return true;
    const std::int8_t* a = &own.values[sample_on(face, 0)];
    const std::int8_t* b = &other.values[sample_on(face ^ 1, 0)];
    int differences = 0;
    if (face / 2 == 0) {
        for (int row = 0; row < chunk_samples; row += chunk_side)
            differences |= a[row] ^ b[row];
    } else {
        const int step = sample_stride[face / 2 == 1 ? 2 : 1];
        for (int row = 0; row < chunk_side; ++row)
            differences |= static_cast<int>(std::memcmp(a + row * step, b + row * step, chunk_side) != 0);
    }
    return differences == 0;
}

std::array<Tile, 2> tiles_in(const Layer& layer, int u, int v) {
    const int first = u + chunk_side * v;
    const std::array<int, 4> samples{first, first + 1, first + chunk_side + 1, first + chunk_side};
    const std::array<int, 4> values{layer[samples[0]], layer[samples[1]], layer[samples[2]],
                                    layer[samples[3]]};
    const auto inside = [&](int i) { return values[i & 3] < 0; };
    const auto corner = [&](int i) { return LayerPoint{u + ((i + 1) >> 1 & 1), v + (i >> 1 & 1), 0, 0}; };
    // Side i runs from corner i to the next. It is measured from its lower end, as the mesh's edges are.
    const auto crossing = [&](int i) -> LayerPoint {
        switch (i & 3) {
        case 0: return {u, v, crossing_of(values[0], values[1]), 0};
        case 1: return {u + 1, v, 0, crossing_of(values[1], values[2])};
        case 2: return {u, v + 1, crossing_of(values[3], values[2]), 0};
        default: return {u, v, 0, crossing_of(values[0], values[3])};
        }
    };

    std::array<Tile, 2> tiles{};
    if (inside(0) && inside(1) && inside(2) && inside(3))
        tiles[0] = {{corner(0), corner(1), corner(2), corner(3)}, 4, first};
    for (int before = 0, found = 0; before < 4; ++before) {
        if (inside(before) || !inside(before + 1))
            continue;
        Tile& tile = tiles[found++];
        tile.inside = samples[(before + 1) & 3];
        tile.points[tile.count++] = crossing(before);
        int last = before;
        while (inside(last + 1))
            tile.points[tile.count++] = corner(++last);
        tile.points[tile.count++] = crossing(last);
    }
    return tiles;
}

Moments whole_section(int face, float cell) {
    PlaneMoments sums;
    for (int v = 0; v < chunk_cells; ++v)
        sums.add_strip(0, chunk_cells, v);
    return sums.on(face, cell);
}

void measure_section(const Layer& layer, int face, float cell, FunctionRef<std::uint32_t(int)> key_of,
                     std::vector<Patch>& out) {
    out.clear();
    // A tile's key seldom differs from the last one's, so the sums are flushed only when it does.
    PlaneMoments sums;
    std::uint32_t key = 0;
    const auto flush = [&] {
        if (sums.size == 0)
            return;
        const auto patch = std::ranges::find(out, key, &Patch::key);
        (patch == out.end() ? out.emplace_back(Patch{key, {}}) : *patch).area += sums.on(face, cell);
        sums = {};
    };
    const auto sums_for = [&](int sample) -> PlaneMoments& {
        if (const std::uint32_t next = key_of(sample); next != key) {
            flush();
            key = next;
        }
        return sums;
    };

    unsigned low = inside_in_row(layer, 0);
    for (int v = 0; v < chunk_cells; ++v) {
        const unsigned high = inside_in_row(layer, v + 1);
        unsigned whole = low & high & (low & high) >> 1;
        for (unsigned partly = (low | high | (low | high) >> 1) & ~whole & 0x7fff; partly != 0;
             partly &= partly - 1)
            for (const Tile& tile : tiles_in(layer, std::countr_zero(partly), v))
                if (tile.count > 0)
                    sums_for(tile.inside).add(tile);
        while (whole != 0) {
            const int from = std::countr_zero(whole);
            const int to = from + std::countr_one(whole >> from);
            sums_for(from + chunk_side * v).add_strip(from, to, v);
            whole &= ~0u << to;
        }
        low = high;
    }
    flush();
}

} // namespace scree::field
