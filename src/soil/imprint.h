// An imprint as the queue keeps it. Only this form is ever applied, so anything that carries these integers,
// such as a recording or a peer, reproduces the ground exactly.
#pragma once

#include "core/archive.h"
#include "ground/grid.h"

#include <array>

namespace scree {

class QuantizedImprint {
public:
    /// Checks every field.
    static Result<QuantizedImprint> create(const WheelImprint& imprint, const Grid& grid);

    struct Place {
        DVec3 center; ///< From the grid's origin.
        DVec3 axle;
    };
    Place from() const { return from_.unpack(); }
    Place to() const { return to_.unpack(); }
    Wheel wheel() const { return {value(radius_, length_scale), value(width_, length_scale)}; }
    float load() const { return value(load_, load_scale); }
    float normal_speed() const { return value(normal_speed_, speed_scale); }
    float longitudinal_slip() const { return value(longitudinal_slip_, speed_scale); }
    float lateral_slip() const { return value(lateral_slip_, speed_scale); }

    bool seated() const { return seated_; }

    /// How it is stored. What is read must still be checked.
    friend void transfer(auto& io, Is<QuantizedImprint> auto& q) {
        io(q.from_.center, q.from_.axle, q.to_.center, q.to_.axle, q.radius_, q.width_, q.load_,
           q.normal_speed_, q.longitudinal_slip_, q.lateral_slip_, q.seated_);
    }

private:
    // Steps in a metre, a unit vector, a newton and a metre a second.
    static constexpr double length_scale = 1 << 20, axle_scale = 1 << 14, load_scale = 1 << 6,
                            speed_scale = 1 << 16;

    static float value(std::int32_t steps, double scale) { return static_cast<float>(steps / scale); }

    struct QuantizedPlace {
        static QuantizedPlace pack(const Pose& pose, DVec3 origin);
        Place unpack() const;

        std::array<std::int64_t, 3> center;
        std::array<std::int16_t, 3> axle;
    };

    QuantizedPlace from_{}, to_{};
    std::int32_t radius_ = 0, width_ = 0, load_ = 0;
    std::int32_t normal_speed_ = 0, longitudinal_slip_ = 0, lateral_slip_ = 0;
    bool seated_ = false;
};

/// Fails if a wheel is impossible, or spans more soil cells than a window can hold.
Result<> check_wheel(Wheel wheel, double soil_cell);

} // namespace scree
