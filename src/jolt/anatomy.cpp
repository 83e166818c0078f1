#include "jolt/anatomy.h"

namespace scree {
namespace {

constexpr std::array<Bone, limb_count> make_bones() {
    using enum LimbRole;
    using enum LimbShape;
    std::array<Bone, limb_count> all{{
        {pelvis, box, 0, {0, 0.98f, 0}, {0, 0.98f, 0}, {0.32f, 0.18f, 0.2f}, 0.16f},
        {torso, box, 0, {0, 1.07f, 0}, {0, 1.28f, 0}, {0.36f, 0.42f, 0.21f}, 0.3f},
        {head, capsule, 1, {0, 1.5f, 0}, {0, 1.64f, 0}, {0.19f, 0.26f, 0.19f}, 0.08f},
    }};
    for (const int side : {0, 1}) {
        const auto at = [&](LimbRole role) { return limb_index(role, side); };
        // A capsule reaches a little past both its joints, so that a bent limb shows no gap.
        const auto hang = [&](LimbRole role, int parent, Vec3 joint, float length, float width, float share) {
            const Vec3 center{joint.x, joint.y - length / 2, 0};
            all[at(role)] = {role, capsule, parent, joint, center, {width, length + width / 2, width}, share};
        };
        const float arm = 0.23f * leftward(side);
        const float leg = 0.095f * leftward(side);
        hang(upper_arm, limb_index(torso), {arm, 1.44f, 0}, 0.3f, 0.1f, 0.03f);
        hang(lower_arm, at(upper_arm), {arm, 1.14f, 0}, 0.36f, 0.085f, 0.025f);
        hang(thigh, limb_index(pelvis), {leg, 0.93f, 0}, 0.43f, 0.15f, 0.1f);
        hang(shin, at(thigh), {leg, 0.5f, 0}, 0.42f, 0.11f, 0.05f);
        all[at(foot)] = {foot,  box, at(shin), {leg, 0.08f, 0}, {leg, 0.04f, 0.06f}, {0.1f, 0.08f, 0.27f},
                         0.025f};
    }
    return all;
}

constexpr std::array<Bone, limb_count> bones = make_bones();

} // namespace

const Bone& bone(int index) {
    return bones[index];
}

Figure assemble(DVec3 pelvis, const std::array<Quat, limb_count>& rotations) {
    Figure figure;
    figure[0].pose.position = pelvis;
    for (int i = 0; i < limb_count; ++i) {
        const Bone& limb = bones[i];
        const DVec3 joint = figure[limb.parent].pose.position +
                            to_double(rotate(rotations[limb.parent], limb.joint - bones[limb.parent].center));
        const DVec3 center = joint + to_double(rotate(rotations[i], limb.center - limb.joint));
        figure[i] = {limb.role, limb.shape, limb.size, {center, rotations[i]}};
    }
    return figure;
}

} // namespace scree
