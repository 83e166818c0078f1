// Each C++ enum's values, in the order of the constants that stand for them in C. Those never change.
#pragma once

#include <scree/edit.h>
#include <scree/planet.h>
#include <scree/soil.h>

#include <array>

namespace scree::c {

constexpr std::array<Operation, 3> by_code(Operation /*kind*/) {
    return {Operation::remove, Operation::add, Operation::paint};
}
constexpr std::array<Pattern, 5> by_code(Pattern /*kind*/) {
    return {Pattern::ball, Pattern::punch, Pattern::shatter, Pattern::slice, Pattern::crack};
}
constexpr std::array<SoilModel, 2> by_code(SoilModel /*kind*/) {
    return {SoilModel::graphs, SoilModel::bekker};
}
constexpr std::array<Landform, 2> by_code(Landform /*kind*/) {
    return {Landform::earth, Landform::moon};
}

} // namespace scree::c
