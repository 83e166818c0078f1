// Reads the mesh files that the program writes, as a user's script would: with none of the library's code.
#pragma once

#include "support/files.h"
#include "support/plain_mesh.h"

#include <nlohmann/json.hpp>

#include <cstring>

namespace scree::test {

template <class T>
T value_at(const std::string& bytes, std::size_t at) {
    T value{};
    if (at + sizeof value > bytes.size())
        throw std::runtime_error("the file is too short");
    std::memcpy(&value, bytes.data() + at, sizeof value);
    return value;
}

inline DVec3 point_at(const std::string& bytes, std::size_t at) {
    return {value_at<float>(bytes, at), value_at<float>(bytes, at + 4), value_at<float>(bytes, at + 8)};
}

inline Triangles plain_obj(const std::string& text) {
    std::vector<DVec3> points;
    Triangles triangles;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        char* next = line.data() + 1;
        if (line.starts_with("v "))
            points.push_back({std::strtod(next, &next), std::strtod(next, &next), std::strtod(next, &next)});
        if (line.starts_with("f "))
            for (DVec3& corner : triangles.emplace_back()) {
                corner = points.at(std::strtoul(next, &next, 10) - 1);
                next += std::strcspn(next, " ");
            }
    }
    return triangles;
}

inline Triangles plain_stl(const std::string& bytes) {
    Triangles triangles(value_at<std::uint32_t>(bytes, 80));
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i)
        triangles[i / 3][i % 3] = point_at(bytes, 96 + i / 3 * 50 + i % 3 * 12);
    return triangles;
}

inline Triangles plain_ply(const std::string& bytes) {
    const std::size_t body = bytes.find("end_header\n") + 11;
    const auto after = [&](std::string_view words) {
        return std::stoul(bytes.substr(bytes.find(words) + words.size(), 12));
    };
    std::size_t stride = 0;
    std::istringstream header(bytes.substr(0, body));
    for (std::string line; std::getline(header, line);)
        stride += 4 * int{line.starts_with("property float")} + int{line.starts_with("property uchar")};
    const std::size_t faces = body + stride * after("element vertex");
    Triangles triangles(after("element face"));
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i)
        triangles[i / 3][i % 3] = point_at(
            bytes, body + stride * value_at<std::uint32_t>(bytes, faces + i / 3 * 13 + 1 + i % 3 * 4));
    return triangles;
}

inline Triangles plain_glb(const std::string& bytes) {
    const std::size_t length = value_at<std::uint32_t>(bytes, 12);
    nlohmann::json root = nlohmann::json::parse(bytes.substr(20, length));
    const auto start = [&](std::size_t accessor) {
        const std::size_t view = root["accessors"][accessor]["bufferView"];
        return 28 + length + root["bufferViews"][view]["byteOffset"].get<std::size_t>();
    };
    Triangles triangles;
    for (const nlohmann::json& primitive : root["meshes"][0]["primitives"]) {
        const std::size_t accessor = primitive["indices"];
        const std::size_t count = root["accessors"][accessor]["count"];
        const std::size_t indices = start(accessor);
        const std::size_t points = start(primitive["attributes"]["POSITION"]);
        for (std::size_t i = 0; i < count;)
            for (DVec3& corner : triangles.emplace_back())
                corner = point_at(bytes, points + 12 * value_at<std::uint32_t>(bytes, indices + 4 * i++));
    }
    return triangles;
}

inline Triangles read_plainly(const std::filesystem::path& file) {
    if (file.extension() == ".obj")
        return plain_obj(contents(file));
    if (file.extension() == ".stl")
        return plain_stl(contents(file));
    return file.extension() == ".ply" ? plain_ply(contents(file)) : plain_glb(contents(file));
}

} // namespace scree::test
