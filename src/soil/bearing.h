// The load that Bekker soil carries under a body, as the body is lowered into it.
#pragma once

#include <vector>

namespace scree {

class Bearing {
public:
    /// Starts again, for soil that presses on one sample with `stiffness` x sinkage^`exponent` newtons.
    void reset(double stiffness, float exponent, bool scalar);
    /// A sample under the body, which touches it once lowered by `gap`, and is then sunk by that plus
    /// `sinkage` below the undisturbed surface. Both are in m.
    void add(float gap, float sinkage) {
        gaps_.push_back(gap);
        sinkages_.push_back(sinkage);
    }

    /// N, with the body lowered by `lowering` metres.
    double force(double lowering);
    /// The furthest lowering from `least` to `most` at which the soil does not yet carry `load`.
    double settle(double load, double least, double most);
    /// Goes on from there until the soil, beyond carrying `load`, has done `energy` joules of work.
    double absorb(double load, double energy, double settled, double most);

private:
    std::vector<float> gaps_, sinkages_;
    double stiffness_ = 0;
    float exponent_ = 1;
    bool scalar_ = false;
};

} // namespace scree
