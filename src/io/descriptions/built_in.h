// The JSON files of content/, compiled into the library so that a program runs from anywhere.
#pragma once

#include <span>
#include <string_view>

namespace scree {

struct BuiltIn {
    std::string_view kind; ///< "soil", "material", "vehicle" or "scene".
    std::string_view name;
    std::string_view json;
};

std::span<const BuiltIn> built_ins();

} // namespace scree
