// The range coder and the quantiser, on their own.
#include "stream/busy_world.h"
#include "support/results.h"
#include "world/stream/input.h"
#include "world/stream/range_coder.h"

namespace scree::test {
namespace {

TEST(RangeCoder, ReadsBackAnyNumbersAndBlocks) {
    Random random(1);
    for (int trial = 0; trial < 200; ++trial) {
        std::vector<std::int64_t> numbers{std::numeric_limits<std::int64_t>::min(),
                                          std::numeric_limits<std::int64_t>::max()};
        numbers.resize(trial % 40);
        for (std::size_t i = 2; i < numbers.size(); ++i)
            numbers[i] = static_cast<std::int64_t>(scramble(trial * 99 + i)) >> random.whole(0, 63);
        const auto code = [&](RangeCoder& coder, const std::vector<std::int64_t>& given) {
            Odds zero;
            LengthOdds lengths;
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                ASSERT_EQ(coder.number(zero, lengths, static_cast<int>(i), given[i]), numbers[i]);
                const auto block = std::as_bytes(std::span(numbers).first(i % 3));
                if (trial % 2 == 0 && i % 7 == 0) {
                    ASSERT_TRUE(
                        std::ranges::equal(coder.block(coder.reading() ? block.first(0) : block), block));
                }
            }
        };
        RangeCoder writer;
        code(writer, numbers);
        const std::vector<std::byte> message = writer.finish();
        RangeCoder reader(message);
        code(reader, std::vector<std::int64_t>(numbers.size()));
        EXPECT_TRUE(reader.at_end());
    }
}

TEST(RangeCoder, ComesWithinThreePercentOfTheEntropy) {
    Random random(2);
    RangeCoder coder;
    Odds odds;
    for (int i = 0; i < 100'000; ++i)
        coder.bit(odds, random.real(0, 1) < 0.1);
    const double entropy = -100'000 * (0.1 * std::log2(0.1) + 0.9 * std::log2(0.9)) / 8;
    EXPECT_NEAR(static_cast<double>(coder.finish().size()) / entropy, 1, 0.03);
}

Quat any_rotation(Random& random) {
    return axis_angle(normalized(Vec3{random.single(-1, 1), random.single(-1, 1), random.single(-1, 1)}),
                      random.real(0, 7));
}

TEST(Quantizer, KeepsAWheelWithinItsStepsAtAnySpeedAndAtEarthsRadius) {
    Random random(3);
    for (int i = 0; i < 2000; ++i) {
        const double cell = i % 2 == 0 ? 0.05 : 0.002;
        const Quantizer quantizer({}, cell);
        const DVec3 at = rotate(any_rotation(random), DVec3{0, 6.371e6, 0});
        const DVec3 travel = rotate(any_rotation(random), DVec3{0, 0, std::pow(10.0, random.real(-4, 0))});
        const WheelImprint given{.from = {at, any_rotation(random)},
                                 .to = {at + travel, any_rotation(random)},
                                 .load = std::pow(10.0f, random.single(-3, 7)),
                                 .lateral_slip = random.single(-20, 20)};
        const WheelImprint kept = quantizer.wheel(quantizer.pack(given));
        ASSERT_LT(length(kept.to.position - given.to.position), cell / 64);
        ASSERT_LT(length(kept.to.position - kept.from.position - travel), length(travel) / 16);
        const Vec3 rim{0.4f, 0, 0};
        ASSERT_LT(length(rotate(kept.to.rotation, rim) - rotate(given.to.rotation, rim)), cell / 32);
        ASSERT_NEAR(kept.load / given.load, 1, 0.001);
        ASSERT_NEAR(kept.lateral_slip, given.lateral_slip, std::max(1.0f, std::abs(given.lateral_slip)) / 256);
    }
}

TEST(Quantizer, PlacesAPieceThatIsFarFromItsOriginToAMillimetre) {
    World world = small_world();
    const DVec3 far{900, -300, 40};
    const SolidId id = ok(world.add_solid({.solid = ok(convex_solid({{{.pose = {far}}}}))}));
    Random random(4);
    for (int i = 0; i < 200; ++i) {
        const Pose given{{random.real(0, 99), 0, random.real(0, 99)}, any_rotation(random)};
        ok(world.move_solid(id, given));
        const DVec3 corner = far + DVec3{0.5, 0.5, 0.5};
        ASSERT_LT(length(from_local(world.solid(id)->pose, corner) - from_local(given, corner)), 0.001);
    }
}

TEST(Quantizer, TheLargestLoadsAreNotRoundedOutOfRange) {
    World world = small_world();
    const Pose pose{{9, 0.4, 9}};
    EXPECT_TRUE(world.press(WheelImprint{{}, pose, pose, 3e7f, 1e4f, -1e4f, 1e4f}));
    EXPECT_TRUE(world.press(BodyImprint{Sphere{}, pose, pose, 1e12f, 1e15f}));
}

} // namespace
} // namespace scree::test
