// Users' text, made safe to write into other formats. Control characters and broken UTF-8 become "?".
#pragma once

#include <string>
#include <string_view>

namespace scree {

/// With its quotes.
std::string json_string(std::string_view text);
/// For an element's content.
std::string xml_text(std::string_view text);

} // namespace scree
