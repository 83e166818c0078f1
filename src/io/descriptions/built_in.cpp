#include "io/descriptions/built_in.h"

#include <array>

namespace scree {

std::span<const BuiltIn> built_ins() {
    static constexpr auto all = std::to_array<BuiltIn>({
#include "built_in.inc"
    });
    return all;
}

} // namespace scree
