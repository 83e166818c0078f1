// The bytes of saves, snapshots and recordings, the same on every platform.
//
// A writer and a reader are called alike, so one list of fields serves both:
//
//     void transfer(auto& io, Is<Lump> auto& lump) { io(lump.volume, lump.bounds, lump.material); }
//
// A class with private state has `save(ByteWriter&) const` and `load(ByteReader&)` instead. Integers are
// LEB128, signed ones in zigzag; floats are their bits, little-endian; a list is its length and its items.
#pragma once

#include <scree/math.h>
#include <scree/result.h>

#include <array>
#include <bit>
#include <concepts>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

namespace scree {

static_assert(std::endian::native == std::endian::little);

/// `T` is `Of`, const or not.
template <class T, class Of>
concept Is = std::same_as<std::remove_const_t<T>, Of>;

template <class T>
concept Resizable = requires(T list) { list.resize(1); };

constexpr std::uint64_t zigzag(std::int64_t value) {
    return static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63);
}
constexpr std::int64_t unzigzag(std::uint64_t value) {
    return static_cast<std::int64_t>(value >> 1 ^ (0 - (value & 1)));
}

/// One address for each type, which tells types apart where there is no type information.
template <class T>
inline char type_tag = 0;

class ByteWriter {
public:
    static constexpr bool reading = false;

    template <class... T>
    void operator()(const T&... values) {
        (put(values), ...);
    }

    void varint(std::uint64_t value);
    /// Numbers as they lie in memory, without their count.
    template <class List>
    void raw(const List& numbers) {
        static_assert(std::is_arithmetic_v<std::ranges::range_value_t<List>>);
        append(std::as_bytes(std::span(numbers)));
    }
    void append(std::span<const std::byte> more) { bytes_.insert(bytes_.end(), more.begin(), more.end()); }

    /// What several owners share is written once, by `save(object)`, and is shared again when it is read. It
    /// may be null, and must outlive the writer.
    template <class T, class Save>
    void shared(const std::shared_ptr<T>& object, const Save& save) {
        if (put_reference(object.get()))
            save(*object);
    }

    /// Only a reader has anything to check.
    static bool require(bool /*holds*/, std::string_view /*otherwise*/) { return true; }
    static bool ok() { return true; }

    std::span<const std::byte> bytes() const { return bytes_; }
    std::vector<std::byte> take() { return std::move(bytes_); }

private:
    /// True if the object is new.
    bool put_reference(const void* object);

    template <class T>
    void put(const T& value) {
        if constexpr (std::is_enum_v<T> || std::unsigned_integral<T>)
            varint(static_cast<std::uint64_t>(value));
        else if constexpr (std::signed_integral<T>)
            varint(zigzag(value));
        else if constexpr (std::floating_point<T>)
            raw(std::span(&value, 1));
        else if constexpr (requires { value.save(*this); })
            value.save(*this);
        else if constexpr (Resizable<T>)
            put_list(value);
        else
            transfer(*this, value);
    }
    template <class List>
    void put_list(const List& list) {
        varint(list.size());
        for (const auto& item : list)
            put(item);
    }
    void put(const std::string& text);
    void put(const std::vector<std::byte>& block);
    void put(std::monostate /*nothing*/) {}
    template <class T, std::size_t N>
    void put(const std::array<T, N>& items) {
        for (const T& item : items)
            put(item);
    }
    template <class A, class B>
    void put(const std::pair<A, B>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value)
            put(*value);
    }
    template <class... T>
    void put(const std::variant<T...>& value) {
        varint(value.index());
        std::visit(*this, value);
    }

    std::vector<std::byte> bytes_;
    std::unordered_map<const void*, std::uint64_t> references_;
};

/// Reads bytes that anyone may have written. The first fault sticks: from then on all numbers are zero and
/// all lists empty. So read on, and ask `ok` before using a value as an index, and `result` at the end.
class ByteReader {
public:
    static constexpr bool reading = true;

    /// What is read may take `max_memory` bytes in all.
    explicit ByteReader(std::span<const std::byte> bytes, std::size_t max_memory = std::size_t{1} << 30)
        : rest_(bytes), memory_left_(max_memory) {}

    /// An integer that does not fit its type is a fault, and so is NaN. The caller checks an enum's range.
    template <class... T>
    void operator()(T&... values) {
        (get(values), ...);
    }
    template <class T>
    T read() {
        T value{};
        get(value);
        return value;
    }

    std::uint64_t varint();
    /// Fills the list. Nothing in it is checked.
    template <class List>
    void raw(List&& numbers) {
        static_assert(std::is_arithmetic_v<std::ranges::range_value_t<List>>);
        copy_to(std::as_writable_bytes(std::span(numbers)));
    }
    /// Empty if there are not that many.
    std::span<const std::byte> take(std::size_t size);
    /// The length of a list whose items each take a byte or more here, and `item_memory` once they are read.
    std::size_t count(std::size_t item_memory);
    /// Call it before allocating anything else whose size was read. False if that would be too much.
    bool claim(std::size_t items, std::size_t item_memory);

