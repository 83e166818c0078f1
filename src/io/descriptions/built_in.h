// The JSON files of content/, compiled into the library so that a program runs from anywhere.
#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace scree {

struct BuiltIn {
    std::string_view kind; ///< "soil", "material", "vehicle" or "scene".
    std::string_view name;
    std::string_view json; ///< A comment, and then an object whose brace starts a line.

    /// The first sentence of that comment.
    std::string summary() const;
};

inline constexpr std::array<std::string_view, 4> built_in_kinds{"scene", "vehicle", "soil", "material"};

std::span<const BuiltIn> built_ins();
/// In order of their names.
std::vector<BuiltIn> built_ins_of(std::string_view kind);
/// Null if there is none.
const BuiltIn* find_built_in(std::string_view kind, std::string_view name);

} // namespace scree
