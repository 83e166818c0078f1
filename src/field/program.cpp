#include "field/program.h"

namespace scree::field {
namespace {

/// How far from zero an operand must be right, for its operation to be right within `reach`.
float operand_reach(const Node& node, float reach) {
    if (node.kind == Kind::affine)
        return reach / node.amount;
    if (node.kind == Kind::noise)
        return reach + node.noise.amplitude;
    if (is_warp(node.kind))
        return reach;
    return reach + std::abs(node.amount) * (is_binary(node.kind) ? 1.25f : 1);
}

void append_steps(const Node& node, float reach, Program& program) {
    const std::size_t at = program.steps.size();
    program.steps.push_back({.node = &node,
                             .reach = reach,
                             .first_item = static_cast<std::uint32_t>(program.items.size()),
                             .item_count = static_cast<std::uint32_t>(node.items.size())});
    program.items.insert(program.items.end(), node.items.begin(), node.items.end());
    for (const Node* operand : {node.first.get(), node.second.get()})
        if (operand)
            append_steps(*operand, std::min(operand_reach(node, reach), far_off), program);
    program.steps[at].size = static_cast<std::uint32_t>(program.steps.size() - at);
}

float smooth_min(float a, float b, float blend) {
    const float overlap = blend - std::abs(a - b);
    return std::min(a, b) - (overlap > 0 ? overlap * overlap / (4 * blend) : 0);
}

Range negated(Range range) {
    return {-range.max, -range.min, range.material};
}

/// One point, in as many lanes as a kernel reads.
struct Probe {
    explicit Probe(Vec3 p) {
        x.fill(p.x);
        y.fill(p.y);
        z.fill(p.z);
    }
    Points points() const { return {x.data(), y.data(), z.data(), 1}; }

    std::array<float, max_lanes> x, y, z;
};

/// The most that a warp stretches any step within a ball.
float stretch_of(const Node& node, Ball ball) {
    const float amount = std::abs(node.amount);
    const Vec3 p = ball.center;
    if (node.kind == Kind::affine)
        return 1 / amount;
    if (node.kind == Kind::twist) {
        const float shear = amount * (length(Vec3{p.x, 0, p.z}) + ball.radius) / 2;
        return shear + std::sqrt(1 + shear * shear);
    }
    const Vec3 polar{1 - node.amount * p.x, node.amount * p.y, 0};
    // The angle jumps by a whole turn beyond the centre of the bend.
    const float clearance = (polar.x < 0 ? std::abs(polar.y) : length(polar)) - amount * ball.radius;
    const float anywhere = 1 + 2 * std::numbers::pi_v<float> / (amount * ball.radius);
    return clearance > 0 ? std::clamp(1 / (length(polar) - amount * ball.radius), 1.0f, anywhere) : anywhere;
}

int layer_material(const Node& node, Range range) {
    float bottom = 0;
    for (const FieldLayer& layer : node.layers) {
        bottom += layer.thickness;
        if (-range.max < bottom)
            return -range.min < bottom ? layer.material : Range::mixed;
    }
    return range.material;
}

class Pruner {
public:
    Pruner(const Program& in, const Kernels& kernels, Program& out) : in_(in), kernels_(kernels), out_(out) {}

    Range visit(std::size_t at, Ball ball) {
        const Step& step = in_.steps[at];
        const std::size_t start = out_.steps.size();
        const std::size_t first_item = out_.items.size();
        out_.steps.push_back(step);
        out_.steps.back().first_item = static_cast<std::uint32_t>(first_item);
        if (!step.node)
            return {step.value, step.value, step.material};

        // Room for the kernels' rounding.
        const Vec3 p = ball.center;
        ball.radius += 1e-3f * ball.radius + 1e-6f * (std::abs(p.x) + std::abs(p.y) + std::abs(p.z));
        Range range{};
        if (is_primitive(step.node->kind))
            range = primitive(step, ball);
        else
            range = is_binary(step.node->kind) ? binary(at, ball) : unary(at, ball);

        const bool outside = range.min > step.reach;
        if (outside || (range.max < -step.reach && range.material != Range::mixed)) {
            const float value = outside ? range.min : range.max;
            const auto material = static_cast<MaterialId>(std::max(range.material, 0));
            out_.steps.resize(start + 1);
            out_.items.resize(first_item);
            out_.steps[start] = {.reach = step.reach, .value = value, .material = material};
            return {value, value, material};
        }
        out_.steps[start].size = static_cast<std::uint32_t>(out_.steps.size() - start);
        return range;
    }

private:
    Range primitive(const Step& step, Ball ball) {
        const Node& node = *step.node;
        if (node.kind == Kind::planes || node.kind == Kind::blobs) {
            const Range range = node.kind == Kind::planes ? planes(step, ball) : blobs(step, ball);
            Step& pruned = out_.steps.back();
            pruned.item_count = static_cast<std::uint32_t>(out_.items.size()) - pruned.first_item;
            return range;
        }
        std::array<float, max_lanes> value{};
        if (node.kind != Kind::function)
            kernels_.primitive(node, {}, std::min(step.reach + 2 * ball.radius, far_off),
                               Probe(ball.center).points(), value.data());
        else if (node.amount > 0)
            value[0] = node.call(node.user.get(), ball.center) / node.amount;
        // A NaN is left for the evaluator to find.
        if ((node.kind == Kind::function && node.amount == 0) || !(std::abs(value[0]) < far_off))
            return {-far_off, far_off};
        const float radius = ball.radius + 1e-6f * std::abs(value[0]);
        return {value[0] - radius, value[0] + radius};
    }

