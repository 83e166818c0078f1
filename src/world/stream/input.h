// What a world is given every step, as integers. Only this form is ever applied, so whatever carries the
// integers to another world gets the same result there. docs/multiplayer.md lists the steps.
#pragma once

#include <scree/world.h>

#include <array>

namespace scree {

enum class InputKind : std::uint8_t { step, wheel, body, blade, edit, crater, hit, blast, move, load };
inline constexpr int input_kinds = 10;

/// Neighbouring lanes of an input that hold one thing. In all but a plain field, a first lane holds a
/// *shift*, and the numbers that follow are multiples of two to that power.
struct InputField {
    enum class Form : std::uint8_t {
        plain,  ///< `size` integers, or the bits of floats.
        scaled, ///< `size` numbers.
        moving, ///< `size` numbers that go on from where they were, as a position does.
        swept,  ///< `size` numbers at the start of a step, and as many at its end.
    };

    Form form = Form::plain;
    int size = 0;
};

/// In the order of their lanes. The first that is not plain is a position, unless the input is a step.
std::span<const InputField> fields_of(InputKind kind);

struct Input {
    static constexpr int max_lanes = 22;
    static constexpr int max_shift = 40;
    /// In one metre, and in one metre a second.
    static constexpr double units = 0x1p20;
    using Lanes = std::array<std::int64_t, max_lanes>;

    InputKind kind = InputKind::step;
    Lanes lanes{};
    Shape shape{}; ///< Of a body or an edit.
};

constexpr bool has_shape(InputKind kind) {
    return kind == InputKind::body || kind == InputKind::edit;
}

/// A solid is placed by its middle, because a piece can be far from the origin of its frame.
struct SolidMove {
    SolidId solid{};
    Pose middle{};
};

struct SolidLoad {
    SolidId solid{};
    DVec3 point{};
    Vec3 force{};
};

/// Turns input that has been checked into integers, and any integers back into input.
class Quantizer {
public:
    /// Positions count from `origin`, so that the ground is the same wherever that is.
    Quantizer(DVec3 origin, double soil_cell);

    static Input pack_step(double dt);
    Input pack(const WheelImprint& imprint) const;
    Input pack(const BodyImprint& imprint) const;
    Input pack(const BladeImprint& imprint) const;
    Input pack(const Edit& edit) const;
    Input pack(const Crater& crater) const;
    Input pack(const Hit& hit) const;
    Input pack(const Blast& blast) const;
    Input pack(const SolidLoad& load) const;
    /// `bounds` are the solid's, in its own frame.
    Input pack(SolidId solid, const Pose& pose, const Box& bounds) const;

    static double step(const Input& input);
    WheelImprint wheel(const Input& input) const;
    BodyImprint body(const Input& input) const;
    BladeImprint blade(const Input& input) const;
    Edit edit(const Input& input) const;
    Crater crater(const Input& input) const;
    Hit hit(const Input& input) const;
    Blast blast(const Input& input) const;
    SolidLoad load(const Input& input) const;
    SolidMove move(const Input& input) const;
    static Pose pose_of(const SolidMove& move, const Box& bounds);

private:
    DVec3 origin_;
    int soil_shift_; // Of the longest step that is lost in a soil cell.
};

inline Crater crater_of(const Blast& blast) {
    return {blast.center, blast.radius, blast.depth, blast.rim};
}

inline Hit hit_of(const Blast& blast) {
    return {.position = blast.center,
            .direction = blast.direction,
            .pattern = blast.pattern,
            .radius = blast.radius,
            .max_toughness = blast.max_toughness,
            .kick = blast.kick,
            .seed = blast.seed};
}

} // namespace scree
