// Counts a large file's triangles through a small buffer. Each count may fall short, as it does for a line
// that is too long or for UTF-16, and the full check then catches what this missed.
#include "core/fail.h"
#include "io/maps/words.h"
#include "io/meshes/little_endian.h"
#include "io/meshes/vetted.h"

#include <fstream>

namespace scree::meshes {
namespace {

struct Counts {
    std::size_t triangles = 0, vertices = 0;
    bool done = false;
};

void count_obj(std::string_view line, Counts& counts) {
    const std::string_view keyword = take_word(line);
    counts.vertices += keyword == "v" ? 1 : 0;
    line = line.substr(0, line.find_first_of("#\\"));
    for (int corner = 0; keyword == "f" && !take_word(line).empty(); ++corner)
        counts.triangles += corner >= 2 ? 1 : 0;
}

void count_stl(std::string_view line, Counts& counts) {
    counts.triangles += take_word(line) == "endloop" ? 1 : 0;
}

void count_ply(std::string_view line, Counts& counts) {
    const std::string_view keyword = take_word(line);
    const std::string_view name = take_word(line);
    const double given = to_number(take_word(line)).value_or(0);
    const auto count = static_cast<std::size_t>(given > 0 ? std::min(given, 1e9) : 0);
    if (keyword == "element" && (name == "face" || name == "vertex"))
        (name == "face" ? counts.triangles : counts.vertices) = count;
    counts.done = counts.done || keyword == "end_header";
}

Result<> count_lines(std::ifstream& stream, void (*count)(std::string_view line, Counts& counts)) {
    Counts counts;
    std::string block(1 << 16, '\0');
    while (!counts.done && stream.good()) {
        stream.read(block.data(), std::ssize(block));
        std::string_view text(block.data(), stream.gcount());
        // The line that the block cuts is read again with the next one.
        if (const std::size_t end = text.find_last_of("\r\n"); stream.good() && end != std::string::npos) {
            stream.seekg(static_cast<std::streamoff>(end + 1) - std::ssize(text), std::ios::cur);
            text = text.substr(0, end + 1);
        }
        while (!text.empty() && !counts.done)
            count(take_line(text), counts);
        SCREE_TRY(check_triangle_count(counts.triangles));
        SCREE_TRY(check_vertex_count(counts.vertices));
    }
    return {};
}

} // namespace

Result<> vet_size(const std::filesystem::path& file, std::string_view extension, std::uintmax_t size) {
    constexpr std::uintmax_t large = 16 << 20;
    if (size < large || size > max_file_bytes)
        return {};
    std::ifstream stream(file, std::ios::binary);
    if (extension == ".obj" || extension == ".ply")
        return count_lines(stream, extension == ".obj" ? count_obj : count_ply);
    if (extension != ".stl")
        return {};
    std::string header(stl_header_bytes, '\0');
    stream.read(header.data(), std::ssize(header));
    const std::uintmax_t facets = word_at(header, stl_header_bytes - 4);
    if (stl_header_bytes + facets * stl_facet_bytes <= size)
        return check_triangle_count(facets);
    return count_lines(stream, count_stl);
}

} // namespace scree::meshes
