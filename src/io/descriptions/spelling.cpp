#include "io/descriptions/spelling.h"

#include "io/maps/words.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace scree {
namespace {

constexpr int unlike = 1000;

/// Makes maxTorque, max-torque and MAX_TORQUE the same.
std::string folded(std::string_view name) {
    std::string letters = lower_case(name.substr(0, 64));
    std::erase_if(letters, [](char c) { return c == '_' || c == '-' || c == ' '; });
    return letters;
}

/// Insertions, deletions, substitutions and swaps of neighbours: the optimal string alignment distance.
int edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::vector<int>> cost(a.size() + 1, std::vector<int>(b.size() + 1));
    for (std::size_t i = 0; i <= a.size(); ++i)
        for (std::size_t j = 0; j <= b.size(); ++j) {
            int& best = cost[i][j];
            if (i == 0 || j == 0) {
                best = static_cast<int>(i + j);
                continue;
            }
            best = std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1,
                             cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = std::min(best, cost[i - 2][j - 2] + 1);
        }
    return cost.back().back();
}

/// Slips of the hand come first, then a name that is part of the other, as "torque" is of "max_torque".
int unlikeness(const std::string& word, const std::string& name) {
    const int distance = edit_distance(word, name);
    const std::size_t shorter = std::min(word.size(), name.size());
    if (std::cmp_less_equal(distance, (shorter + 1) / 3))
        return distance;
    const bool part = word.find(name) != std::string::npos || name.find(word) != std::string::npos;
    return part && shorter >= 3 ? 100 + distance : unlike;
}

} // namespace

std::string suggest(std::string_view word, std::span<const std::string> names,
                    std::span<const std::string> paths) {
    const std::string wanted = folded(word);
    std::string_view best;
    int least = unlike;
    const auto consider = [&](std::string_view choice, std::string_view name) {
        if (const int score = unlikeness(wanted, folded(name)); score < least) {
            least = score;
            best = choice;
        }
    };
    for (const std::string& name : names)
        consider(name, name);
    for (const std::string_view path : paths)
        consider(path, path.substr(path.rfind('.') + 1));
    if (least < unlike)
        return fmt::format(R"(did you mean "{}"?)", best);
    return fmt::format("the choices are {}", fmt::join(names, ", "));
}

} // namespace scree