    Range planes(const Step& step, Ball ball) {
        const auto height = [&](const Item& plane) { return dot(plane.vector, ball.center) - plane.scalar; };
        float furthest = -far_off;
        for (const Item& plane : in_.items_of(step))
            furthest = std::max(furthest, height(plane));
        const float least = std::max(furthest - 2 * ball.radius, -step.reach - ball.radius);
        for (const Item& plane : in_.items_of(step))
            if (height(plane) >= least)
                out_.items.push_back(plane);
        return {furthest - ball.radius, furthest + ball.radius};
    }

    /// The field rises with each blob's distance, so its range comes from theirs.
    Range blobs(const Step& step, Ball ball) {
        const float blend = step.node->amount;
        const float in_range = std::max(blend, step.reach) + ball.radius;
        const auto pull = [&](float distance) {
            const float share = blend > 0 ? std::max(0.0f, 1 - distance / blend) : 0;
            return share * share * share * share;
        };
        float nearest = far_off;
        float most = 0;
        float least = 0;
        for (const Item& blob : in_.items_of(step)) {
            const Vec3 offset = ball.center - blob.vector;
            if (dot(offset, offset) > (in_range + blob.scalar) * (in_range + blob.scalar))
                continue;
            const float distance = length(offset) - blob.scalar;
            nearest = std::min(nearest, distance);
            most += pull(std::max(distance - ball.radius, -blob.scalar));
            least += pull(distance + ball.radius);
            out_.items.push_back(blob);
        }
        const auto value = [&](float sum, float alone) {
            return sum > 0 ? blend * (1 - std::sqrt(std::sqrt(sum))) : alone;
        };
        return {value(most * 1.001f, nearest - ball.radius), value(least, nearest + ball.radius)};
    }

    Range unary(std::size_t at, Ball ball) {
        const Node& node = *in_.steps[at].node;
        if (is_warp(node.kind)) {
            Probe moved({});
            kernels_.warp(node, Probe(ball.center).points(),
                          {moved.x.data(), moved.y.data(), moved.z.data(), 1});
            ball = {{moved.x[0], moved.y[0], moved.z[0]},
                    std::min(ball.radius * stretch_of(node, ball), far_off)};
        }
        const auto [min, max, material] = visit(at + 1, ball);
        switch (node.kind) {
        case Kind::affine: return {min * node.amount, max * node.amount, material};
        case Kind::inflate: return {min - node.amount, max - node.amount, material};
        case Kind::noise: return {min - node.noise.amplitude, max + node.noise.amplitude, material};
        case Kind::material: return {min, max, node.material};
        case Kind::layers: return {min, max, layer_material(node, {min, max, material})};
        default: return {min, max, material};
        }
    }

    Range binary(std::size_t at, Ball ball) {
        const Step& step = in_.steps[at];
        const Kind kind = step.node->kind;
        const float blend = step.node->amount;
        const std::size_t start = out_.steps.size() - 1;
        const Range a = visit(at + 1, ball);
        if (kind != Kind::unite && a.min > step.reach)
            return a;
        const std::size_t middle = out_.steps.size();
        Range b = visit(at + 1 + in_.steps[at + 1].size, ball);

        const auto keep = [&](std::size_t from, std::size_t to, Range range) {
            out_.steps.resize(to);
            out_.steps.erase(out_.steps.begin() + static_cast<std::ptrdiff_t>(start),
                             out_.steps.begin() + static_cast<std::ptrdiff_t>(from));
            return range;
        };
        const int shared = a.material == b.material ? a.material : Range::mixed;
        if (kind == Kind::paint) {
            const int paint = step.node->material;
            if (b.min > 0 || a.material == paint)
                return keep(start + 1, middle, a);
            return {a.min, a.max, b.max < 0 ? paint : Range::mixed};
        }
        if (kind == Kind::unite) {
            if (b.min > std::min(a.max, step.reach) + blend && (b.min > 0 || shared != Range::mixed))
                return keep(start + 1, middle, a);
            if (a.min > std::min(b.max, step.reach) + blend)
                return keep(middle, out_.steps.size(), b);
            return {smooth_min(a.min, b.min, blend), smooth_min(a.max, b.max, blend),
                    b.max < 0 ? b.material : shared};
        }
        if (kind == Kind::subtract)
            b = negated(b);
        if (b.max < std::max(a.min, -step.reach) - blend)
            return keep(start + 1, middle, a);
        return {-smooth_min(-a.min, -b.min, blend), -smooth_min(-a.max, -b.max, blend), a.material};
    }

    const Program& in_;
    const Kernels& kernels_;
    Program& out_;
};

} // namespace

Program compile(const Node* root, float reach) {
    Program program;
    if (root)
        append_steps(*root, reach, program);
    else
        program.steps.push_back({.value = far_off});
    return program;
}

Range prune(const Program& program, Ball ball, const Kernels& kernels, Program& out) {
    out.steps.clear();
    out.items.clear();
    return Pruner(program, kernels, out).visit(0, ball);
}

} // namespace scree::field
