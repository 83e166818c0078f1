#include "convex/planes.h"

#include "core/hash.h"

#include <bit>

namespace scree::convex {
namespace {

bool faces_back(exact::IVec3 normal) {
    if (normal.x != 0)
        return normal.x < 0;
    return normal.y != 0 ? normal.y < 0 : normal.z < 0;
}

/// The largest offset of a plane that meets the range.
double offset_limit(exact::IVec3 normal) {
    return static_cast<double>(std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z)) *
           exact::max_coordinate;
}

std::int64_t nearest(double value) {
    return static_cast<std::int64_t>(value + std::copysign(0.5, value));
}

} // namespace

std::uint32_t& PlaneTable::slot_of(const exact::Plane& plane) {
    const auto bits = [](std::int64_t value) { return static_cast<std::uint64_t>(value); };
    std::size_t at = scramble(
        (((plane.offset.limbs[1] * salt_ + bits(plane.normal.x)) * salt_ + bits(plane.normal.y)) * salt_ +
         bits(plane.normal.z)) *
            salt_ +
        plane.offset.limbs[0]);
    for (;; ++at) {
        std::uint32_t& slot = slots_[at & (slots_.size() - 1)];
        if (slot == vacant || exact_[slot] == plane)
            return slot;
    }
}

void PlaneTable::reserve(std::size_t planes) {
    if (2 * planes <= slots_.size())
        return;
    slots_.assign(std::bit_ceil(2 * planes), vacant);
    salt_ = scramble(reinterpret_cast<std::uintptr_t>(slots_.data())) | 1;
    exact_.reserve(slots_.size() / 2);
    rough_.reserve(slots_.size());
    for (std::uint32_t i = 0; i < exact_.size(); ++i)
        slot_of(exact_[i]) = i;
}

PlaneId PlaneTable::store(const exact::Plane& plane, const RoughPlane* rough) {
    reserve(exact_.size() + 1);
    std::uint32_t& slot = slot_of(plane);
    if (slot != vacant)
        return 2 * slot;
    slot = static_cast<std::uint32_t>(exact_.size());
    exact_.push_back(plane);
    if (rough) {
        rough_.push_back(*rough);
    } else {
        const DVec3 normal = exact::to_double(plane.normal);
        const double size = length(normal);
        rough_.push_back({normal / size, exact::to_double(plane.offset) / size * unit_});
    }
    rough_.push_back({-rough_.back().normal, -rough_.back().offset});
    return 2 * slot;
}

PlaneId PlaneTable::border(int axis, bool high) {
    const exact::IVec3 normal{axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0};
    return high ? store({normal, -exact::max_coordinate}, nullptr)
                : flipped(store({normal, exact::max_coordinate}, nullptr));
}

PlaneId PlaneTable::add(const exact::Plane& plane, int shift) {
    if (std::ldexp(std::abs(exact::to_double(plane.offset)), shift) > offset_limit(plane.normal))
        return plane.offset.negative() ? border(0, true) : flipped(border(0, true));
    const exact::Plane fine{plane.normal, plane.offset << shift};
    return faces_back(fine.normal) ? flipped(store(-fine, nullptr)) : store(fine, nullptr);
}

PlaneId PlaneTable::add(DVec3 normal, DVec3 point) {
    // A quarter turn in floats leaves a few parts in 10^7 where there should be none.
    const double scale = 0x1p30 / largest_coordinate(normal);
    const auto whole = [&](double value) {
        return std::abs(value * scale) < 0x1p10 ? 0 : nearest(value * scale);
    };
    const exact::IVec3 steps = exact::reduced({whole(normal.x), whole(normal.y), whole(normal.z)});
    const double limit = 2 * offset_limit(steps);
    return add({steps, nearest(std::clamp(-dot(exact::to_double(steps), point) / unit_, -limit, limit))});
}

PlaneId PlaneTable::add(const PlaneTable& other, PlaneId id) {
    return store(other.exact_[id / 2], &other.rough_[id & ~1U]) | (id & 1);
}

exact::Point PlaneTable::exact_point(const Triple& at) const {
    return exact::meet(exact_[at[0] / 2], exact_[at[1] / 2], exact_[at[2] / 2]);
}

int PlaneTable::handedness(const Triple& at) const {
    const double rough = dot(rough_[at[0]].normal, cross(rough_[at[1]].normal, rough_[at[2]].normal));
    if (std::abs(rough) > 0x1p-40)
        return rough > 0 ? 1 : -1;
    return exact::handedness(exact(at[0]).normal, exact(at[1]).normal, exact(at[2]).normal);
}

std::size_t PlaneTable::bytes() const {
    return exact_.capacity() * sizeof(exact::Plane) + rough_.capacity() * sizeof(RoughPlane) +
           slots_.capacity() * sizeof(std::uint32_t);
}

} // namespace scree::convex
