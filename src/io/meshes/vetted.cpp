#include "io/meshes/vetted.h"

#include "core/fail.h"
#include "io/maps/words.h"
#include "io/meshes/little_endian.h"

#include <scree/repair.h>

namespace scree::meshes {

Result<> check_triangle_count(std::size_t triangles) {
    if (triangles > max_mesh_triangles)
        return fail(ErrorCode::over_limit, "has more than the limit of {} triangles", max_mesh_triangles);
    return {};
}

Result<> check_vertex_count(std::size_t vertices) {
    if (vertices > 3 * max_mesh_triangles)
        return fail(ErrorCode::over_limit, "has more than the limit of {} vertices", 3 * max_mesh_triangles);
    return {};
}

Result<> check_position(DVec3 position) {
    if (!is_finite(position))
        return fail(ErrorCode::bad_format, "a vertex is NaN or infinite");
    if (std::max({std::abs(position.x), std::abs(position.y), std::abs(position.z)}) > max_coordinate)
        return fail(ErrorCode::over_limit, "a vertex is beyond the limit of {:g}", max_coordinate);
    return {};
}

DVec3 origin_for(const Box& box) {
    const DVec3 middle = (box.min + box.max) / 2;
    if (length(middle) < std::max(256.0, 4 * length(box.max - box.min)))
        return {};
    return {std::round(middle.x), std::round(middle.y), std::round(middle.z)};
}

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(white_space), text.size()));
    return text.substr(0, text.find_last_not_of(white_space) + 1);
}

std::string_view take_line(std::string_view& text) {
    const auto ends_it = [](char c) { return c == '\n' || c == '\r'; };
    const std::string_view line(text.begin(), std::ranges::find_if(text, ends_it));
    text.remove_prefix(line.size());
    text.remove_prefix(std::min<std::size_t>(text.starts_with("\r\n") ? 2 : 1, text.size()));
    return line;
}

Result<DVec3> take_position(std::string_view& words) {
    DVec3 position;
    for (double* coordinate : {&position.x, &position.y, &position.z}) {
        const std::string_view word = take_word(words);
        if (word.empty())
            return fail(ErrorCode::bad_format, "a vertex has fewer than 3 numbers: is the file truncated?");
        const auto value = to_number(word);
        if (!value)
            return fail(ErrorCode::bad_format, "{} is not a number", quoted_word(word));
        *coordinate = *value;
    }
    SCREE_TRY(check_position(position));
    return position;
}

void Restatement::finish(Encoding encoding, Vetted& out) const {
    Box box = positions_.empty() ? Box() : Box{positions_[0].second, positions_[0].second};
    for (const auto& [place, position] : positions_)
        box = merged(box, {position, position});
    out.origin = origin_for(box);
    std::size_t done = 0;
    for (const auto& [place, position] : positions_) {
        out.bytes.append(bytes_, done, place - done);
        done = place;
        const Vec3 p = to_float(position - out.origin);
        // Assimp rounds the whole part, the fraction and any exponent apart. A float's own digits, written
        // out in full, survive that.
        if (encoding == Encoding::text)
            fmt::format_to(std::back_inserter(out.bytes), "{:.15f} {:.15f} {:.15f}", p.x, p.y, p.z);
        else
            put_floats(out.bytes, {p.x, p.y, p.z});
    }
    out.bytes.append(bytes_, done);
}

} // namespace scree::meshes
