// The range coder, the quantiser and the format of steps, on their own.
#include "stream/busy_world.h"
#include "support/results.h"
#include "world/stream/step_reader.h"
#include "world/stream/step_writer.h"

#include <fmt/format.h>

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
        ASSERT_NEAR(kept.lateral_slip, given.lateral_slip,
                    std::max(1.0f, std::abs(given.lateral_slip)) / 256);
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

/// Writes inputs, and expects to read the same integers and shapes. Returns the messages.
std::vector<std::vector<std::byte>> round_trip(std::span<const Input> inputs) {
    StepWriter writer(1 << 30);
    writer.start();
    for (const Input& input : inputs)
        writer.note(input);
    const auto stored = [](const Input& input) {
        ByteWriter out;
        out(input.kind, input.lanes);
        OwnedShape::save(out, input.shape);
        return out.take();
    };
    const World world = small_world();
    StepReader reader(world, {.max_work = 1e12});
    std::vector<std::vector<std::byte>> messages = writer.take();
    std::size_t same = 0;
    for (const std::vector<std::byte>& message : messages) {
        const std::span<const StepEntry> entries = ok(reader.read(message));
        for (const StepEntry& entry : entries)
            same += same < inputs.size() && stored(std::get<Input>(entry)) == stored(inputs[same]) ? 1 : 0;
    }
    EXPECT_EQ(same, inputs.size());
    return messages;
}

TEST(StepFormat, ReadsBackInputsOfEveryKindInAnyOrder) {
    const Quantizer quantizer({}, 0.05);
    Random random(5);
    std::array<Pose, 12> things{};
    std::vector<Input> inputs;
    for (std::uint32_t i = 0; i < 6000; ++i) {
        const auto which = static_cast<std::uint32_t>(random.whole(0, 11));
        const Pose from = things[which];
        const double leap = random.whole(0, 50) == 0 ? 1e6 : 0.1;
        const DVec3 at = from.position + rotate(any_rotation(random), DVec3{0, 0, leap});
        const Pose to = things[which] = {at, any_rotation(random)};
        const float size = 0.25f * static_cast<float>(random.whole(1, 4));
        const float load = random.single(0, 1e4);
        const std::array<Input, input_kinds> each{
            Quantizer::pack_step(random.real(0, 1)),
            quantizer.pack(WheelImprint{{size, size}, from, to, load, random.single(-9, 9)}),
            quantizer.pack(BodyImprint{Sphere{size}, from, to, load}),
            quantizer.pack(BladeImprint{{size, size}, from, to}),
            quantizer.pack(Edit{Capsule{size, size}, to}),
            quantizer.pack(Crater{at, size}),
            quantizer.pack(Hit{.position = at, .energy = 1 + load, .source = scramble(i)}),
            quantizer.pack(Blast{.center = at, .seed = i}),
            quantizer.pack(SolidId{which, 1}, to, expanded({}, size)),
            quantizer.pack(SolidLoad{{which, 1}, at, {0, -load, 0}})};
        inputs.push_back(each[random.whole(0, 3) == 0 ? random.whole(0, 9) : which % 9 + 1]);
    }
    round_trip(inputs);
}

TEST(StepFormat, GoesOnWhenItRunsOutOfTracksAndOfRoomForShapes) {
    const Quantizer quantizer({}, 0.05);
    std::vector<Input> inputs;
    inputs.reserve(TrackTable::max_tracks + StepModel::max_kept + 100);
    for (std::uint32_t i = 0; i < TrackTable::max_tracks + 50; ++i)
        inputs.push_back(quantizer.pack(SolidId{i, 1}, Pose{{1.0 * i, 0, 0}}, {}));
    for (std::size_t i = 0; i < StepModel::max_kept + 50; ++i)
        inputs.push_back(quantizer.pack(Edit{Sphere{1 + 1e-5f * static_cast<float>(i)}}));
    EXPECT_EQ(round_trip(inputs).size(), 2);
}

// A change that fails this needs a new `stream_version`.
TEST(StepFormat, IsThatOfVersionOne) {
    const Quantizer quantizer({}, 0.05);
    const auto at = [](int step) { return Pose{{5, 0.375, 5 + step * step / 64.0}}; };
    std::vector<Input> inputs{quantizer.pack(Blast{.center = {20, 0.5, 20}, .seed = 7}),
                              quantizer.pack(Edit{Sphere{1}, {{9, -3, 9}}})};
    for (int step = 0; step < 6; ++step) {
        inputs.push_back(quantizer.pack(WheelImprint{.from = at(step), .to = at(step + 1), .load = 5000}));
        inputs.push_back(quantizer.pack(SolidId{3, 1}, at(step), expanded({}, 1)));
        inputs.push_back(Quantizer::pack_step(1.0 / 64));
    }
    const std::vector<std::byte> message = round_trip(inputs).at(0);
    std::string text;
    for (const std::byte byte : message)
        text += fmt::format("{:02x}", std::to_integer<int>(byte));
    EXPECT_EQ(text, "00633e0152fd9ee203a3592137b5d39c05b844a007d02aca6a841f82607f1025a9c3c2cf5be53f055e"
                    "1b229c710cd711d2b7e9ca30aaa185458fc18fde7e456198b91a5ab1866988139506ac66e6c35d66af"
                    "489a0065bb0e6f3935071cee044fe57485df00653f558e765c6eea5526e8db73e3753717ad50d7f5e1"
                    "44a00f22351594b6853170501edc8f2987aa2e71cc7fbd7416121205da000fc526f012000000803f");
}

} // namespace
} // namespace scree::test
