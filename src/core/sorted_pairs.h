#pragma once

#include <functional>
#include <iterator>

namespace scree {

/// Walks two lists that are sorted by `key`, each with a key at most once. Calls `visit(a, b)` for each key,
/// with pointers to the two items that have it, of which one may be null.
template <class List, class Key, class Visit>
void for_each_pair(const List& first, const List& second, const Key& key, const Visit& visit) {
    auto a = first.begin();
    auto b = second.begin();
    while (a != first.end() || b != second.end()) {
        const bool only_a =
            b == second.end() || (a != first.end() && std::invoke(key, *a) < std::invoke(key, *b));
        const bool only_b = !only_a && (a == first.end() || std::invoke(key, *b) < std::invoke(key, *a));
        const auto* from_first = only_b ? nullptr : &*a++;
        const auto* from_second = only_a ? nullptr : &*b++;
        visit(from_first, from_second);
    }
}

} // namespace scree
