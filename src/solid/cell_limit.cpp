#include "solid/cell_limit.h"

#include "core/fail.h"

namespace scree {
namespace {

double bytes_at(const Box& bounds, double cell, const GridCost& cost) {
    const double chunk = cell * cost.chunk_cells;
    const auto chunks = [&](double min, double max) { return std::floor((max - min) / chunk) + 2; };
    return chunks(bounds.min.x, bounds.max.x) * chunks(bounds.min.y, bounds.max.y) *
           chunks(bounds.min.z, bounds.max.z) * cost.chunk_bytes;
}

} // namespace

Result<> check_cell_fits(const Box& bounds, double cell, const GridCost& cost) {
    const auto limit = static_cast<double>(cost.max_bytes);
    const double bytes = bytes_at(bounds, cell, cost);
    if (bytes <= limit)
        return {};
    constexpr double mib = 1 << 20;
    const std::string complaint =
        fmt::format("a cell of {:g} m could take {:.4g} MiB, over the limit of {:.4g} MiB", cell, bytes / mib,
                    limit / mib);
    // Cells of two digits, which lose nothing when they are printed.
    double unit = 1e-9;
    for (int decade = 0; decade < 18; ++decade, unit *= 10)
        for (int digits = 10; digits < 100; ++digits)
            if (bytes_at(bounds, digits * unit * (1 - 1e-6), cost) <= limit)
                return fail(ErrorCode::over_limit, "{}: a cell of {:g} m would fit", complaint,
                            digits * unit);
    return fail(ErrorCode::over_limit, "{}: no cell would fit", complaint);
}

} // namespace scree
