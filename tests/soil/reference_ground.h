// Wheel deformation as its nine steps are described, in plain doubles on one dense array. It shares no code
// with the library's kernels, which are tested against it and timed beside it.
#pragma once

#include <scree/soil.h>
#include <scree/wheel.h>

namespace scree::test {

class ReferenceGround {
public:
    /// Sample (0, 0) is at the origin.
    ReferenceGround(int columns, int rows, double cell, const std::vector<float>& heights, Soil soil);

    void press(const WheelImprint& imprint, double dt);

    double change(int x, int z) const { return height_[z * columns_ + x] - first_[z * columns_ + x]; }
    double removed() const { return removed_ * cell_ * cell_; }
    double heaped() const { return heaped_ * cell_ * cell_; }

private:
    struct Tyre;
    struct Sample {
        int index;
        double forward, side; // From the wheel's centre.
        double height;
    };

    std::vector<Sample> copy_region(const Tyre& tyre) const;
    double push_down(std::vector<Sample>& region, const Tyre& tyre, double displacement) const;
    double multiplier(double above_floor) const;
    double redistribute(std::vector<Sample>& region, const Tyre& tyre, double amount) const;

    int columns_, rows_;
    double cell_;
    Soil soil_;
    double floor_depth_ = 0;
    std::vector<double> first_, height_;
    double removed_ = 0, heaped_ = 0;
};

} // namespace scree::test
