// Byte streams and checksums, against published encodings and check values.
#include "core/compression.h"
#include "core/stored_types.h"
#include "support/random.h"
#include "support/results.h"

#include <deque>

namespace scree::test {
namespace {

std::vector<std::byte> bytes_of(std::initializer_list<int> values) {
    std::vector<std::byte> bytes(values.size());
    std::ranges::transform(values, bytes.begin(), [](int value) { return static_cast<std::byte>(value); });
    return bytes;
}

template <class T>
Result<T> read_whole(std::span<const std::byte> bytes, std::size_t max_memory = 1 << 20) {
    ByteReader in(bytes, max_memory);
    T value = in.read<T>();
    return in.finish().map([&] { return std::move(value); });
}

TEST(Archive, NumbersAreLeb128ZigzagAndLittleEndian) {
    ByteWriter out;
    out(624485u, -3, 1.0f, true, std::string("hi"));
    EXPECT_EQ(out.take(), bytes_of({0xe5, 0x8e, 0x26, 5, 0, 0, 0x80, 0x3f, 1, 2, 'h', 'i'}));
}

TEST(Archive, NestedValuesComeBackAndEveryTruncationIsRefused) {
    using Value =
        std::deque<std::pair<std::optional<std::int64_t>, std::variant<std::monostate, DVec3, std::string>>>;
    const Value value{{std::numeric_limits<std::int64_t>::min(), DVec3{1, 2, 3}},
                      {std::nullopt, "text"},
                      {std::numeric_limits<std::int64_t>::max(), {}}};
    ByteWriter out;
    out(value);
    EXPECT_EQ(ok(read_whole<Value>(out.bytes())), value);
    for (std::size_t size = 0; size < out.bytes().size(); ++size)
        EXPECT_TRUE(fails_with(read_whole<Value>(out.bytes().first(size)), "ends too soon")) << size;
}

TEST(Archive, ImpossibleValuesAreNamed) {
    EXPECT_TRUE(fails_with(read_whole<std::uint8_t>(bytes_of({0x80, 2})), "out of range"));
    EXPECT_TRUE(fails_with(read_whole<bool>(bytes_of({2})), "out of range"));
    EXPECT_TRUE(fails_with(read_whole<std::uint64_t>(std::vector(11, std::byte{0xff})), "too long"));
    EXPECT_TRUE(fails_with(read_whole<float>(bytes_of({0, 0, 0xc0, 0x7f})), "NaN"));
    EXPECT_TRUE(fails_with(read_whole<std::variant<int, bool>>(bytes_of({2, 0})), "unknown kind"));
    EXPECT_TRUE(fails_with(read_whole<int>(bytes_of({1, 1})), "more after its end"));
    EXPECT_TRUE(fails_with(read_whole<std::vector<std::int64_t>>(bytes_of({3, 0, 0, 0}), 16), "more memory"));
}

TEST(Archive, AReferenceToAnotherTypeOrToItselfIsRefused) {
    const auto load_int = [] { return std::make_shared<int>(); };
    std::shared_ptr<int> number;
    std::shared_ptr<const float> real;
    const auto twice = bytes_of({1, 1});
    ByteReader confused(twice);
    confused.shared(number, load_int);
    confused.shared(real, [] { return std::make_shared<float>(); });
    EXPECT_TRUE(fails_with(confused.finish(), "does not hold"));

    ByteReader circular(twice);
    circular.shared(number, [&] {
        circular.shared(number, load_int);
        return load_int();
    });
    EXPECT_TRUE(fails_with(circular.finish(), "does not hold"));
}

TEST(Compression, TheCrcHasItsCheckValueHoweverTheBytesAreDivided) {
    const auto digits = std::as_bytes(std::span(std::string_view("123456789")));
    for (std::size_t first = 0; first <= digits.size(); ++first)
        EXPECT_EQ(crc32_of(digits.subspan(first), crc32_of(digits.first(first))), 0xcbf43926);
}

TEST(Compression, AFrameComesBackWholeOrNotAtAll) {
    Random random(1);
    std::vector<std::byte> bytes(5000);
    std::ranges::generate(bytes, [&] { return static_cast<std::byte>(random.whole(0, 3)); });
    std::vector<std::byte> frame = compressed(bytes);
    EXPECT_LT(frame.size(), bytes.size() / 2);
    EXPECT_EQ(ok(decompressed(frame, 5000)), bytes);
    EXPECT_TRUE(fails_with(decompressed(frame, 4999), "the limit is 4999"));
    EXPECT_TRUE(fails_with(decompressed(std::span(frame).first(frame.size() - 1), 5000), "cut short"));
    frame[frame.size() / 2] ^= std::byte{1};
    EXPECT_TRUE(fails_with(decompressed(frame, 5000), "damaged"));
}

} // namespace
} // namespace scree::test
