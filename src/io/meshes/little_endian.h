// The byte order of binary STL, PLY and glTF.
#pragma once

#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

namespace scree::meshes {

inline std::uint32_t word_at(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    for (std::size_t i = 0; i < 4; ++i)
        word |= std::uint32_t{static_cast<unsigned char>(bytes[at + i])} << 8 * i;
    return word;
}

inline void put_word(std::string& bytes, std::size_t word) {
    for (int i = 0; i < 4; ++i)
        bytes += static_cast<char>(word >> 8 * i & 0xff);
}

inline void put_floats(std::string& bytes, std::initializer_list<float> values) {
    for (const float value : values)
        put_word(bytes, std::bit_cast<std::uint32_t>(value));
}

} // namespace scree::meshes
