#include "soil/reference_ground.h"

#include <optional>

namespace scree::test {

/// The shapes and sizes are those that docs/soil.md gives.
struct ReferenceGround::Tyre {
    Tyre(Wheel wheel, DVec3 at, DVec3 axle, double cell)
        : radius(wheel.radius), width(wheel.width), center(at) {
        forward = normalized(cross(axle, DVec3{0, 1, 0}));
        side = normalized(DVec3{axle.x, 0, axle.z}) * (axle.y < 0 ? -1 : 1);
        sin = std::max(std::abs(axle.y), 1e-9);
        cos = std::sqrt(1 - sin * sin);
        shoulder = std::min(std::max(cell, width / 6), radius / 4) * cos;
        flat = width / 2 - std::min(width / 6, radius / 4) * cos;
    }

    /// The height at which a vertical line enters the tyre.
    std::optional<double> underside(const Sample& at) const {
        if (std::abs(at.forward) >= radius)
            return std::nullopt;
        const double half_width = flat + 3.5 * shoulder;
        const double half_chord = std::sqrt(radius * radius - at.forward * at.forward);
        const double along_axle = std::min(std::abs(at.side - half_chord * sin) / cos, half_width);
        const double past_flat = std::max(along_axle - flat, 0.0);
        const double tread = (at.side * sin - half_chord + 0.75 * past_flat * past_flat / shoulder) / cos;
        const double enters = std::max(tread, (-half_width - at.side * cos) / sin);
        const double leaves =
            std::min((at.side * sin + half_chord) / cos, (half_width - at.side * cos) / sin);
        return enters <= leaves ? std::optional(center.y + enters) : std::nullopt;
    }

