// C arguments into C++ values. It refuses what C++ could not even be given, such as a null array or an
// unknown constant, and what no call takes, such as NaN. mirrors.h pairs the fields.
#pragma once

#include "c/writer.h"

#include <bit>

namespace scree::c {

/// What it reads may point into the arguments, and into the reader.
class Reader {
public:
    template <class X, class C>
    X get(const char* name, const C& c) {
        X x{};
        (*this)(name, c, x);
        return x;
    }
    /// Null is refused, where `get` gives the default.
    template <class X, class C>
    X need(const char* name, const C* c) {
        return get<X>(name, &required(c, name));
    }
    template <class X, class C>
    std::vector<X> all(const char* name, const C* data, std::size_t count) {
        std::vector<X> values;
        list(name, data, count, values);
        return values;
    }

    // What a mirror calls.

    void operator()(const char* name, const auto& c, auto& x) {
        path_[depth_++] = {name};
        read(c, x);
        --depth_;
    }

    template <class C, class X>
    void list(const char* name, const C* data, std::size_t count, std::vector<X>& values) {
        Place& place = enter_list(name, data, count);
        values.clear();
        values.reserve(count);
        for (place.index = 0; place.index < count; ++place.index)
            read_element(data, place.index, values.emplace_back());
        --depth_;
    }
    template <class C, class X>
    void list(const char* name, const C* data, std::size_t count, std::span<const X>& values) {
        if constexpr (std::is_same_v<C, X>) {
            enter_list(name, data, count);
            values = {data, count};
            --depth_;
        } else if (count != 0) {
            auto& copies = keeper_.make<std::vector<X>>();
            list(name, data, count, copies);
            values = copies;
        }
    }
    void flagged(const char* name, ScreeBool has, const auto& c, auto& x) {
        if (has != 0)
            (*this)(name, c, x.emplace());
    }
    template <class T>
    void unless(const char* name, T c, std::optional<T>& x, T unset) {
        if (c != unset)
            (*this)(name, c, x.emplace());
    }

private:
    struct Place {
        static constexpr std::size_t whole = SIZE_MAX;

        const char* name = nullptr;
        std::size_t index = whole;
    };

    /// Names the field that is being read, as in "def.soils[2].layers".
    [[noreturn]] void refuse_here(std::string_view complaint) const;
    Place& enter_list(const char* name, const void* data, std::size_t count);
    /// The `struct_size` of a definition, once it is known to be possible.
    std::size_t size_of(const void* definition, std::size_t known);

    template <class C, class X>
    void read(const C& c, X& x) {
        if constexpr (std::is_enum_v<X>) {
            const auto values = by_code(x);
            if (c < 0 || c >= std::ssize(values))
                refuse_here("is none of its constants, but " + std::to_string(c));
            x = values[c];
        } else if constexpr (std::is_same_v<X, bool>) {
            x = c != 0;
        } else if constexpr (std::is_arithmetic_v<X>) {
            if (std::is_floating_point_v<X> && std::isnan(c))
                refuse_here("is NaN");
            x = c;
        } else {
            mirror(*this, c, x);
            check(x);
        }
    }

    template <class C, class X>
    void read(const C* c, X& x) {
        if constexpr (IsHandle<C>)
            x = value_of(c);
        else if (c != nullptr)
            read_element(c, 0, x);
    }
    template <class C, class X>
    void read(const C* c, std::optional<X>& x) {
        if (c == nullptr)
            return;
        if constexpr (IsHandle<C>)
            x = value_of(c);
        else
            read(c, x.emplace());
    }
    static void read(const ScreeExecutor* c, std::unique_ptr<HostExecutor>& x);
    static void read(const char* c, std::string& x) { x = c != nullptr ? c : ""; }
    static void read(const ScreeVertex& c, Vertex& x) { x = std::bit_cast<Vertex>(c); }
    void read(const ScreeShape& c, Shape& x);
    void read(const ScreeMesh& c, Mesh& x);

    /// An older caller's definitions are shorter than ours. What they lack has its default.
    template <class C, class X>
    void read_element(const C* first, std::size_t index, X& x) {
        if constexpr (Definition<C>) {
            const std::size_t size = size_of(first, sizeof(C));
            const std::byte* given = reinterpret_cast<const std::byte*>(first) + index * size;
            if (size_of(given, sizeof(C)) != size)
                refuse_here("has a struct_size that is not that of the first");
            C whole = defaults<C, X>();
            std::memcpy(&whole, given, size);
            read(whole, x);
        } else {
            read(first[index], x);
        }
    }

    template <class H>
    const auto& value_of(const H* handle) const {
        if (const std::string fault = fault_of_handle(handle, H::kind); !fault.empty())
            refuse_here(fault);
        return handle->value;
    }

    void check(const auto& /*value*/) const {}
    template <class T>
    void check(const BasicVec3<T>& value) const {
        if (!is_finite(value))
            refuse_here("is infinite");
    }
    void check(const Quat& value) const;
    void check(const LatLon& value) const;

    std::array<Place, 12> path_{};
    std::size_t depth_ = 0;
    Keeper keeper_;
};

} // namespace scree::c
