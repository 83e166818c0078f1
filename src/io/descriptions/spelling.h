// Guessing which name was meant.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace scree {

/// The end of a message about an unknown `word`: "did you mean ...?" if one of `names` is close, or else the
/// list of them. `paths` are further choices, such as "engine.max_torque", which match by their last name.
std::string suggest(std::string_view word, std::span<const std::string> names,
                    std::span<const std::string> paths = {});

} // namespace scree
