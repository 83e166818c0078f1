// Runs a program over batches of points.
#pragma once

#include "field/program.h"

namespace scree::field {

/// One thread's own. It keeps its memory from one batch to the next.
class Evaluator {
public:
    /// A user's function of unknown steepness is divided by its slope over `probe` metres, which makes it
    /// about a distance. 0 leaves it as it is.
    explicit Evaluator(bool scalar, float probe = 0) : kernels_(field::kernels(scalar)), probe_(probe) {}

    const Kernels& kernels() const { return kernels_; }

    /// Room for a batch, to be filled before `run`.
    MutablePoints points() { return frame(0); }
    /// The results last until the next call.
    Values run(const Program& program, int count, bool with_materials);
    /// Any number of points. `materials` may be empty.
    void run(const Program& program, std::span<const Vec3> points, std::span<float> values,
             std::span<MaterialId> materials = {});

    std::uint64_t evaluations() const { return evaluations_; }
    /// An error if a user's function has returned NaN.
    Result<> check() const;

private:
    using Frame = std::array<float, 3 * batch_size>;

    MutablePoints frame(std::size_t level);
    void run_step(const Program& program, std::size_t at, Points points, Values out, std::size_t level);
    void call_user(const Step& step, Points points, float* out);

    const Kernels& kernels_;
    float probe_;
    std::vector<std::unique_ptr<Frame>> frames_;
    std::uint64_t evaluations_ = 0;
    std::optional<Vec3> first_nan_;
};

} // namespace scree::field
