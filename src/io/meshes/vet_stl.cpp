#include "core/fail.h"
#include "io/maps/words.h"
#include "io/meshes/little_endian.h"
#include "io/meshes/vetted.h"

#include <utility>

namespace scree::meshes {
namespace {

class TextVetter {
public:
    Result<Vetted> vet(std::string_view text) {
        for (std::size_t line = 1; !text.empty(); ++line)
            if (const auto read = statements(take_line(text)); !read)
                return fail_in(fmt::format("line {}", line), read.error());
        if (in_solid_)
            return fail(ErrorCode::bad_format, R"(is truncated: it has no "endsolid")");
        restated_.finish(Restatement::Encoding::text, out_);
        return std::move(out_);
    }

private:
    Result<> statements(std::string_view words) {
        for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
            const std::string keyword = lower_case(word);
            if (keyword == "solid" || keyword == "endsolid") {
                end_solid();
                in_solid_ = keyword == "solid";
                name_ = take_word(words);
                break;
            }
            if (keyword == "vertex")
                SCREE_TRY(vertex(words));
            else if (keyword == "endloop" && std::exchange(corners_, 0) != 3)
                return fail(ErrorCode::bad_format, "a facet does not have 3 vertices");
        }
        return {};
    }

    Result<> vertex(std::string_view& words) {
        const auto position = take_position(words);
        SCREE_TRY(position);
        if (!std::exchange(solid_begun_, true))
            restated_.add(fmt::format("solid {}\n", name_));
        in_solid_ = true;
        restated_.add(corners_ == 0 ? "facet normal 0 0 0\nvertex " : "\nvertex ");
        restated_.add(*position);
        if (++corners_ != 3)
            return {};
        restated_.add("\nendfacet\n");
        return check_triangle_count(++out_.triangles);
    }

    void end_solid() {
        if (std::exchange(solid_begun_, false))
            restated_.add("endsolid\n");
    }

    std::string_view name_;
    bool in_solid_ = false;
    bool solid_begun_ = false; ///< In the restatement, which leaves out those that are empty.
    int corners_ = 0;
    Restatement restated_;
    Vetted out_;
};

} // namespace

bool is_binary_stl(std::string_view bytes) {
    // Some binary files begin with "solid" too, so the contents decide. UTF-16 has zeros, but no other
    // control characters.
    if (bytes.size() >= stl_header_bytes &&
        bytes.size() == stl_header_bytes + stl_facet_bytes * word_at(bytes, 80))
        return true;
    const std::string_view start = bytes.substr(0, 1024);
    return start.find(std::string_view("\0\0", 2)) != std::string_view::npos ||
           std::ranges::count_if(start, [](char c) { return c > 0 && c < '\t'; }) > 2;
}

Result<Vetted> vet_binary_stl(std::string bytes) {
    if (bytes.size() < stl_header_bytes)
        return fail(ErrorCode::bad_format, "is truncated: it ends within its header");
    const std::size_t triangles = word_at(bytes, 80);
    SCREE_TRY(check_triangle_count(triangles));
    const std::size_t held = (bytes.size() - stl_header_bytes) / stl_facet_bytes;
    if (held < triangles)
        return fail(ErrorCode::bad_format, "is truncated: it holds {} of its {} triangles", held, triangles);
    if (held > triangles &&
        bytes.find_first_not_of('\0', stl_header_bytes + triangles * stl_facet_bytes) != std::string::npos)
        return fail(ErrorCode::bad_format, "its header gives {} triangles, but it holds {}", triangles, held);
    bytes.resize(stl_header_bytes + triangles * stl_facet_bytes);
    // Normals are often wrong, and programs disagree on the colours.
    for (std::size_t at = stl_header_bytes; at < bytes.size(); at += stl_facet_bytes) {
        std::fill_n(&bytes[at], 12, '\0');
        std::fill_n(&bytes[at + 48], 2, '\0');
    }
    return Vetted{.bytes = std::move(bytes), .triangles = triangles};
}

Result<Vetted> vet_text_stl(std::string_view text) {
    return TextVetter().vet(text);
}

} // namespace scree::meshes
