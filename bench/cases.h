// Reads the carving cases that benchmarks and tests share: plain OBJ meshes, and lists of hits.
#pragma once

#include <scree/edit.h>
#include <scree/mesh.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace scree::bench {

struct CaseHit {
    DVec3 position{};
    float radius = 0;

    /// Takes out the cutter, scaled by the radius. The edit points at the mesh.
    Edit removal(const Mesh& cutter) const {
        return {.shape = MeshShape{&cutter, radius}, .pose = {position}};
    }
};

/// The cases lie beside the folder that SCREE_TEST_DATA names. Not open if there is no such file.
inline std::ifstream open_case(const std::string& name) {
    const char* data = std::getenv("SCREE_TEST_DATA");
    return data != nullptr ? std::ifstream(std::string(data) + "/../cases/" + name) : std::ifstream();
}

inline bool have_cases() {
    return open_case("wall.obj").is_open();
}

/// Such as "wall_face.csv", with a header and the columns x,y,z,radius. Empty if there is no such file.
inline std::vector<CaseHit> case_hits(const std::string& name) {
    std::ifstream file = open_case(name);
    std::string header;
    std::getline(file, header);
    std::vector<CaseHit> hits;
    CaseHit hit;
    char comma = 0;
    while (file >> hit.position.x >> comma >> hit.position.y >> comma >> hit.position.z >> comma >>
           hit.radius)
        hits.push_back(hit);
    return hits;
}

/// Such as "wall.obj" or "../data/meshes/spot.obj": its positions and triangles alone. Empty if there is no
/// such file.
inline Mesh case_mesh(const std::string& name) {
    std::ifstream file = open_case(name);
    Mesh mesh;
    for (std::string line; std::getline(file, line);) {
        std::istringstream words(line);
        std::string word;
        words >> word;
        if (word == "v") {
            Vec3& position = mesh.vertices.emplace_back().position;
            words >> position.x >> position.y >> position.z;
        } else if (word == "f") {
            for (int corner = 0; corner < 3 && words >> word; ++corner)
                mesh.indices.push_back(static_cast<std::uint32_t>(std::stoul(word) - 1));
        }
    }
    return mesh;
}

} // namespace scree::bench