    double radius, width;
    DVec3 center, forward, side;
    double sin, cos; // Of the camber.
    double shoulder, flat;
    DVec3 travel; // Since the last pose.
    double throw_back = 0;
};

ReferenceGround::ReferenceGround(int columns, int rows, double cell, const std::vector<float>& heights,
                                 Soil soil)
    : columns_(columns), rows_(rows), cell_(cell), soil_(std::move(soil)),
      first_(heights.begin(), heights.end()), height_(first_) {
    for (const SoilLayer& layer : soil_.layers)
        floor_depth_ += layer.thickness;
}

void ReferenceGround::press(const WheelImprint& imprint, double dt) {
    // Step 4: three pairs of graphs, each scaled by the distance over which its cause acted.
    const DVec3 travel = imprint.to.position - imprint.from.position;
    const double distance = length(horizontal(travel));
    const auto depth = [&](const GraphPair& graphs, float speed) {
        return graphs.displacement(std::abs(speed)) * graphs.load_multiplier(imprint.load);
    };
    const double area =
        depth(soil_.normal_speed, imprint.normal_speed) * (distance + imprint.normal_speed * dt) +
        depth(soil_.longitudinal_slip, imprint.longitudinal_slip) * std::abs(imprint.longitudinal_slip) * dt +
        depth(soil_.lateral_slip, imprint.lateral_slip) * std::abs(imprint.lateral_slip) * dt;
    const double spin_share =
        std::abs(imprint.longitudinal_slip) / (std::abs(imprint.longitudinal_slip) + distance / dt + 1e-6);

    // Interpolation: the other steps are repeated for poses at regular intervals.
    const double spacing = imprint.wheel.radius / 5;
    const int poses = 1 + static_cast<int>(std::max(distance, area / spacing) / spacing);
    for (int pose = 1; pose <= poses; ++pose) {
        Tyre tyre(imprint.wheel, imprint.from.position + travel * pose / poses,
                  rotate(imprint.to.rotation, DVec3{1, 0, 0}), cell_);
        tyre.travel = travel / poses;
        tyre.throw_back = std::copysign(std::max(4 * spin_share - 3, 0.0), imprint.longitudinal_slip);

        std::vector<Sample> region = copy_region(tyre);
        const double displaced = push_down(region, tyre, area * tyre.width / (cell_ * cell_) / poses);
        removed_ += displaced;
        heaped_ += redistribute(region, tyre, displaced * (1 - soil_.berm.compaction));
        for (const Sample& sample : region) // Step 9
            height_[sample.index] = sample.height;
    }
}

/// Steps 1 to 3: the wheel's bounding box, expanded for the rings, and a copy of its samples.
std::vector<ReferenceGround::Sample> ReferenceGround::copy_region(const Tyre& tyre) const {
    const double sideways = tyre.flat + 3.5 * tyre.shoulder + tyre.radius * tyre.sin;
    const auto reach = [&](double along, double across) {
        return tyre.radius * std::abs(along) + sideways * std::abs(across) + soil_.berm.width +
               length(tyre.travel);
    };
    const auto index = [&](double at, int count) {
        return std::clamp(static_cast<int>(at / cell_), 0, count - 1);
    };
    const double reach_x = reach(tyre.forward.x, tyre.side.x);
    const double reach_z = reach(tyre.forward.z, tyre.side.z);

    std::vector<Sample> region;
    for (int z = index(tyre.center.z - reach_z, rows_); z <= index(tyre.center.z + reach_z, rows_); ++z) {
        for (int x = index(tyre.center.x - reach_x, columns_); x <= index(tyre.center.x + reach_x, columns_);
             ++x) {
            const DVec3 offset = DVec3{x * cell_, 0, z * cell_} - tyre.center;
            region.push_back({z * columns_ + x, dot(offset, tyre.forward), dot(offset, tyre.side),
                              height_[z * columns_ + x]});
        }
    }
    return region;
}

/// Steps 5 to 7. Returns the total by which samples went down.
double ReferenceGround::push_down(std::vector<Sample>& region, const Tyre& tyre, double displacement) const {
    std::vector<std::pair<double, Sample*>> inside; // By how much, at the wheel's own height.
    for (Sample& sample : region)
        if (const auto under = tyre.underside(sample))
            inside.emplace_back(sample.height - *under, &sample);
    std::ranges::sort(inside, std::greater());

    // Lower the wheel past one sample after another, until it has swept out the displacement.
    double lowering = 0;
    double sum = 0;
    for (std::size_t count = 1; count <= inside.size(); ++count) {
        sum += inside[count - 1].first;
        lowering = (displacement - sum) / static_cast<double>(count);
        if (count < inside.size() && inside[count].first + lowering <= 0)
            break;
    }

    double total = 0;
    for (const auto& [overlap, sample] : inside) {
        const double floor = first_[sample->index] - floor_depth_;
        const double pushed = std::max(
            sample->height - std::max(overlap + lowering, 0.0) * multiplier(sample->height - floor), floor);
        total += sample->height - pushed;
        sample->height = pushed;
    }
    return total;
}

double ReferenceGround::multiplier(double above_floor) const {
    double top = floor_depth_;
    double softness = 0;
    for (const SoilLayer& layer : soil_.layers) {
        softness = layer.material.softness;
        top -= layer.thickness;
        if (above_floor > top)
            break;
    }
    if (!soil_.depth_multiplier.points.empty())
        return softness * soil_.depth_multiplier(static_cast<float>(above_floor));
    return softness * std::min(above_floor / soil_.standard_depth, 1.0);
}

/// Step 8. Returns the total by which samples went up.
double ReferenceGround::redistribute(std::vector<Sample>& region, const Tyre& tyre, double amount) const {
    const std::vector<float>& shares = soil_.berm.profile;
    const auto share = [&](std::size_t ring) {
        return ring >= 1 && ring <= shares.size() ? shares[ring - 1] : 0.0;
    };
    const double lying = tyre.sin * tyre.sin;
    const DVec2 swept{dot(tyre.travel, tyre.forward) / 2, dot(tyre.travel, tyre.side) / 2};
    const double half_length = tyre.radius * (1 + lying) / 2 + std::abs(swept.x);
    const double half_width =
        (tyre.flat + 2 * tyre.shoulder) * tyre.cos + tyre.radius * tyre.sin * lying + std::abs(swept.z);

    std::vector<double> weights;
    double all = 0;
    for (const Sample& sample : region) {
        const double forward = sample.forward + swept.x;
        const double past_end = std::max(std::abs(forward) - half_length, 0.0);
        const double past_side = std::max(
            std::abs(sample.side + swept.z - tyre.radius * tyre.sin * (1 - lying)) - half_width, 0.0);
        const double distance = std::sqrt(past_end * past_end + past_side * past_side);
        const double ring = distance / soil_.berm.width * static_cast<double>(shares.size() + 1);
        const auto inner = static_cast<std::size_t>(ring);
        const double thrown = std::max(forward < 0 ? tyre.throw_back : -tyre.throw_back, 0.0);
        const double open =
            distance == 0 ? 0
                          : (past_side * past_side + thrown * past_end * past_end) / (distance * distance);
        all += weights.emplace_back(
            open * std::lerp(share(inner), share(inner + 1), ring - static_cast<double>(inner)));
    }

    double total = 0;
    for (std::size_t i = 0; i < region.size(); ++i) {
        const double room =
            std::max(soil_.berm.max_height - (region[i].height - first_[region[i].index]), 0.0);
        const double rise =
            std::min(amount * weights[i] / all * std::min(2 * room / soil_.berm.max_height, 1.0), room);
        region[i].height += rise;
        total += rise;
    }
    return total;
}

} // namespace scree::test
