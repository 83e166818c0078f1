#include "io/maps/raster.h"

#include "core/fail.h"

namespace scree {

Result<> check_raster_size(std::uint64_t columns, std::uint64_t rows) {
    if (columns == 0 || rows == 0)
        return fail(ErrorCode::bad_format, "claims {} x {} samples, which is none", columns, rows);
    if (columns > max_height_map_samples / rows)
        return fail(ErrorCode::over_limit, "claims {} x {} samples, and the limit is {} in all", columns,
                    rows, max_height_map_samples);
    return {};
}

} // namespace scree
