#include "io/descriptions/built_in.h"

#include "io/maps/words.h"

#include <algorithm>

namespace scree {
namespace {

constexpr auto all = std::to_array<BuiltIn>({
#include "built_in.inc"
});

} // namespace

std::string BuiltIn::summary() const {
    std::string sentence;
    std::string_view comment = json.substr(0, json.find("\n{"));
    while (!comment.empty() && !sentence.ends_with('.'))
        if (const std::string_view word = take_word(comment); word != "//")
            sentence.append(sentence.empty() ? "" : " ").append(word);
    return sentence;
}

std::span<const BuiltIn> built_ins() {
    return all;
}

std::vector<BuiltIn> built_ins_of(std::string_view kind) {
    std::vector<BuiltIn> found;
    std::ranges::copy_if(all, std::back_inserter(found), [&](const BuiltIn& b) { return b.kind == kind; });
    return found;
}

const BuiltIn* find_built_in(std::string_view kind, std::string_view name) {
    for (const BuiltIn& built_in : all)
        if (built_in.kind == kind && built_in.name == name)
            return &built_in;
    return nullptr;
}

} // namespace scree
