// Assimp drops what it cannot read, pads a file that ends early, and keeps only floats. So each file is first
// checked from end to end, and restated in the one spelling that Assimp reads exactly.
#pragma once

#include <scree/math.h>
#include <scree/result.h>

#include <array>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace scree::meshes {

inline constexpr std::uintmax_t max_file_bytes = std::uintmax_t{1} << 30;
inline constexpr double max_coordinate = 1e12;
inline constexpr std::size_t stl_header_bytes = 84, stl_facet_bytes = 50;

struct Vetted {
    std::string bytes{};
    std::size_t triangles = 0; ///< How many must come out, counting each instance.
    DVec3 origin{};            ///< Taken off the positions in `bytes`.
    std::vector<std::string> warnings{};

    // Assimp misreads these two in a PLY file, so they go round it.

    std::vector<std::array<float, 2>> corner_uvs{}; ///< For each corner of each face, or none.
    std::string texture{};
};

// Their errors do not name the file.

/// Refuses a file that has too many triangles or vertices without holding it in memory.
Result<> vet_size(const std::filesystem::path& file, std::string_view extension, std::uintmax_t size);
Result<Vetted> vet_obj(std::string_view text, const std::filesystem::path& folder);
Result<Vetted> vet_ply(std::string_view bytes);
bool is_binary_stl(std::string_view bytes);
Result<Vetted> vet_binary_stl(std::string bytes);
Result<Vetted> vet_text_stl(std::string_view text);
Result<Vetted> vet_gltf(std::string json);
Result<Vetted> vet_glb(std::string bytes);

Result<> check_triangle_count(std::size_t triangles);
Result<> check_vertex_count(std::size_t vertices);
Result<> check_position(DVec3 position);
/// Zero, unless the box is so far off that floats would blur it.
DVec3 origin_for(const Box& box);

std::string_view trimmed(std::string_view text);
/// Takes a line off the front of `text`, whichever way it ends.
std::string_view take_line(std::string_view& text);
/// Takes three numbers off the front of `words`.
Result<DVec3> take_position(std::string_view& words);

/// A file whose positions are filled in last, once their origin is known.
class Restatement {
public:
    enum class Encoding : std::uint8_t { text, floats };

    void add(std::string_view bytes) { bytes_ += bytes; }
    void add(DVec3 position) { positions_.emplace_back(bytes_.size(), position); }
    std::size_t position_count() const { return positions_.size(); }
    /// Sets the bytes and the origin.
    void finish(Encoding encoding, Vetted& out) const;

private:
    std::string bytes_;
    std::vector<std::pair<std::size_t, DVec3>> positions_;
};

} // namespace scree::meshes