    /// `load()` returns a pointer to a new object.
    template <class T, class Load>
    void shared(std::shared_ptr<T>& object, const Load& load) {
        using Plain = std::remove_const_t<T>;
        const std::size_t known = references_.size();
        const std::size_t number = get_reference(&type_tag<Plain>);
        if (number > known && claim(1, sizeof(Plain))) {
            std::shared_ptr<const Plain> loaded = load();
            references_[known].object = std::move(loaded);
        }
        object = number == 0 || !ok() ? nullptr
                                      : std::const_pointer_cast<Plain>(std::static_pointer_cast<const Plain>(
                                            references_[number - 1].object));
    }

    /// `otherwise` completes "it is damaged: ", as "a bond joins no lumps" does. Returns `ok`.
    bool require(bool holds, std::string_view otherwise) {
        if (!holds)
            damaged(otherwise);
        return ok();
    }
    void refuse(Error error);

    bool ok() const { return !error_; }
    std::size_t left() const { return rest_.size(); }
    Result<> result() const;
    /// As `result`, but bytes that are left over are a fault too.
    Result<> finish();

private:
    struct Reference {
        const void* type;
        std::shared_ptr<const void> object; // Null while it is being read.
    };

    void damaged(std::string_view cause);
    void copy_to(std::span<std::byte> out);
    /// From 1, or 0 for null.
    std::size_t get_reference(const void* type);

    template <class T>
    void get(T& value) {
        if constexpr (std::is_enum_v<T>)
            value = static_cast<T>(read<std::underlying_type_t<T>>());
        else if constexpr (std::unsigned_integral<T>)
            narrow(varint(), value);
        else if constexpr (std::signed_integral<T>)
            narrow(unzigzag(varint()), value);
        else if constexpr (std::floating_point<T>)
            get_real(value);
        else if constexpr (requires { value.load(*this); })
            value.load(*this);
        else if constexpr (Resizable<T>)
            get_list(value);
        else
            transfer(*this, value);
    }
    template <class Wide, class T>
    void narrow(Wide wide, T& value) {
        const bool fits = static_cast<Wide>(static_cast<T>(wide)) == wide;
        value = require(fits, "a number is out of range") ? static_cast<T>(wide) : T{};
    }
    template <class T>
    void get_real(T& value) {
        raw(std::span(&value, 1));
        if (!require(!std::isnan(value), "a number is NaN"))
            value = 0;
    }
    template <class List>
    void get_list(List& list) {
        list.resize(0);
        list.resize(count(sizeof(*list.begin())));
        for (auto& item : list)
            get(item);
        if (!ok())
            list.resize(0);
    }
    void get(std::string& text);
    void get(std::vector<std::byte>& block);
    void get(std::monostate& /*nothing*/) {}
    template <class T, std::size_t N>
    void get(std::array<T, N>& items) {
        for (T& item : items)
            get(item);
    }
    template <class A, class B>
    void get(std::pair<A, B>& pair) {
        (*this)(pair.first, pair.second);
    }
    template <class T>
    void get(std::optional<T>& value) {
        value.reset();
        if (read<bool>())
            get(value.emplace());
    }
    template <class... T>
    void get(std::variant<T...>& value) {
        const std::uint64_t index = varint();
        require(index < sizeof...(T), "something is of an unknown kind");
        std::uint64_t next = 0;
        ((next++ == index ? get(value.template emplace<T>()) : void()), ...);
    }

    std::span<const std::byte> rest_;
    std::size_t memory_left_;
    std::optional<Error> error_;
    std::vector<Reference> references_;
};

// Points and rotations are finite. A box need not be: an empty one is inside out, and may be infinitely so.

void transfer(auto& io, Is<DVec2> auto& v) {
    io(v.x, v.z);
    io.require(std::isfinite(v.x) && std::isfinite(v.z), "a point is infinite");
}
template <class V>
    requires Is<V, Vec3> || Is<V, DVec3>
void transfer(auto& io, V& v) {
    io(v.x, v.y, v.z);
    io.require(is_finite(v), "a point is infinite");
}
void transfer(auto& io, Is<Quat> auto& q) {
    io(q.x, q.y, q.z, q.w);
    io.require(std::abs(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.1f,
               "a rotation is not of unit length");
}
void transfer(auto& io, Is<Pose> auto& pose) {
    io(pose.position, pose.rotation);
}
void transfer(auto& io, Is<Symmetric> auto& s) {
    io(s.xx, s.yy, s.zz, s.xy, s.xz, s.yz);
}
void transfer(auto& io, Is<Box> auto& box) {
    io(box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z);
}

} // namespace scree
