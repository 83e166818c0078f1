#include "io/maps/sidecars.h"

#include "core/fail.h"
#include "io/files.h"
#include "io/maps/prj.h"
#include "io/maps/words.h"

#include <array>

namespace scree {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t max_sidecar_bytes = 60'000; // A GeoTIFF key has a 16-bit length.

/// Empty if there is no such file.
fs::path beside(fs::path file, std::initializer_list<std::string_view> extensions) {
    for (const std::string_view extension : extensions) {
        std::error_code ignored;
        if (fs::is_regular_file(file.replace_extension(extension), ignored))
            return file;
    }
    return {};
}

fs::path world_file_of(const fs::path& file) {
    const std::string extension = lower_case(display(file.extension()));
    if (extension == ".png")
        return beside(file, {".pgw", ".PGW", ".pngw", ".wld", ".WLD"});
    if (extension == ".tif" || extension == ".tiff")
        return beside(file, {".tfw", ".TFW", ".tifw", ".wld", ".WLD"});
    return {};
}

Result<Placement> read_world_file(const fs::path& file) {
    const auto text = read_text(file, max_sidecar_bytes);
    SCREE_TRY(text);
    std::string_view rest = *text;
    std::array<double, 6> terms{};
    for (double& term : terms) {
        const auto number = to_number(take_word(rest));
        if (!number)
            return fail(ErrorCode::bad_format, "{}: a world file must hold six numbers", display(file));
        term = *number;
    }
    return Placement{{terms[4], terms[5]}, {terms[0], terms[1]}, {terms[2], terms[3]}};
}

} // namespace

Result<> read_sidecars(const fs::path& file, Raster& raster) {
    if (const fs::path world_file = raster.placement ? "" : world_file_of(file); !world_file.empty()) {
        const auto placement = read_world_file(world_file);
        SCREE_TRY(placement);
        raster.placement = *placement;
    }
    if (!raster.placement || raster.system.coordinates != Coordinates::unknown)
        return {};
    const fs::path prj = beside(file, {".prj", ".PRJ"});
    if (prj.empty())
        return {};
    const auto text = read_text(prj, max_sidecar_bytes);
    SCREE_TRY(text);
    auto system = system_from_prj(*text);
    if (!system) {
        raster.warnings.push_back(
            fmt::format("{} was ignored: it describes no coordinate system", display(prj.filename())));
        return {};
    }
    if (raster.system.height_unit)
        system->height_unit = raster.system.height_unit;
    raster.system = std::move(*system);
    return {};
}

} // namespace scree
